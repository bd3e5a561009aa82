package store_test

import (
	"testing"

	"github.com/parley-chat/parley/internal/store/db"
)

func sections(t *testing.T, q *db.Queries) {
	ctx, eve := t.Context(), addUser(t, q, "eve")
	folder := db.Folder{ID: "f", ProjectID: eve.ProjectID, Name: "Work", CreatedBy: eve.ID}
	ok(t, q.SaveFolder(ctx, db.SaveFolderParams(folder)))
	got(q.Folder(ctx, "f")).is(t, folder)
	got(q.Folders(ctx, eve.ProjectID)).is(t, []db.Folder{folder})
	ok(t, q.DeleteFolder(ctx, "f"))
	got(q.Folder(ctx, "f")).isMissing(t)

	add := func(row db.Conversation) []db.Conversation {
		row.ProjectID, row.OwnerID = eve.ProjectID, eve.ID
		ok(t, q.SaveConversation(ctx, db.SaveConversationParams(row)))
		return []db.Conversation{row}
	}
	loose, pinned := add(db.Conversation{ID: "loose", Origin: "o", AgentID: "a"}), add(db.Conversation{ID: "pinned", Pinned: true})
	filed, trashed := add(db.Conversation{ID: "filed", FolderID: "f"}), add(db.Conversation{ID: "trashed", DeletedAt: 1, PurgeAt: 3})
	add(db.Conversation{ID: "temporary", Fleeting: true, PurgeAt: 4})
	page := firstPage(eve, 10)
	got(q.LooseConversations(ctx, db.LooseConversationsParams(page))).is(t, loose)
	got(q.PinnedConversations(ctx, db.PinnedConversationsParams(page))).is(t, pinned)
	got(q.FiledConversations(ctx, db.FiledConversationsParams{OwnerID: eve.ID, FolderID: "f", UpdatedAt: 1, Page: 10})).is(t, filed)
	got(q.TrashedConversations(ctx, db.TrashedConversationsParams{OwnerID: eve.ID, DeletedAt: 2, Page: 10})).is(t, trashed)
	page.AgentID = "a"
	got(q.Conversations(ctx, page)).is(t, loose)
	got(q.ConversationByOrigin(ctx, eve.ID, "o")).is(t, loose[0])
	got(q.ConversationByOrigin(ctx, eve.ID, "")).isMissing(t)

	got(q.ConversationsToPurge(ctx, 3)).is(t, []string{"trashed"})
	ok(t, q.DeleteConversation(ctx, "trashed"))
	got(q.ConversationsToPurge(ctx, 3)).is(t, nil)
}

func tree(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	addConversation(t, q, addUser(t, q, "eve"), "tree", 1)
	root, older, newer := addMessage(t, q, "tree", "t1", "", 1), addMessage(t, q, "tree", "t2", "t1", 2), addMessage(t, q, "tree", "t3", "t1", 2)
	got(q.Messages(ctx, "tree")).is(t, []db.Message{root, older, newer})
	ids, err := q.MessageIDs(ctx, "tree")
	got(len(ids), err).is(t, 3)
	got(q.DeleteSomeMessages(ctx, "tree")).is(t, 3)
}

// addBranches adds the branch a, ab, abc to the chat "c", and ax beside ab.
func addBranches(t *testing.T, q *db.Queries) (branch []db.Message) {
	addChat(t, q)
	addMessage(t, q, "c", "ax", "a", 2)
	addMessage(t, q, "c", "queued", "", 0)
	for _, id := range []string{"a", "ab", "abc"} {
		m := addMessage(t, q, "c", id, id[:len(id)-1], int64(len(id)))
		ok(t, q.ExtendPath(t.Context(), id))
		branch = append(branch, m)
	}
	return branch
}

func path(t *testing.T, q *db.Queries) {
	ctx, branch := t.Context(), addBranches(t, q)
	got(q.Branch(ctx, "c", -48, 2)).is(t, branch[:2])
	got(q.Turns(ctx, "c", 3, 10)).is(t, []db.TurnsRow{{MessageID: "abc", Depth: 3, Label: "abc"}})
	got(q.LastTurn(ctx, "c", 2)).is(t, db.LastTurnRow{MessageID: "ab", Depth: 2, Label: "ab"})
	got(q.Siblings(ctx, "c", 1, 3)).is(t, []db.SiblingsRow{{OwnID: "ab", ID: "ax"}})
	ok(t, q.Keep(ctx, "a", "system", "c"))
	ok(t, q.Keep(ctx, "ab", "pinned", "c"))
	ok(t, q.SaveFeedback(ctx, db.SaveFeedbackParams{MessageID: "abc", UserID: "another", Rating: "up"}))
	got(q.Marks(ctx, db.MarksParams{UserID: "ada", ConversationID: "c", FromDepth: 1, ToDepth: 3})).is(t, []db.MarksRow{{MessageID: "ab", Kept: "pinned"}})
	ok(t, q.CutPath(ctx, "c", 2))
	got(q.PathAt(ctx, "c", 2)).is(t, "ab")
	got(q.PathAt(ctx, "c", 3)).isMissing(t)

	other := []db.Message{branch[0], addMessage(t, q, "c", "az", "a", 2), addMessage(t, q, "c", "azz", "az", 3)}
	got(q.NewestLeaf(ctx, "c", "a")).is(t, "azz")
	got(q.SharedDepth(ctx, "azz")).is(t, 1)
	ok(t, q.CutPath(ctx, "c", 1))
	ok(t, q.FillPath(ctx, "azz", 1))
	got(q.Branch(ctx, "c", 1, 9)).is(t, other)
}

