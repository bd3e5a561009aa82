package store_test

import (
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/store/storetest"
)

func TestSearchFindsTheSameOnBothDatabases(t *testing.T) {
	storetest.Stores(t, func(t *testing.T, s *store.Store) {
		ctx, ada := t.Context(), addUser(t, s.Queries, "ada")
		index := func(conversationID, messageID, words string) {
			ok(t, s.Write(ctx, func(tx *store.Tx) error {
				return tx.Index(ctx, ada.ID, conversationID, messageID, strings.Fields(words))
			}))
		}
		search := func(page db.ConversationsParams, words string) outcome[string] {
			hits, err := s.Search(ctx, page, strings.Fields(words), 1)
			var ids []string
			for _, hit := range hits {
				ids = append(ids, hit.ConversationID)
			}
			return got(strings.Join(ids, " "), err)
		}
		addConversation(t, s.Queries, ada, "old", 1)
		addConversation(t, s.Queries, ada, "new", 2)
		addConversation(t, s.Queries, addUser(t, s.Queries, "bob"), "bobs", 3)
		trashed := addConversation(t, s.Queries, ada, "trashed", 4)
		trashed.DeletedAt = 5
		ok(t, s.SaveConversation(ctx, db.SaveConversationParams(trashed)))

		index("old", "", "untitled")
		index("old", "", "quarterly budget")
		index("old", "1", "budget not near 2026")
		index("old", "2", "")
		index("new", "1", "budgets running")
		index("new", "2", "quarterly 预算 算表 表 бюджет किताब")
		index("bobs", "1", "budget")
		index("trashed", "1", "budget")

		for words, want := range map[string]string{
			"budget":      "new old",
			"b":           "new old",
			"udget":       "",    // only the starts of words
			"quart budg":  "old", // all in one text
			"untitled":    "",    // the title has changed
			"runs":        "",    // no stemming
			"not near 20": "old", // no stop words, and no operators
			"预算 算":        "new",
			"бюдж":        "new",
			"किता":        "new",
		} {
			t.Run(words, func(t *testing.T) { search(firstPage(ada, 10), words).is(t, want) })
		}
		got(s.Search(ctx, firstPage(ada, 10), []string{"budget"}, 3)).is(t, []store.Hit{
			{ConversationID: "new", MessageID: "1"}, {ConversationID: "old"}, {ConversationID: "old", MessageID: "1"},
		})
		search(firstPage(ada, 1), "budget").is(t, "new")
		search(db.ConversationsParams{OwnerID: ada.ID, UpdatedAt: 2, ID: "new", Page: 1}, "budget").is(t, "old")
	})
}
