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
)

const (
	titleLimit  = time.Minute
	titlePrompt = "You write titles for chats. Reply with a title of at most six words for the chat that starts with the " +
		"message below, in that message's language. Give only the title, with no quotes. Do not answer the message."
)

func setTitle(ctx context.Context, c *run.Change, title string) error {
	c.Row.Title, c.Row.Naming = title, false
	return c.Index(ctx, c.Row.ID, "", words(title))
}

// nameLater has a model write the title. That waits for the first answer, so
// that a local model does not keep the reader waiting over it.
func (s *Service) nameLater(c chat.Conversation) {
	if !c.Naming {
		return
	}
	if _, already := s.naming.LoadOrStore(c.ID, nil); already {
		return
	}
	s.jobs.Go(func() {
		defer s.naming.Delete(c.ID)
		ctx := s.background
		title, err := s.writeTitle(ctx, c)
		if ctx.Err() != nil {
			return // the next start takes it up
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
		if err != nil && ctx.Err() == nil {
			slog.Error("store a title", "conversation", c.ID, "error", err)
		}
	})
}

func (s *Service) writeTitle(ctx context.Context, c chat.Conversation) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, titleLimit)
	defer cancel()
	row, err := s.store.Conversation(ctx, c.ID)
	if err != nil {
		return "", err
	}
	messages, err := store.Branch(ctx, s.store.Queries, row.LeafID, row.LeafDepth-PageSize)
	if err != nil {
		return "", err
	}
	targets, err := s.catalog.ModelsOf(ctx, c)
	if err != nil {
		return "", err
	}
	// The model that gave the answer is known to work.
	target, answered := targets[0], false
	for _, m := range messages {
		for _, p := range m.Parts {
			if i := slices.IndexFunc(targets, func(t llm.Target) bool { return p.Done != nil && p.Done.Model == t.Ref }); i >= 0 {
				target, answered = targets[i], true
			}
		}
	}
	if !answered && c.Status == chat.Failed {
		return "", nil
	}
	req := llm.Request{Model: target.Model, System: titlePrompt, MaxOutput: 1024, Messages: []llm.Message{
		{Role: chat.User, Parts: []llm.Part{{Type: chat.TextPart, Text: chat.Clip(messages[0].Text(), 2000)}}},
	}}
	if target.Model.Reasoning {
		req.Effort = "low"
	}
	reply, err := target.Provider.Stream(ctx, req, func(llm.Delta) {})
	if err != nil || reply.Finish != llm.Complete {
		return "", err
	}
	for _, part := range reply.Parts {
		if line, _, _ := strings.Cut(strings.TrimSpace(part.Text), "\n"); part.Type == chat.TextPart && line != "" {
			return chat.TitleFrom(strings.Trim(strings.TrimPrefix(line, "Title:"), " \"“”*#`.")), nil
		}
	}
	return "", nil
}
