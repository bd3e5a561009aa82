package store_test

import (
	"testing"

	"github.com/parley-chat/parley/internal/store/db"
)

func skills(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	own, servers := db.Skill{ID: "1", ProjectID: "ada's", Name: "own", Description: "D"}, db.Skill{ID: "2", Name: "servers", Shared: true}
	for _, skill := range []db.Skill{{ID: "1", ProjectID: "ada's"}, own, servers} {
		ok(t, q.SaveSkill(ctx, db.SaveSkillParams(skill)))
		ok(t, q.SaveSkillFile(ctx, skill.ID, "SKILL.md", skill.Name))
	}
	got(q.Skill(ctx, "1")).is(t, own)
	got(q.SkillByName(ctx, "ada's", "own")).is(t, "1")
	got(q.SkillsFor(ctx, "ada")).is(t, []db.Skill{own, servers})
	got(q.SkillsFor(ctx, "bob")).is(t, []db.Skill{servers})
	got(q.SkillFile(ctx, "1", "SKILL.md")).is(t, "own")
	got(q.SkillFiles(ctx, "1")).is(t, []string{"SKILL.md"})
	ok(t, q.DeleteServerSkills(ctx))
	got(q.SkillFile(ctx, "2", "SKILL.md")).isMissing(t)
	ok(t, q.DeleteSkillFiles(ctx, "1"))
	got(q.SkillFile(ctx, "1", "SKILL.md")).isMissing(t)
	ok(t, q.DeleteSkill(ctx, "1"))
	got(q.Skill(ctx, "1")).isMissing(t)
}

func tasks(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	addChat(t, q)
	got(q.ProjectMembers(ctx, "ada's")).is(t, []db.ProjectMembersRow{{ID: "ada", Name: "ada", Email: "ada@example.test"}})
	done := db.Task{ID: "1", ProjectID: "ada's", Status: "done", Place: "2", Title: "T"}
	open := db.Task{ID: "2", ProjectID: "ada's", Status: "open", Place: "1", AssigneeID: "ada"}
	for _, task := range []db.Task{{ID: "1", ProjectID: "ada's"}, done, open} {
		ok(t, q.SaveTask(ctx, db.SaveTaskParams(task)))
	}
	listed := func(p db.TasksParams, want ...db.Task) {
		p.ProjectID, p.Page = "ada's", 9
		got(q.Tasks(ctx, p)).is(t, want)
	}
	listed(db.TasksParams{}, open, done)
	listed(db.TasksParams{Place: "1"}, done)
	listed(db.TasksParams{Status: "active"}, open)
	listed(db.TasksParams{Status: "done"}, done)
	listed(db.TasksParams{AssigneeID: "ada"}, open)
	ok(t, q.DeleteTask(ctx, "1"))
	got(q.Task(ctx, "1")).isMissing(t)
}

func memories(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	second := db.Memory{ID: "2", UserID: "ada", Text: "T", Preference: true}
	for _, m := range []db.Memory{{ID: "1", UserID: "ada"}, {ID: "2", UserID: "ada"}, second} {
		ok(t, q.SaveMemory(ctx, db.SaveMemoryParams(m)))
	}
	got(q.DeleteMemories(ctx, "bob", "1")).is(t, 0)
	got(q.DeleteMemories(ctx, "ada", "1")).is(t, 1)
	got(q.Memories(ctx, "ada")).is(t, []db.Memory{second})
	got(q.DeleteMemories(ctx, "ada", "")).is(t, 1)
}

func sent(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	addMessage(t, q, "c", "m", "", 1)
	for step, pieces := range []string{"a", "a b"} {
		ok(t, q.SaveSentPiece(ctx, "c", "a", pieces))
		ok(t, q.SaveSent(ctx, db.SaveSentParams{MessageID: "m", Step: int64(step), ConversationID: "c", Pieces: pieces}))
	}
	got(q.SentSteps(ctx, "m")).is(t, []int64{0, 1})
	got(q.Sent(ctx, "m", 0)).is(t, "a")
	got(q.LastSent(ctx, "c")).is(t, "a b")
	got(q.SentPiece(ctx, "c", "a")).is(t, "a")
	ok(t, q.DeleteSentPieces(ctx, "c"))
	got(q.SentPiece(ctx, "c", "a")).isMissing(t)
}
