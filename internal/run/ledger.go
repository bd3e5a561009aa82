package run

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/tool"
)

// entry is one tool call inside a transaction. Its methods change the ledger,
// the pause and the part together.
type entry struct {
	tx    *store.Tx
	run   db.Run
	index int
	part  chat.Part
}

// enter commits what fn does to the call at index.
func (w *worker) enter(index int, fn func(context.Context, *entry) error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.publishHeld()
	before := w.draft.Parts[index]
	return w.engine.persist(func(ctx context.Context) error {
		return w.write(ctx, func(tx *store.Tx, r db.Run) (*chat.Edit, error) {
			e := &entry{tx, r, index, before}
			if err := fn(ctx, e); err != nil || e.part.Call == before.Call {
				return nil, err
			}
			w.progressed = w.progressed || !e.part.Unsettled()
			return new(w.number(chat.Edit{Index: index, Part: &e.part})), nil
		})
	})
}

const unreachable = "The tool was not run, because its toolkit cannot be reached."

// admit decides what becomes of a call. If the tool is to run, it has recorded
// that, and gives the answer to the tool's own pause if there was one.
func (e *entry) admit(ctx context.Context, offer tool.Offer, gate tool.Gate) (run bool, answer *chat.Answer, err error) {
	before, err := e.tx.ToolCallStatus(ctx, e.run.ID, int64(e.part.Step), int64(e.index))
	if err != nil && !store.Missing(err) {
		return false, nil, err
	}
	pause := e.part.Call.Pause
	switch {
	case before == chat.CallRunning && !offer.Repeatable():
		err = e.settle(ctx, chat.CallUnknown, unknownOutcome("the server stopped while it ran"))
	case e.run.Stop:
	case pause != nil && pause.ExpiresAt == 0:
		run, answer, err = e.readPause(ctx, offer, gate)
	case offer.Call == nil:
		err = e.settle(ctx, chat.CallFailed, unreachable)
	case before == "":
		run, err = e.passGate(ctx, offer, gate)
	default: // it passed before a crash, and a pause that it held went with the process
		run, err = true, e.closePause(ctx)
	}
	if !run || err != nil {
		return false, nil, err
	}
	now := time.Now().UnixMilli()
	e.part = e.part.WithCall(func(c *chat.Call) { c.Status, c.StartedAt = chat.CallRunning, cmp.Or(c.StartedAt, now) })
	return true, answer, e.tx.SaveToolCall(ctx, db.SaveToolCallParams{
		RunID: e.run.ID, Step: int64(e.part.Step), Position: int64(e.index), ConversationID: e.run.ConversationID,
		Tool: e.part.Call.Name, Digest: e.digest(), Status: chat.CallRunning, StartedAt: now,
	})
}

// passGate reports whether a new call may run at once. If not, it has been refused or waits.
func (e *entry) passGate(ctx context.Context, offer tool.Offer, gate tool.Gate) (bool, error) {
	repeat, err := e.tx.HasUnknownCall(ctx, db.HasUnknownCallParams{
		ConversationID: e.run.ConversationID, Tool: e.part.Call.Name, RunID: e.run.ID, Digest: e.digest(),
	})
	if err != nil {
		return false, err
	}
	verdict := gate.Judge(offer, e.part.Text, repeat)
	switch {
	case verdict.Refusal != "":
		return false, e.settle(ctx, chat.CallDenied, verdict.Refusal)
	case verdict.Ask == nil:
		return true, nil
	case verdict.Ask.RestOfTurn:
		if allowed, err := e.tx.HasStandingApproval(ctx, e.run.ID, e.scope(offer)); allowed || err != nil {
			return allowed, err
		}
	}
	return false, e.ask(ctx, *verdict.Ask, offer)
}

func (e *entry) settle(ctx context.Context, status chat.CallStatus, result string) error {
	e.part = e.part.WithCall(func(c *chat.Call) { c.Result = cmp.Or(result, "(no output)") })
	return e.finish(ctx, status)
}

// finish records that the call is not running, and is past the pause that it had.
func (e *entry) finish(ctx context.Context, status chat.CallStatus) error {
	if err := e.closePause(ctx); err != nil {
		return err
	}
	e.part = e.part.WithCall(func(c *chat.Call) { c.Status = status })
	return e.tx.SetToolCallStatus(ctx, db.SetToolCallStatusParams{
		RunID: e.run.ID, Step: int64(e.part.Step), Position: int64(e.index), Status: status,
	})
}

func (e *entry) digest() string { return digest(e.part.Call.Name, e.part.Arguments()) }

// digest identifies a tool and its arguments, whatever their order and spacing.
func digest(name, text string) string {
	arguments := []byte(text)
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var value any
	if decoder.Decode(&value) == nil {
		arguments, _ = json.Marshal(value) // what was decoded can be encoded
	}
	return secret.Hash(name + "\x00" + string(arguments))
}

func unknownOutcome(cause string) string {
	return "The outcome is unknown: " + cause + ". The call may or may not have had its effect. Check before repeating it, and tell the user."
}