func marks(t *testing.T, q *db.Queries) {
	ctx, branch := t.Context(), addBranches(t, q)
	for _, id := range []string{"a", "ax", "abc", "abc"} {
		ok(t, q.Keep(ctx, id, "pinned", "c"))
		ok(t, q.Keep(ctx, id, "files", "c"))
	}
	got(q.AnswersWithFiles(ctx, "c", 3, 5)).is(t, branch[:1])
	got(q.AnswersWithFiles(ctx, "c", 4, 1)).is(t, branch[2:3])
	got(q.KeptMessages(ctx, "c", 3)).is(t, []db.KeptMessagesRow{{Reason: "pinned", Message: branch[0]}})
	ok(t, q.Unkeep(ctx, "a", "pinned"))
	ok(t, q.Unkeep(ctx, "ax", "pinned"))
	got(q.Pins(ctx, "c")).is(t, []string{"abc"})

	ours, theirs := db.Summary{MessageID: "a", ConversationID: "c", Depth: 1, Text: "A"}, db.Summary{MessageID: "ax", ConversationID: "c", Depth: 2, Text: "X"}
	ok(t, q.SaveSummary(ctx, db.SaveSummaryParams(ours)))
	ok(t, q.SaveSummary(ctx, db.SaveSummaryParams(theirs)))
	got(q.LatestSummary(ctx, "c", 3)).is(t, ours)
	got(q.Summaries(ctx, "c")).is(t, []db.Summary{ours, theirs})

	f := db.Feedback{MessageID: "ab", UserID: "ada", AgentID: "agent", AgentVersion: 2, Rating: "up"}
	ok(t, q.SaveFeedback(ctx, db.SaveFeedbackParams(f)))
	f.Rating, f.Comment, f.Correction = "down", "Wrong.", "Right."
	ok(t, q.SaveFeedback(ctx, db.SaveFeedbackParams(f)))
	got(q.ConversationFeedback(ctx, "c", "ada")).is(t, []db.Feedback{f})
	ok(t, q.DeleteFeedback(ctx, "ab", "ada"))
	got(q.ConversationFeedback(ctx, "c", "ada")).is(t, nil)
}

func prompts(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	all := []db.Prompt{{ID: "1", Title: "Everyone's"}, {ID: "2", ProjectID: "mine", Text: "Mine"}, {ID: "3", ProjectID: "theirs"}}
	for _, p := range all {
		ok(t, q.SavePrompt(ctx, db.SavePromptParams(p)))
	}
	got(q.Prompts(ctx, "mine")).is(t, all[:2])
	ok(t, q.DeletePrompt(ctx, "2"))
	got(q.Prompt(ctx, "2")).isMissing(t)
}

func shares(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	c := addConversation(t, q, addUser(t, q, "ada"), "c", 1)
	share := db.Share{ID: "s", ConversationID: "c", Title: "T", Audience: "users", MessageCount: 1, CreatedAt: 2, ExpiresAt: 3}
	ok(t, q.InsertShare(ctx, db.InsertShareParams(share)))
	ok(t, q.InsertSharePage(ctx, "s", 0, "[]"))
	got(q.Share(ctx, "s")).is(t, db.ShareRow{Share: share, Conversation: c})
	got(q.Shares(ctx, "c")).is(t, []db.Share{share})
	got(q.SharePage(ctx, "s", 0)).is(t, "[]")
	f := db.File{ID: "f", ProjectID: c.ProjectID}
	ok(t, q.InsertFile(ctx, db.InsertFileParams(f)))
	ok(t, q.InsertShareFile(ctx, "s", 1, f.ID))
	got(q.SharedFile(ctx, "s", 1)).is(t, f)
	ok(t, q.DeleteShare(ctx, "s"))
	got(q.SharePage(ctx, "s", 0)).isMissing(t)
}

func recentAgents(t *testing.T, q *db.Queries) {
	joe := addUser(t, q, "joe")
	for i, agent := range []string{"older", "newer"} {
		row := db.Conversation{ID: agent, ProjectID: joe.ProjectID, OwnerID: joe.ID, AgentID: agent, UpdatedAt: int64(i)}
		ok(t, q.SaveConversation(t.Context(), db.SaveConversationParams(row)))
	}
	got(q.RecentAgents(t.Context(), joe.ID)).is(t, []string{"newer", "older"})
}

func noRuns(t *testing.T, q *db.Queries) {
	ok(t, q.SaveRun(t.Context(), db.SaveRunParams{ID: "last", ConversationID: "c", ParentID: "p", Status: "queued"}))
	ok(t, q.DeleteRuns(t.Context(), "c"))
	got(q.Run(t.Context(), "last")).isMissing(t)
}
