package auth

import (
	"context"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/live"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const (
	browser     = "browser"
	apiToken    = "token"
	tokenPrefix = "parley_" // lets secret scanners find one
)

// Credential is a browser's sign-in or an API token, without its secret.
type Credential struct {
	ID         string `json:"id"`
	Kind       string `json:"kind" enum:"browser,token"`
	Name       string `json:"name" doc:"A token's name, or a browser's User-Agent."`
	CreatedAt  int64  `json:"createdAt"`
	LastUsedAt int64  `json:"lastUsedAt" doc:"To within an hour."`
	Current    bool   `json:"current" doc:"This request was made with it."`
}

// SignIn gives the cookie value for a user who has proved who they are.
func (s *Service) SignIn(ctx context.Context, user User, userAgent string) (string, error) {
	return s.issue(ctx, user.ID, browser, "", chat.Clip(userAgent, 300))
}

// NewToken makes an API token with the actor's rights.
func (s *Service) NewToken(ctx context.Context, actor access.Actor, name string) (string, error) {
	return s.issue(ctx, actor.UserID, apiToken, tokenPrefix, name)
}

func (s *Service) issue(ctx context.Context, userID, kind, prefix, name string) (string, error) {
	token, hash := secret.NewToken(prefix)
	now := time.Now()
	return token, s.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.DeleteStaleSignIns(ctx, userID, now.Add(-signInLasts).UnixMilli()); err != nil {
			return err
		}
		return tx.InsertCredential(ctx, db.InsertCredentialParams{
			ID: chat.NewID(), UserID: userID, Kind: kind, Hash: hash, Name: name, CreatedAt: now.UnixMilli(), LastUsedAt: now.UnixMilli(),
		})
	})
}

// Credentials lists the user's own, newest first.
func (s *Service) Credentials(ctx context.Context, who Identity) (list []Credential, err error) {
	rows, err := s.store.Credentials(ctx, who.UserID)
	for _, r := range rows {
		list = append(list, Credential{r.ID, r.Kind, r.Name, r.CreatedAt, r.LastUsedAt, r.ID == who.CredentialID})
	}
	return list, err
}

// Revoke ends one of the actor's sign-ins or tokens, and the sockets that used it.
func (s *Service) Revoke(ctx context.Context, actor access.Actor, id string) error {
	defer s.recheck(actor.UserID)
	return s.store.Write(ctx, func(tx *store.Tx) error {
		deleted, err := tx.DeleteCredential(ctx, id, actor.UserID)
		if err == nil && deleted == 0 {
			return fault.NotFound("sign-in or token")
		}
		return err
	})
}

func (s *Service) recheck(userID string) {
	s.bus.Publish(live.User(userID), &chat.Event{Type: chat.RecheckEvent})
}
