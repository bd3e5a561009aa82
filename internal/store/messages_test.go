package store_test

import (
	"errors"
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/store/storetest"
)

// The same cases at every run. -rapid.seed and -rapid.checks try others.
func init() { _, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "30") }

func drawEdit(t *rapid.T, m chat.Message) chat.Edit {
	edit := chat.Edit{MessageID: m.ID, Seq: m.Seq + 1, Index: rapid.IntRange(0, len(m.Parts)).Draw(t, "index")}
	text := rapid.String().Draw(t, "text")
	if edit.Index < len(m.Parts) && rapid.IntRange(0, 3).Draw(t, "appends") > 0 {
		edit.Text = text
		return edit
	}
	part := rapid.SampledFrom([]chat.Part{
		{Type: chat.TextPart},
		{Type: chat.ReasoningPart, Abandoned: true, Opaque: &chat.Opaque{Model: "p/m", Data: []byte{0, 0xff}}},
		{Type: chat.CallPart, Step: 2, Call: &chat.Call{ID: "1", Status: chat.CallRunning}},
	}).Draw(t, "part")
	part.Text, edit.Part = text, &part
	return edit
}

func TestStoredEditsReloadAsTheyWereApplied(t *testing.T) {
	storetest.Stores(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		addChat(t, s.Queries)
		rapid.Check(t, func(t *rapid.T) {
			draft := chat.NewDraft(chat.Message{ID: chat.NewID(), Role: chat.Assistant, Status: chat.MessageRunning})
			var batch []chat.Edit
			appendEdits := func(t *rapid.T) {
				for range rapid.IntRange(0, 6).Draw(t, "edits") {
					edit := drawEdit(t, draft.Message)
					draft.Apply(edit)
					batch = append(batch, edit)
				}
				ok(t, s.Write(ctx, func(tx *store.Tx) error { return tx.AppendEdits(ctx, batch) }))
			}
			rewrite := func(t *rapid.T) {
				batch = nil
				ok(t, s.Write(ctx, func(tx *store.Tx) error {
					return errors.Join(tx.PutMessage(ctx, "c", draft.Copy()), tx.DeleteChunks(ctx, draft.ID))
				}))
			}
			rewrite(t)
			t.Repeat(map[string]func(*rapid.T){
				"append a new batch": func(t *rapid.T) {
					batch = nil
					appendEdits(t)
				},
				"append the last batch again, as after a commit whose outcome was lost": appendEdits,
				"rewrite the message": rewrite,
				"":                    func(t *rapid.T) { got(store.LoadMessage(ctx, s.Queries, "c", draft.ID)).is(t, draft.Copy()) },
			})
		})
	})
}

func TestNULAndInvalidUTF8AreStoredAlikeOnBoth(t *testing.T) {
	storetest.Stores(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		addChat(t, s.Queries)
		const bad = "a\x00b\xffc"
		ok(t, set(t, s, "column", bad))
		got(s.Settings(ctx)).is(t, []db.Setting{{Name: "column", Value: "a\uFFFDb\uFFFDc"}})
		got(s.Conversation(ctx, bad)).isMissing(t)
		got(s.Queue(ctx, bad)).is(t, nil)

		// Parts are JSON, which can hold a NUL.
		m := chat.Message{ID: "m", Status: chat.MessageRunning, Parts: []chat.Part{{Type: chat.TextPart, Text: bad}}}
		ok(t, s.Write(ctx, func(tx *store.Tx) error {
			return errors.Join(tx.PutMessage(ctx, "c", m), tx.AppendEdits(ctx, []chat.Edit{{MessageID: m.ID, Seq: 1, Text: bad}}))
		}))
		m, err := store.LoadMessage(ctx, s.Queries, "c", m.ID)
		got(m.Text(), err).is(t, strings.Repeat("a\x00b\uFFFDc", 2))
	})
}
