package conversation

import (
	"context"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/inspect"
	"github.com/parley-chat/parley/internal/store"
)

// inspectable reports whether the actor may see what was sent for a message. It
// holds the agent's instructions, so that is for the agent's editors.
func (s *Service) inspectable(ctx context.Context, actor access.Actor, id, messageID string) (bool, error) {
	if _, err := s.find(ctx, actor, id); err != nil {
		return false, err
	}
	m, err := s.store.Message(ctx, id, messageID)
	if err != nil {
		return false, store.OrNotFound(err, "message")
	}
	if _, err = s.catalog.Draft(ctx, actor, m.AuthorID); fault.Is(err, fault.KindNotFound) {
		return false, nil
	}
	return err == nil, err
}

// SentSteps lists the steps of an answer whose request the actor may see.
func (s *Service) SentSteps(ctx context.Context, actor access.Actor, id, messageID string) ([]int64, error) {
	if ok, err := s.inspectable(ctx, actor, id, messageID); !ok {
		return nil, err
	}
	return s.store.SentSteps(ctx, messageID)
}

// Sent gives what was sent to the model in one step of an answer.
func (s *Service) Sent(ctx context.Context, actor access.Actor, id, messageID string, step int64) (inspect.SentRequest, error) {
	if ok, err := s.inspectable(ctx, actor, id, messageID); err != nil {
		return inspect.SentRequest{}, err
	} else if !ok {
		return inspect.SentRequest{}, fault.NotFound("request")
	}
	return inspect.Read(ctx, s.store.Queries, id, messageID, step)
}
