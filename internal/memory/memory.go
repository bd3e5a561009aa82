// Package memory is what agents remember of a user from one chat to the next.
package memory

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const maxMemories = 1000

// MemoryInput is what is saved.
type MemoryInput struct {
	Text       string `json:"text" maxLength:"1000"`
	Preference bool   `json:"preference" required:"false" doc:"It says how to answer, so it is recalled whatever the subject."`
}

// Memory is one thing about a user.
type Memory struct {
	ID string `json:"id"`
	MemoryInput
	UpdatedAt int64 `json:"updatedAt"`
}

// Service keeps each user's own memories.
type Service struct{ store *store.Store }

// New makes the service.
func New(s *store.Store) *Service { return &Service{s} }

func view(row db.Memory) Memory {
	return Memory{row.ID, MemoryInput{row.Text, row.Preference}, row.UpdatedAt}
}

// List gives all of the actor's, newest first.
func (s *Service) List(ctx context.Context, actor access.Actor) (list []Memory, err error) {
	rows, err := s.store.Memories(ctx, actor.UserID)
	for _, row := range rows {
		list = append(list, view(row))
	}
	return list, err
}

// Save replaces the memory id, or adds one if id is empty and none says the same.
func (s *Service) Save(ctx context.Context, actor access.Actor, id string, in MemoryInput) (Memory, error) {
	row := db.Memory{
		ID: cmp.Or(id, chat.NewID()), UserID: actor.UserID, Text: strings.Join(strings.Fields(in.Text), " "), Preference: in.Preference,
		UpdatedAt: time.Now().UnixMilli(),
	}
	err := s.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "memories of "+actor.UserID); err != nil {
			return err
		}
		all, err := tx.Memories(ctx, actor.UserID)
		same := slices.IndexFunc(all, func(m db.Memory) bool { return m.ID == id || id == "" && strings.EqualFold(m.Text, row.Text) })
		switch {
		case err != nil:
			return err
		case same < 0 && id != "":
			return fault.NotFound("memory")
		case row.Text == "":
			return fault.Invalid("text", "Enter what to remember.")
		case same >= 0:
			row.ID = all[same].ID
		case len(all) >= maxMemories:
			return fault.Conflict("There can be at most %d memories. Delete some in Settings, under Memory.", maxMemories)
		}
		return tx.SaveMemory(ctx, db.SaveMemoryParams(row))
	})
	return view(row), err
}

// Delete removes one of the actor's memories, or all of them if id is empty.
func (s *Service) Delete(ctx context.Context, actor access.Actor, id string) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		deleted, err := tx.DeleteMemories(ctx, actor.UserID, id)
		if err == nil && deleted == 0 && id != "" {
			return fault.NotFound("memory")
		}
		return err
	})
}
