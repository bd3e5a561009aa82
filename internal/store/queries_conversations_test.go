package store_test

import (
	"testing"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store/db"
)

func listing(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	ada := addUser(t, q, "ada")
	addConversation(t, q, addUser(t, q, "bob"), "bobs", 20)
	// Three share a millisecond, and a page ends among them.
	oldest, newest := addConversation(t, q, ada, "z", 10), addConversation(t, q, ada, "a", 30)
	b, c, d := addConversation(t, q, ada, "b", 20), addConversation(t, q, ada, "c", 20), addConversation(t, q, ada, "d", 20)
	page := firstPage(ada, 3)
	got(q.Conversations(ctx, page)).is(t, []db.Conversation{newest, d, c})
	page.UpdatedAt, page.ID = c.UpdatedAt, c.ID
	got(q.Conversations(ctx, page)).is(t, []db.Conversation{b, oldest})

	b = db.Conversation{
		ID: b.ID, ProjectID: b.ProjectID, OwnerID: b.OwnerID, CreatedAt: b.CreatedAt, Title: "T", Naming: true, Status: chat.Running,
		AgentID: "agent", Model: "p/m", LeafID: "leaf", LeafDepth: 2, ContextFrom: 3, RunID: "run", Version: 4, UpdatedAt: 15, DeletedAt: 16,
		Preview: "P", Pinned: true, FolderID: "F", Fleeting: true, Settings: "{}", OutputsFrom: 5, TrimmedFor: 6, Summarizing: true, SummaryError: "E", PurgeAt: 7,
	}
	ok(t, q.SaveConversation(ctx, db.SaveConversationParams(b)))
	got(q.Conversation(ctx, b.ID)).is(t, b)
	got(q.Conversations(ctx, page)).is(t, []db.Conversation{oldest})
	got(q.UnfinishedConversations(ctx)).is(t, []db.Conversation{b})
}

func unindexed(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	addMessage(t, q, "c", "indexed", "", 1)
	m := addMessage(t, q, "c", "new", "indexed", 2)
	ok(t, q.MarkUnindexed(ctx, m.ID))
	ok(t, q.MarkUnindexed(ctx, m.ID))
	got(q.AnyUnindexed(ctx)).is(t, true)
	got(q.Unindexed(ctx, 10)).is(t, []db.UnindexedRow{{Message: m, OwnerID: "ada"}})
	ok(t, q.MarkIndexed(ctx, m.ID))
	got(q.AnyUnindexed(ctx)).is(t, false)
}

func messageRows(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	addChat(t, q)
	addMessage(t, q, "c", "root", "", 1)
	m := addMessage(t, q, "c", "m", "", 0)
	m.ParentID, m.Depth, m.Status, m.RunID, m.Epoch, m.Seq, m.WorkedMs, m.Parts = "root", 2, chat.MessageRunning, "run", 3, 4, 5, "[{}]"
	ok(t, q.SaveMessage(ctx, db.SaveMessageParams(m)))
	got(q.Message(ctx, "c", m.ID)).is(t, m)
	got(q.Message(ctx, "another", m.ID)).isMissing(t)
	got(q.MessageAnywhere(ctx, m.ID)).is(t, m)

	m.Status, m.Epoch, m.WorkedMs = chat.MessageWaiting, 6, 7
	ok(t, q.SetMessageState(ctx, db.SetMessageStateParams{ID: m.ID, Status: m.Status, Epoch: m.Epoch, WorkedMs: m.WorkedMs}))
	got(q.MessageByClientID(ctx, "c", m.ClientID)).is(t, m)

	m.ID = "repeat"
	if q.SaveMessage(ctx, db.SaveMessageParams(m)) == nil {
		t.Error("two messages have one client id")
	}
}

func chunks(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	ok(t, q.SaveChunk(ctx, "m", 10, "third"))
	ok(t, q.SaveChunk(ctx, "m", 9, "first"))
	ok(t, q.SaveChunk(ctx, "m", 9, "first and second"))
	got(q.Chunks(ctx, "m")).is(t, []string{"first and second", "third"})
	ok(t, q.DeleteChunks(ctx, "m"))
	got(q.Chunks(ctx, "m")).is(t, nil)
}

func queue(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	enqueue := func(id string, position int64) db.QueueRow {
		m := addMessage(t, q, "c", id, "", 0)
		ok(t, q.Enqueue(ctx, db.EnqueueParams{ConversationID: "c", Position: position, MessageID: id, Request: "for " + id}))
		return db.QueueRow{Position: position, Request: "for " + id, Message: m}
	}
	third, first, second := enqueue("x", 3), enqueue("y", 1), enqueue("z", 2)
	got(q.Queue(ctx, "c")).is(t, []db.QueueRow{first, second, third})
	ok(t, q.Dequeue(ctx, "c", 2))
	got(q.Queue(ctx, "c")).is(t, []db.QueueRow{third})
	ok(t, q.ClearQueue(ctx, "c"))
	got(q.Queue(ctx, "c")).is(t, nil)
}
