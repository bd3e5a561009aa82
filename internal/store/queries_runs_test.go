package store_test

import (
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store/db"
)

func runs(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	addChat(t, q)
	save := func(run db.Run) { ok(t, q.SaveRun(ctx, db.SaveRunParams(run))) }
	save(db.Run{ID: "ended", ConversationID: "c", Status: "ended"})
	save(db.Run{ID: "child", ConversationID: "c", ParentID: "run", Status: "queued"})
	save(db.Run{ID: "run", ConversationID: "c", Status: "waiting"})
	got(q.UnfinishedRuns(ctx)).is(t, []db.UnfinishedRunsRow{{ID: "child", ConversationID: "c"}})

	run := db.Run{ID: "run", ConversationID: "c", Request: "{}", MessageID: "m", StepsBefore: 1, Status: "running", Epoch: 2, Stop: true, Crashes: 3}
	save(run)
	got(q.Run(ctx, run.ID)).is(t, run)
	got(q.UnfinishedRuns(ctx)).is(t, []db.UnfinishedRunsRow{{ID: "child", ConversationID: "c"}, {ID: "run", ConversationID: "c", Stop: true}})
}

func ledger(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	got(q.ToolCallStatus(ctx, "run", 1, 0)).isMissing(t)
	for position, tool := range []string{"read", "send"} {
		call := db.SaveToolCallParams{RunID: "run", Step: 1, Position: int64(position), ConversationID: "c", Tool: tool, Digest: "d"}
		for _, call.Status = range []chat.CallStatus{chat.CallFailed, chat.CallRunning} {
			ok(t, q.SaveToolCall(ctx, call))
		}
	}
	ok(t, q.SetToolCallStatus(ctx, db.SetToolCallStatusParams{RunID: "run", Step: 1, Position: 0, Status: chat.CallCompleted}))
	ok(t, q.GiveUpToolCalls(ctx, "run"))
	got(q.ToolCallStatus(ctx, "run", 1, 0)).is(t, chat.CallCompleted)
	got(q.ToolCallStatus(ctx, "run", 1, 1)).is(t, chat.CallUnknown)

	// An unknown call counts against its tool for the rest of its run, and later only with the same arguments.
	unknown := func(conversation, tool, run, digest string) outcome[bool] {
		return got(q.HasUnknownCall(ctx, db.HasUnknownCallParams{ConversationID: conversation, Tool: tool, RunID: run, Digest: digest}))
	}
	unknown("c", "send", "run", "other").is(t, true)
	unknown("c", "send", "later", "d").is(t, true)
	unknown("c", "send", "later", "other").is(t, false)
	unknown("c", "read", "run", "d").is(t, false)
	unknown("elsewhere", "send", "later", "d").is(t, false)
}

func pauses(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	pause := func(id, status, answer string) db.Pause {
		return db.Pause{ID: id, RunID: "run", UserID: "ada", Kind: chat.Approval, Digest: "d", Status: status, Answer: answer}
	}
	save := func(p db.Pause) { ok(t, q.SavePause(ctx, db.SavePauseParams(p))) }
	stored := func(p db.Pause) { got(q.Pause(ctx, p.ID)).is(t, db.PauseRow{Pause: p, ConversationID: "c"}) }

	save(pause("1", "open", ""))
	save(pause("2", "open", ""))
	got(q.HasPauseToAct(ctx, "run")).is(t, false)
	save(pause("1", "answered", "yes"))
	got(q.HasPauseToAct(ctx, "run")).is(t, true)
	ok(t, q.ClosePause(ctx, "1"))
	stored(pause("1", "closed", "yes"))
	got(q.HasPauseToAct(ctx, "run")).is(t, false)

	got(q.WithdrawPauses(ctx, "run", "bob")).is(t, 0)
	got(q.WithdrawPauses(ctx, "run", "ada")).is(t, 1)
	got(q.HasPauseToAct(ctx, "run")).is(t, true)
	ok(t, q.ClosePauses(ctx, "run"))
	stored(pause("2", "closed", ""))

	allowing, sibling := pause("3", "answered", "yes"), pause("4", "open", "")
	allowing.Scope, allowing.Standing, sibling.Scope = "send", true, "send"
	for _, p := range []db.Pause{allowing, sibling, pause("5", "open", "")} {
		save(p)
	}
	ok(t, q.ApproveScope(ctx, "run", "send"))
	got(q.OpenPauses(ctx, "ada")).is(t, []db.OpenPausesRow{{ID: "5", Kind: chat.Approval, ConversationID: "c", MessageID: "m"}})
	got(q.HasStandingApproval(ctx, "run", "send")).is(t, true)
	ok(t, q.ClosePauses(ctx, "run"))
	got(q.HasStandingApproval(ctx, "run", "send")).is(t, false)
}
