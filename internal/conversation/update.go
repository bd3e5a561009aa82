package conversation

import (
	"cmp"
	"context"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/run"
)

const leastBudget = 500

// Update changes what it has, and leaves the rest.
type Update struct {
	Title     *string        `json:"title,omitempty" maxLength:"200"`
	Pinned    *bool          `json:"pinned,omitempty"`
	FolderID  *string        `json:"folderId,omitempty" doc:"Empty puts it back in the list."`
	Temporary *bool          `json:"temporary,omitempty" doc:"false keeps a temporary conversation."`
	Model     *string        `json:"model,omitempty" doc:"provider/model, or empty for the agent's own."`
	Settings  *chat.Settings `json:"settings,omitempty" doc:"Replaces them all, from the next answer on."`

	AgentID      *string            `json:"agentId,omitempty" doc:"The agent to answer next. The last one stays among the participants, and a model that the new one does not allow gives way to its own."`
	Participants *chat.Participants `json:"participants,omitempty" doc:"Replaces them all, from the next answer on."`
}

// Update changes a conversation.
func (s *Service) Update(ctx context.Context, actor access.Actor, id string, u Update) (chat.Conversation, error) {
	if err := s.checkUpdate(ctx, actor, id, &u); err != nil {
		return chat.Conversation{}, err
	}
	return s.change(ctx, actor, id, func(c *run.Change) error {
		row := &c.Row
		row.Pinned = *cmp.Or(u.Pinned, &row.Pinned)
		c.Use(*cmp.Or(u.AgentID, &row.AgentID), *cmp.Or(u.Model, &row.Model))
		if u.Participants != nil {
			row.Participants = u.Participants.Switch("", row.AgentID).Encode()
		}
		if u.Temporary != nil && *u.Temporary && !row.Fleeting {
			return fault.Invalid("temporary", "Only a new conversation can be made temporary.")
		}
		if u.Temporary != nil && !*u.Temporary {
			row.Fleeting, row.PurgeAt = false, 0
		}
		if u.Settings != nil {
			if was, now := chat.DecodeSettings(row.Settings).Context, u.Settings.Context; was != now {
				row.SummaryError = ""
				c.SetBoundary(agent.Boundary{})
			}
			row.Settings = u.Settings.Encode()
		}
		if u.FolderID != nil && !row.Fleeting {
			if err := fileIn(ctx, c, actor, *u.FolderID); err != nil {
				return err
			}
		}
		if u.Title == nil {
			return nil
		}
		if oneLine(*u.Title) == "" {
			return fault.Invalid("title", "Enter a title.")
		}
		return setTitle(ctx, c, oneLine(*u.Title))
	})
}

// checkUpdate holds an update against the catalog, and completes it with the model for another agent.
func (s *Service) checkUpdate(ctx context.Context, actor access.Actor, id string, u *Update) error {
	c, err := s.find(ctx, actor, id)
	if err == nil && u.Participants != nil {
		err = s.catalog.CheckParticipants(ctx, actor, *u.Participants, c.Participants.Switch(c.AgentID, ""))
	}
	if err != nil || u.Model == nil && u.Settings == nil && u.AgentID == nil {
		return err
	}
	agentID := *cmp.Or(u.AgentID, &c.AgentID)
	req, err := s.catalog.Pin(ctx, actor, agentID, *cmp.Or(u.Model, &c.Model))
	if u.Model == nil && fault.Is(err, fault.KindInvalid) {
		u.Model = new("")
		req, err = s.catalog.Pin(ctx, actor, agentID, "")
	}
	if err != nil || u.Settings == nil {
		return err
	}
	return s.checkSettings(ctx, actor, req, *u.Settings)
}

// checkSettings holds settings against the model that a request would use.
// Should the model change later, what it cannot do is left out.
func (s *Service) checkSettings(ctx context.Context, actor access.Actor, req run.Request, settings chat.Settings) error {
	if n := settings.Context.MaxTokens; n > 0 && n < leastBudget {
		return fault.Invalid("settings.context.maxTokens", "The budget must be at least %d tokens.", leastBudget)
	}
	if settings.MaxOutput == 0 {
		return nil
	}
	a, err := s.catalog.Prepare(ctx, actor.UserID, req.Under(settings, chat.Participants{}))
	if err != nil {
		return err
	}
	if m := a.Models[0].Model; settings.MaxOutput > cmp.Or(m.MaxOutput, m.ContextWindow) {
		return fault.Invalid("settings.maxOutput", "%s writes at most %d tokens.", cmp.Or(m.Name, m.ID), cmp.Or(m.MaxOutput, m.ContextWindow))
	}
	return nil
}
