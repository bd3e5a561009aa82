package conversation

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// PageSize is how many messages, or conversations, are read at a time.
const PageSize = 50

// Open gives a conversation with its newest messages.
func (s *Service) Open(ctx context.Context, actor access.Actor, id string) (chat.View, error) {
	return s.view(ctx, actor, id, PageSize)
}

func (s *Service) view(ctx context.Context, actor access.Actor, id string, size int64) (v chat.View, err error) {
	// First what is unstored: whatever leaves that list is in the database by then.
	unstored := s.engine.Unstored(id)
	err = s.store.Read(ctx, func(q *db.Queries) error {
		row, err := q.Conversation(ctx, id)
		if err != nil {
			return store.OrNotFound(err, "conversation")
		}
		v = chat.View{Conversation: store.Conversation(row), Queued: []chat.Message{}}
		if err := actor.Converse(v.Conversation); err != nil {
			return err
		}
		if v.Messages, err = store.Branch(ctx, q, row.LeafID, row.LeafDepth-size+1); err != nil {
			return err
		}
		queue, err := q.Queue(ctx, id)
		for _, waiting := range queue {
			m, err := store.Message(ctx, q, waiting.Message)
			if err != nil {
				return err
			}
			v.Queued = append(v.Queued, m.Public())
		}
		return err
	})
	if err != nil {
		return chat.View{}, err
	}
	for i, m := range v.Messages {
		if m.Status == chat.MessageRunning {
			draft := chat.NewDraft(m)
			for _, edit := range unstored {
				if place(draft.Message, edit) == next {
					draft.Apply(edit)
				}
			}
			m = draft.Message
		}
		v.Messages[i] = m.Public()
	}
	return v, nil
}

// Before gives the page of messages that lead up to one, oldest first.
func (s *Service) Before(ctx context.Context, actor access.Actor, id, messageID string) ([]chat.Message, error) {
	if _, err := s.find(ctx, actor, id); err != nil {
		return nil, err
	}
	row, err := s.store.Message(ctx, id, messageID)
	if err != nil {
		return nil, store.OrNotFound(err, "message")
	}
	messages, err := store.Branch(ctx, s.store.Queries, row.ParentID, row.Depth-PageSize)
	for i, m := range messages {
		messages[i] = m.Public()
	}
	return messages, err
}

// List gives a page of the actor's conversations, newest first: all of them,
// or those in which a title or a message has the words of query.
func (s *Service) List(ctx context.Context, actor access.Actor, query, cursor string) (list []chat.Conversation, nextCursor string, err error) {
	page := db.ConversationsParams{OwnerID: actor.UserID, UpdatedAt: math.MaxInt64, Page: PageSize + 1}
	if cursor != "" {
		var at string
		at, page.ID, _ = strings.Cut(cursor, "_")
		if page.UpdatedAt, err = strconv.ParseInt(at, 10, 64); err != nil {
			return nil, "", fault.Invalid("", "The cursor must be the next of an earlier page.")
		}
	}
	var rows []db.Conversation
	if strings.TrimSpace(query) == "" {
		rows, err = s.store.Conversations(ctx, page)
	} else {
		rows, err = s.search(ctx, page, query)
	}
	if len(rows) > PageSize {
		rows = rows[:PageSize]
		nextCursor = fmt.Sprintf("%d_%s", rows[PageSize-1].UpdatedAt, rows[PageSize-1].ID)
	}
	for _, row := range rows {
		if c := store.Conversation(row); actor.Converse(c) == nil {
			list = append(list, c)
		}
	}
	return list, nextCursor, err
}
