package auth

import (
	"context"
	"encoding/json"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// Preferences follow a user from one browser to the next.
type Preferences struct {
	SendWith  string `json:"sendWith,omitempty" enum:"enter,mod-enter" doc:"The key that sends a message. Left out, it is Enter."`
	MemoryOff bool   `json:"memoryOff,omitempty" doc:"No agent saves or recalls memories of me."`
}

// Preferences gives the actor's own.
func (s *Service) Preferences(ctx context.Context, actor access.Actor) (p Preferences, err error) {
	row, err := s.store.User(ctx, actor.UserID)
	if err == nil && row.Preferences != "" {
		err = json.Unmarshal([]byte(row.Preferences), &p)
	}
	return p, err
}

// SavePreferences replaces the actor's own.
func (s *Service) SavePreferences(ctx context.Context, actor access.Actor, p Preferences) error {
	return s.update(ctx, actor.UserID, func(_ *store.Tx, row *db.User) error {
		data, err := json.Marshal(p)
		row.Preferences = string(data)
		return err
	})
}
