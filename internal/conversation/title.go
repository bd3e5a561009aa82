package conversation

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/words"
)

const (
	titleLimit  = time.Minute
	titlePrompt = "You write titles for chats. Reply with a title of at most six words for the chat that starts with the " +
		"message below, in that message's language. Give only the title, with no quotes. Do not answer the message."
)

func setTitle(ctx context.Context, c *run.Change, title string) error {
	c.Row.Title, c.Row.Naming = title, false
	return c.Index(ctx, c.Row.OwnerID, c.Row.ID, "", words.Of(title))
}

// name has a model write the title. That waits for the first answer, so that a
// local model does not keep the reader waiting over it.
func (s *Service) name(ctx context.Context, id string) error {
	row, err := s.store.Conversation(ctx, id)
	if err != nil || !row.Naming {
		return ignoreMissing(err)
	}
	c := store.Conversation(row)
	title, err := s.writeTitle(ctx, c)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		slog.Warn("write a title; keeping the first message", "conversation", c.ID, "error", err)
	}
	_, err = s.engine.Change(ctx, c.ID, func(c *run.Change) error {
		if !c.Row.Naming { // its owner has renamed it meanwhile
			return nil
		}
		return setTitle(ctx, c, cmp.Or(title, c.Row.Title))
	})
	return err
}

func (s *Service) writeTitle(ctx context.Context, c chat.Conversation) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, titleLimit)
	defer cancel()
	opening, err := store.Branch(ctx, s.store.Queries, c.ID, 1, 4)
	if err != nil || len(opening) == 0 {
		return "", err
	}
	// The model that gave the answer is known to work.
	var answered string
	for _, m := range opening {
		for _, p := range m.Parts {
			if p.Done != nil {
				answered = p.Done.Model
			}
		}
	}
	if answered == "" && c.Status == chat.Failed {
		return "", nil
	}
	a, err := s.catalog.AgentOf(ctx, c)
	if err != nil {
		return "", err
	}
	target := a.Models[max(0, slices.IndexFunc(a.Models, func(t llm.Target) bool { return t.Ref == answered }))]
	text, _, err := llm.Ask(ctx, target, titlePrompt, chat.Clip(searchable(opening[0]), 2000))
	line, _, _ := strings.Cut(text, "\n")
	return chat.TitleFrom(strings.Trim(strings.TrimPrefix(line, "Title:"), " \"“”*#`.")), err
}
