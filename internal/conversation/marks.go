package conversation

import (
	"context"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const maxPins = 100

// mark changes what surrounds a message, and gives the result.
func (s *Service) mark(ctx context.Context, actor access.Actor, id, messageID string, fn func(*run.Change, db.Message) error) (chat.Marks, error) {
	var all map[string]chat.Marks
	_, err := s.change(ctx, actor, id, func(c *run.Change) error {
		m, err := c.Message(ctx, id, messageID)
		if err != nil {
			return store.OrNotFound(err, "message")
		}
		if err := fn(c, m); err != nil {
			return err
		}
		c.Reshape()
		all, err = marks(ctx, c.Queries, actor, id, m.Depth, m.Depth)
		return err
	})
	return all[messageID], err
}

// Pin has a message stay in the model's context when its turn is trimmed, or no longer.
func (s *Service) Pin(ctx context.Context, actor access.Actor, id, messageID string, pinned bool) (chat.Marks, error) {
	return s.mark(ctx, actor, id, messageID, func(c *run.Change, _ db.Message) error {
		if !pinned {
			return c.Unkeep(ctx, messageID, run.KeptPinned)
		}
		if pins, err := c.Pins(ctx, id); err != nil {
			return err
		} else if len(pins) >= maxPins {
			return fault.Conflict("A conversation can keep at most %d messages in context.", maxPins)
		}
		return c.Keep(ctx, messageID, run.KeptPinned, id)
	})
}

// Rate stores the actor's feedback on an answer, or with nil takes it back.
func (s *Service) Rate(ctx context.Context, actor access.Actor, messageID string, f *chat.Feedback) error {
	// AG-UI names the later steps of an answer by its id and a suffix.
	messageID, _, _ = strings.Cut(messageID, ":")
	row, err := s.store.MessageAnywhere(ctx, messageID)
	if err == nil {
		_, err = s.mark(ctx, actor, row.ConversationID, messageID, func(c *run.Change, m db.Message) error { return rate(ctx, c, actor, m, f, 0) })
	}
	if store.Missing(err) || fault.Is(err, fault.KindNotFound) {
		return fault.NotFound("message")
	}
	return err
}

// rate ties feedback to the version of the agent that the answer's run had, or with no run to the one given.
func rate(ctx context.Context, c *run.Change, actor access.Actor, m db.Message, f *chat.Feedback, version int64) error {
	if f == nil {
		return c.DeleteFeedback(ctx, m.ID, actor.UserID)
	}
	if m.Role != chat.Assistant {
		return fault.Invalid("messageId", "Only an answer can be rated.")
	}
	req := run.Request{AgentVersion: version}
	if m.RunID != "" {
		r, err := c.Run(ctx, m.RunID)
		if err != nil {
			return err
		}
		if req, err = run.DecodeRequest(r.Request); err != nil {
			return err
		}
	}
	return c.SaveFeedback(ctx, db.SaveFeedbackParams{
		MessageID: m.ID, UserID: actor.UserID, AgentID: m.AuthorID, AgentVersion: req.AgentVersion,
		Rating: f.Rating, Comment: f.Comment, Correction: f.Correction, CreatedAt: time.Now().UnixMilli(),
	})
}
