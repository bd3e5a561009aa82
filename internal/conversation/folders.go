package conversation

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/live"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/words"
)

const maxFolders = 1000

// Folder holds conversations.
type Folder struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func findFolder(ctx context.Context, q *db.Queries, id string, check func(access.Resource) error) (db.Folder, error) {
	row, err := q.Folder(ctx, id)
	return row, cmp.Or(store.OrNotFound(err, "folder"), check(access.Resource{Kind: "folder", ProjectID: row.ProjectID}))
}

// Folders lists the actor's folders by name.
func (s *Service) Folders(ctx context.Context, actor access.Actor) (list []Folder, err error) {
	rows, err := s.store.Folders(ctx, actor.ProjectID)
	for _, row := range rows {
		list = append(list, Folder{row.ID, row.Name})
	}
	slices.SortFunc(list, func(a, b Folder) int {
		return cmp.Or(cmp.Compare(words.Fold(a.Name), words.Fold(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	return list, err
}

// SaveFolder renames the folder id. With no id it gives the folder of that
// name, which it makes if there is none.
func (s *Service) SaveFolder(ctx context.Context, actor access.Actor, id, name string) (Folder, error) {
	if name = oneLine(name); name == "" {
		return Folder{}, fault.Invalid("name", "Give the folder a name.")
	}
	row := db.Folder{ID: chat.NewID(), ProjectID: actor.ProjectID, CreatedBy: actor.UserID}
	err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if id != "" {
			if row, err = findFolder(ctx, tx.Queries, id, actor.Edit); err != nil {
				return err
			}
		}
		if err := tx.Lock(ctx, row.ProjectID); err != nil {
			return err
		}
		all, err := tx.Folders(ctx, row.ProjectID)
		same := slices.IndexFunc(all, func(f db.Folder) bool { return f.Name == name && f.ID != id })
		switch {
		case err != nil:
			return err
		case same >= 0 && id != "":
			return fault.Invalid("name", "Another folder has this name.")
		case same >= 0:
			row = all[same]
			return nil
		case id == "" && len(all) >= maxFolders:
			return fault.Conflict("A project can have at most %d folders.", maxFolders)
		}
		row.Name = name
		return tx.SaveFolder(ctx, db.SaveFolderParams(row))
	})
	s.Relist(actor)
	return Folder{row.ID, row.Name}, err
}

// DeleteFolder removes a folder, and returns its conversations to the list.
func (s *Service) DeleteFolder(ctx context.Context, actor access.Actor, id string) error {
	if _, err := findFolder(ctx, s.store.Queries, id, actor.Edit); err != nil {
		return err
	}
	// The conversations go first, so that a crash in between hides none of them.
	for {
		err := s.each(ctx, actor, Filter{FolderID: id}, func(conversationID string) error {
			_, err := s.change(ctx, actor, conversationID, func(c *run.Change) error {
				if c.Row.FolderID == id {
					c.Row.FolderID = ""
				}
				return nil
			})
			return err
		})
		if err != nil {
			return err
		}
		var left []db.Conversation
		err = s.store.Write(ctx, func(tx *store.Tx) (err error) {
			if err := tx.Lock(ctx, id); err != nil {
				return err
			}
			left, err = tx.FiledConversations(ctx, db.FiledConversationsParams{OwnerID: actor.UserID, FolderID: id, UpdatedAt: math.MaxInt64, Page: 1})
			if err != nil || len(left) > 0 { // one was moved in meanwhile
				return err
			}
			return tx.DeleteFolder(ctx, id)
		})
		if err != nil || len(left) == 0 {
			s.Relist(actor)
			return err
		}
	}
}

// fileIn puts a conversation in a folder, or with no id back in the list.
func fileIn(ctx context.Context, c *run.Change, actor access.Actor, folderID string) (err error) {
	if c.Row.FolderID = folderID; folderID == "" {
		return nil
	}
	if err := c.Lock(ctx, folderID); err != nil {
		return err
	}
	_, err = findFolder(ctx, c.Queries, folderID, actor.Use)
	return err
}

// refile is for a conversation that comes back into view: its folder may have gone.
func refile(ctx context.Context, c *run.Change, actor access.Actor) error {
	err := fileIn(ctx, c, actor, c.Row.FolderID)
	if fault.Is(err, fault.KindNotFound) {
		c.Row.FolderID = ""
		return nil
	}
	return err
}

// Relist tells the actor's tabs that the folders, or many conversations, have changed.
func (s *Service) Relist(actor access.Actor) {
	s.bus.Publish(live.User(actor.UserID), &chat.Event{Type: chat.ListedEvent})
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
