package conversation

import (
	"cmp"
	"context"
	"slices"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// PageSize is how many messages, or conversations, are read at a time.
const PageSize = 50

// read runs fn on one snapshot of a conversation that the actor takes part in.
func (s *Service) read(ctx context.Context, actor access.Actor, id string, fn func(*db.Queries, db.Conversation) error) error {
	return s.store.Read(ctx, func(q *db.Queries) error {
		row, err := q.Conversation(ctx, id)
		if err := cmp.Or(store.OrNotFound(err, "conversation"), actor.Converse(store.Conversation(row))); err != nil {
			return err
		}
		return fn(q, row)
	})
}

// Open gives a conversation with its newest messages.
func (s *Service) Open(ctx context.Context, actor access.Actor, id string) (chat.View, error) {
	return s.view(ctx, actor, id, ForPeople)
}

func (s *Service) view(ctx context.Context, actor access.Actor, id string, form Form) (v chat.View, err error) {
	// First what is unstored: whatever leaves that list is in the database by then.
	unstored := s.engine.Unstored(id)
	err = s.read(ctx, actor, id, func(q *db.Queries, row db.Conversation) (err error) {
		from := row.LeafDepth - PageSize + 1
		v.Conversation = store.Conversation(row)
		if v.Messages, err = store.Branch(ctx, q, id, from, row.LeafDepth); err != nil {
			return err
		}
		if v.Queued, err = queued(ctx, q, id); err == nil && form == ForPeople {
			v.Marks, err = marks(ctx, q, actor, id, from, row.LeafDepth)
		}
		return err
	})
	if err != nil {
		return chat.View{}, err
	}
	if n := len(v.Messages); n > 0 && v.Messages[n-1].Status == chat.MessageRunning {
		draft := chat.NewDraft(v.Messages[n-1])
		for _, edit := range unstored {
			if place(draft.Message, edit) == next {
				draft.Apply(edit)
			}
		}
		v.Messages[n-1] = draft.Message
	}
	v.Messages, v.Queued = form.messages(v.Messages), form.messages(v.Queued)
	return v, nil
}

func queued(ctx context.Context, q *db.Queries, id string) ([]chat.Message, error) {
	queue, err := q.Queue(ctx, id)
	if err != nil {
		return nil, err
	}
	rows := make([]db.Message, len(queue))
	for i, entry := range queue {
		rows[i] = entry.Message
	}
	return store.Messages(ctx, q, rows)
}

// Page is a stretch of the active branch.
type Page struct {
	Items []chat.Message        `json:"items"`
	Marks map[string]chat.Marks `json:"marks"`
	Next  string                `json:"next" doc:"Always empty: page on by before or from."`
}

// Page gives the messages that lead up to the one named before, or else those from a depth on.
func (s *Service) Page(ctx context.Context, actor access.Actor, id, before string, from int64) (p Page, err error) {
	err = s.read(ctx, actor, id, func(q *db.Queries, _ db.Conversation) (err error) {
		if from = max(from, 1); before != "" {
			m, err := q.Message(ctx, id, before)
			if err != nil {
				return store.OrNotFound(err, "message")
			}
			from = m.Depth - PageSize
		}
		if p.Items, err = store.Branch(ctx, q, id, from, from+PageSize-1); err == nil {
			p.Marks, err = marks(ctx, q, actor, id, from, from+PageSize-1)
		}
		return err
	})
	p.Items = ForPeople.messages(p.Items)
	return p, err
}

// Message gives one message whole, on whichever branch it is.
func (s *Service) Message(ctx context.Context, actor access.Actor, id, messageID string) (m chat.Message, err error) {
	err = s.read(ctx, actor, id, func(q *db.Queries, _ db.Conversation) (err error) {
		m, err = store.LoadMessage(ctx, q, id, messageID)
		return store.OrNotFound(err, "message")
	})
	return m.Public(), err
}

// Walk calls visit with the active branch, a stretch at a time, as it is at one moment.
func (s *Service) Walk(ctx context.Context, actor access.Actor, id string, visit func([]chat.Message)) (c chat.Conversation, err error) {
	const stretch = 500
	err = s.read(ctx, actor, id, func(q *db.Queries, row db.Conversation) error {
		c = store.Conversation(row)
		for from := int64(1); from <= row.LeafDepth; from += stretch {
			messages, err := store.Branch(ctx, q, id, from, from+stretch-1)
			if err != nil {
				return err
			}
			visit(ForPrograms.messages(messages))
		}
		return nil
	})
	return c, err
}

// marks reads what surrounds the active branch's messages between two depths.
func marks(ctx context.Context, q *db.Queries, actor access.Actor, id string, from, to int64) (map[string]chat.Marks, error) {
	rows, err := q.Marks(ctx, db.MarksParams{UserID: actor.UserID, ConversationID: id, FromDepth: from, ToDepth: to})
	if err != nil {
		return nil, err
	}
	all := map[string]chat.Marks{}
	for _, row := range rows {
		m := chat.Marks{Pinned: row.Kept != "", Summary: row.Summary}
		if row.Rating != "" {
			m.Feedback = &chat.Feedback{Rating: row.Rating, Comment: row.Comment, Correction: row.Correction}
		}
		all[row.MessageID] = m
	}

	siblings, err := q.Siblings(ctx, id, from, to)
	versions := map[string][]db.SiblingsRow{}
	for _, row := range siblings {
		if versions[row.OwnID] == nil {
			versions[row.OwnID] = []db.SiblingsRow{{ID: row.OwnID, CreatedAt: row.OwnCreatedAt}}
		}
		versions[row.OwnID] = append(versions[row.OwnID], row)
	}
	for own, list := range versions {
		slices.SortFunc(list, func(a, b db.SiblingsRow) int {
			return cmp.Or(cmp.Compare(a.CreatedAt, b.CreatedAt), cmp.Compare(a.ID, b.ID))
		})
		m := all[own]
		for _, version := range list {
			m.Siblings = append(m.Siblings, version.ID)
		}
		all[own] = m
	}
	return all, err
}
