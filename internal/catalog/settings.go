package catalog

import (
	"context"
	"strconv"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
)

const (
	titlesSetting       = "titles"
	publicSharesSetting = "public_shares"
)

// ServerSettings are the server-wide choices.
type ServerSettings struct {
	Titles       string `json:"titles" enum:"model,first-message" doc:"What gives a conversation its title."`
	ReadOnly     bool   `json:"readOnly,omitempty" doc:"The config file sets titles."`
	PublicShares bool   `json:"publicShares" doc:"Users may share a conversation with anyone who has the link."`
}

// SettingsChange changes the settings that it has.
type SettingsChange struct {
	Titles       string `json:"titles,omitempty" enum:"model,first-message"`
	PublicShares *bool  `json:"publicShares,omitempty"`
}

// PublicShares reports whether a share may be opened without signing in.
func (c *Service) PublicShares() bool { return c.models.Load().publicShares }

// Titles says how conversations get their titles.
func (c *Service) Titles() string { return c.models.Load().titles }

// Settings gives the server-wide choices.
func (c *Service) Settings(actor access.Actor) (ServerSettings, error) {
	return ServerSettings{c.Titles(), c.config.Titles != "", c.PublicShares()}, actor.ManageServer()
}

// SaveSettings changes the server-wide choices.
func (c *Service) SaveSettings(ctx context.Context, actor access.Actor, s SettingsChange) error {
	return c.changeModels(ctx, actor, func(tx *store.Tx, _ *models) error {
		if s.PublicShares != nil {
			if err := tx.SaveSetting(ctx, publicSharesSetting, strconv.FormatBool(*s.PublicShares)); err != nil {
				return err
			}
		}
		if s.Titles == "" {
			return nil
		}
		if c.config.Titles != "" {
			return fault.Conflict("This is set in the config file. Change it there.")
		}
		return tx.SaveSetting(ctx, titlesSetting, s.Titles)
	})
}
