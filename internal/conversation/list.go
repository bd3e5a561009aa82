package conversation

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// The sections of a user's conversations. Temporary ones are in none.
const (
	SectionPinned = "pinned"
	SectionLoose  = "loose" // neither pinned nor in a folder
	SectionTrash  = "trash"
)

// Filter narrows a list. The zero value is all that is not in the trash.
type Filter struct {
	Query    string `query:"q" maxLength:"500" doc:"Words, or their starts, that a title or one message must have."`
	Section  string `query:"section" enum:"pinned,loose,trash" doc:"loose is neither pinned nor in a folder."`
	FolderID string `query:"folderId"`
	AgentID  string `query:"agentId"`
}

func firstPage(actor access.Actor) db.ConversationsParams {
	return db.ConversationsParams{OwnerID: actor.UserID, UpdatedAt: math.MaxInt64, Page: PageSize + 1}
}

// List gives a page of the actor's conversations, newest first.
func (s *Service) List(ctx context.Context, actor access.Actor, f Filter, cursor string) (list []chat.Conversation, next string, err error) {
	page := firstPage(actor)
	if page.AgentID = f.AgentID; cursor != "" {
		var at string
		at, page.ID, _ = strings.Cut(cursor, "_")
		if page.UpdatedAt, err = strconv.ParseInt(at, 10, 64); err != nil {
			return nil, "", fault.Invalid("", "The cursor must be the next of an earlier page.")
		}
	}
	rows, err := s.rows(ctx, actor, f, page)
	if len(rows) > PageSize {
		last := rows[PageSize-1]
		rows, next = rows[:PageSize], fmt.Sprintf("%d_%s", cmp.Or(last.DeletedAt, last.UpdatedAt), last.ID)
	}
	for _, row := range rows {
		if c := store.Conversation(row); actor.Restore(c) == nil {
			list = append(list, c)
		}
	}
	return list, next, err
}

func (s *Service) rows(ctx context.Context, actor access.Actor, f Filter, page db.ConversationsParams) (rows []db.Conversation, err error) {
	searching := strings.TrimSpace(f.Query) != ""
	switch {
	case searching && f.Section+f.FolderID != "" || f.Section != "" && f.FolderID != "":
		return nil, fault.Invalid("", "Give only one of q, section and folderId.")
	case searching:
		_, rows, err = s.search(ctx, page, f.Query, 1)
		return rows, err
	case f.FolderID != "":
		if _, err := findFolder(ctx, s.store.Queries, f.FolderID, actor.Use); err != nil {
			return nil, err
		}
		return s.store.FiledConversations(ctx, db.FiledConversationsParams{
			OwnerID: page.OwnerID, AgentID: page.AgentID, FolderID: f.FolderID, UpdatedAt: page.UpdatedAt, ID: page.ID, Page: page.Page,
		})
	case f.Section == SectionPinned:
		return s.store.PinnedConversations(ctx, db.PinnedConversationsParams(page))
	case f.Section == SectionLoose:
		return s.store.LooseConversations(ctx, db.LooseConversationsParams(page))
	case f.Section == SectionTrash:
		return s.store.TrashedConversations(ctx, db.TrashedConversationsParams{OwnerID: page.OwnerID, DeletedAt: page.UpdatedAt, ID: page.ID, Page: page.Page})
	}
	return s.store.Conversations(ctx, page)
}

// each calls fn for every conversation that a filter lists. It does a page of
// them at once, so that their changes share a commit.
func (s *Service) each(ctx context.Context, actor access.Actor, f Filter, fn func(id string) error) error {
	for cursor := ""; ; {
		list, next, err := s.List(ctx, actor, f, cursor)
		if err != nil {
			return err
		}
		var group errgroup.Group
		for _, c := range list {
			group.Go(func() error {
				if err := fn(c.ID); !fault.Is(err, fault.KindNotFound) { // or another tab was first
					return err
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil || next == "" {
			return err
		}
		cursor = next
	}
}
