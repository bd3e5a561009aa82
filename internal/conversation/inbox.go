package conversation

import (
	"context"
	"slices"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const inboxPage = 20

// Inbox is a page of what waits for a user, newest first.
type Inbox struct {
	Items []InboxItem `json:"items"`
	Next  string      `json:"next"`
	Total int         `json:"total"`
}

// InboxItem is one pause.
type InboxItem struct {
	ConversationID string    `json:"conversationId"`
	Title          string    `json:"title"`
	AgentID        string    `json:"agentId"`
	MessageID      string    `json:"messageId"`
	CreatedAt      int64     `json:"createdAt"`
	Part           chat.Part `json:"part" doc:"The call that waits."`
}

// Inbox gives the actor's open pauses. Those of temporary chats, which are in no list, and those for a program are left out.
func (s *Service) Inbox(ctx context.Context, actor access.Actor, cursor string) (inbox Inbox, err error) {
	inbox.Items = []InboxItem{}
	err = s.store.Read(ctx, func(q *db.Queries) error {
		rows, err := q.OpenPauses(ctx, actor.UserID)
		rows = slices.DeleteFunc(rows, func(row db.OpenPausesRow) bool { return row.Fleeting || row.Kind == chat.FrontendTool })
		inbox.Total = len(rows)
		rows = slices.DeleteFunc(rows, func(row db.OpenPausesRow) bool { return cursor != "" && row.ID >= cursor })
		if len(rows) > inboxPage {
			rows, inbox.Next = rows[:inboxPage], rows[inboxPage-1].ID
		}
		for _, row := range rows {
			item, err := waiting(ctx, q, actor, row)
			if err != nil {
				return err
			} else if item.Part.Call != nil {
				inbox.Items = append(inbox.Items, item)
			}
		}
		return err
	})
	return inbox, err
}

// waiting finds a pause's call. The item has none if the actor can no longer reach it.
func waiting(ctx context.Context, q *db.Queries, actor access.Actor, row db.OpenPausesRow) (InboxItem, error) {
	c, err := q.Conversation(ctx, row.ConversationID)
	if err != nil || actor.Converse(store.Conversation(c)) != nil {
		return InboxItem{}, ignoreMissing(err)
	}
	m, err := store.LoadMessage(ctx, q, c.ID, row.MessageID)
	item := InboxItem{ConversationID: c.ID, Title: c.Title, AgentID: m.AuthorID, MessageID: m.ID, CreatedAt: row.CreatedAt}
	for _, p := range m.Parts {
		if p.Call != nil && p.Call.Pause != nil && p.Call.Pause.ID == row.ID {
			item.Part = p.Public()
		}
	}
	return item, ignoreMissing(err)
}

// Connected lets every call go on that waits for the actor to connect a toolkit.
func (s *Service) Connected(ctx context.Context, actor access.Actor, toolkitID string) error {
	rows, err := s.store.OpenPauses(ctx, actor.UserID)
	for _, row := range rows {
		if row.Kind != chat.Connection {
			continue
		}
		item, err := waiting(ctx, s.store.Queries, actor, row)
		if call := item.Part.Call; call != nil && call.Pause.ToolkitID == toolkitID {
			_, err = s.Answer(ctx, actor, row.ConversationID, row.ID, chat.Answer{Approved: true})
		}
		if err != nil && !fault.Is(err, fault.KindConflict) { // or it was cancelled just now
			return err
		}
	}
	return err
}
