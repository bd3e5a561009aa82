// Package prompt keeps quick prompts: a user's own, and the server's, which admins edit.
package prompt

import (
	"cmp"
	"context"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const maxPrompts = 500

// PromptInput is what is saved.
type PromptInput struct {
	Title  string `json:"title" maxLength:"100"`
	Text   string `json:"text" maxLength:"20000"`
	Shared bool   `json:"shared" required:"false" doc:"A system prompt, which every user sees. Only an admin can set this."`
}

// Prompt is a text to insert in the composer.
type Prompt struct {
	ID string `json:"id"`
	PromptInput
	Editable bool `json:"editable"`
}

// Service stores prompts for an actor.
type Service struct{ store *store.Store }

// New makes the service.
func New(s *store.Store) *Service { return &Service{s} }

func mayEdit(actor access.Actor, row db.Prompt) bool {
	if row.ProjectID == "" {
		return actor.ManageServer() == nil
	}
	return actor.Edit(access.Resource{ProjectID: row.ProjectID}) == nil
}

func view(actor access.Actor, row db.Prompt) Prompt {
	return Prompt{row.ID, PromptInput{row.Title, row.Text, row.ProjectID == ""}, mayEdit(actor, row)}
}

// List gives the actor's own prompts and the server's, oldest first.
func (s *Service) List(ctx context.Context, actor access.Actor) (list []Prompt, err error) {
	rows, err := s.store.Prompts(ctx, actor.ProjectID)
	for _, row := range rows {
		list = append(list, view(actor, row))
	}
	return list, err
}

// Save replaces the prompt id, or adds one if id is empty.
func (s *Service) Save(ctx context.Context, actor access.Actor, id string, in PromptInput) (Prompt, error) {
	row := db.Prompt{ID: cmp.Or(id, chat.NewID()), ProjectID: actor.ProjectID, Title: strings.TrimSpace(in.Title), Text: in.Text}
	err := s.store.Write(ctx, func(tx *store.Tx) error {
		if id != "" {
			if err := requireEditable(ctx, tx, actor, id); err != nil {
				return err
			}
		} else if all, err := tx.Prompts(ctx, actor.ProjectID); err != nil || len(all) >= maxPrompts {
			return cmp.Or(err, fault.Conflict("There can be at most %d prompts.", maxPrompts))
		}
		switch {
		case row.Title == "":
			return fault.Invalid("title", "Give the prompt a title.")
		case strings.TrimSpace(row.Text) == "":
			return fault.Invalid("text", "Enter the text to insert.")
		case in.Shared:
			if err := actor.Share(); err != nil {
				return err
			}
			row.ProjectID = ""
		}
		return tx.SavePrompt(ctx, db.SavePromptParams(row))
	})
	return view(actor, row), err
}

// Delete removes a prompt.
func (s *Service) Delete(ctx context.Context, actor access.Actor, id string) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		if err := requireEditable(ctx, tx, actor, id); err != nil {
			return err
		}
		return tx.DeletePrompt(ctx, id)
	})
}

func requireEditable(ctx context.Context, tx *store.Tx, actor access.Actor, id string) error {
	row, err := tx.Prompt(ctx, id)
	if err == nil && !mayEdit(actor, row) {
		return fault.NotFound("prompt")
	}
	return store.OrNotFound(err, "prompt")
}
