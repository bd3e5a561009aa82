package catalog

import (
	"context"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/store"
)

const titlesSetting = "titles"

// Settings are the server-wide choices.
type Settings struct {
	Titles   string `json:"titles" enum:"model,first-message" doc:"What gives a conversation its title."`
	ReadOnly bool   `json:"readOnly,omitempty" doc:"The config file sets it."`
}

// Titles says how conversations get their titles.
func (c *Service) Titles() string { return c.models.Load().titles }

// Settings gives the server-wide choices.
func (c *Service) Settings(actor access.Actor) (Settings, error) {
	return Settings{c.Titles(), c.config.Titles != ""}, actor.ManageServer()
}

// SaveSettings changes the server-wide choices.
func (c *Service) SaveSettings(ctx context.Context, actor access.Actor, s Settings) error {
	return c.changeModels(ctx, actor, func(tx *store.Tx, _ *models) error {
		if c.config.Titles != "" {
			return fault.Conflict("This is set in the config file. Change it there.")
		}
		return tx.SaveSetting(ctx, titlesSetting, s.Titles)
	})
}

// ModelsOf gives the models that answer in a conversation, for work on the side.
func (c *Service) ModelsOf(ctx context.Context, conversation chat.Conversation) ([]llm.Target, error) {
	owner, err := c.store.Actor(ctx, conversation.OwnerID)
	if err != nil {
		return nil, err
	}
	req, err := c.Pin(ctx, owner, conversation.AgentID, conversation.Model)
	if err != nil {
		return nil, err
	}
	a, err := c.Prepare(ctx, owner.UserID, req)
	if err != nil {
		return nil, err
	}
	return a.Models, nil
}
