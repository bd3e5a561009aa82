// Package auth knows who is asking: accounts, passwords, sign-ins, API tokens,
// invitations and sign-in by a reverse proxy.
package auth

import (
	"context"
	"crypto/subtle"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/live"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// CookieName is the cookie that holds a browser's sign-in.
const CookieName = "parley_session"

const (
	proxySecretHeader = "X-Parley-Proxy-Secret"
	signInLasts       = 30 * 24 * time.Hour // without being used
	touchEvery        = time.Hour
)

// ErrSignedOut is the answer to a request without a valid identity.
var ErrSignedOut = fault.New(fault.KindUnauthenticated, "Sign in, or send a valid API token.")

// Service manages accounts.
type Service struct {
	store    *store.Store
	bus      live.Bus
	config   config.Auth
	throttle *throttle
}

// New makes the service.
func New(s *store.Store, bus live.Bus, c config.Auth) *Service {
	return &Service{store: s, bus: bus, config: c, throttle: newThrottle()}
}

// User is an account.
type User struct {
	ID    string `json:"id"`
	Email string `json:"email"`
	Name  string `json:"name"`
	Admin bool   `json:"admin"`
}

// Identity is a signed-in user, and how they signed in.
type Identity struct {
	access.Actor
	User         User
	HasPassword  bool
	CredentialID string // empty when a proxy vouches for them
}

// Identify finds out who sent a request with these headers.
func (s *Service) Identify(ctx context.Context, header http.Header) (Identity, error) {
	scheme, bearer, _ := strings.Cut(header.Get("Authorization"), " ")
	// A proxy may pass on a bearer token of its own, which is none of our business.
	if bearer = strings.TrimSpace(bearer); strings.EqualFold(scheme, "Bearer") && strings.HasPrefix(bearer, tokenPrefix) {
		return s.byCredential(ctx, apiToken, bearer)
	}
	if p := s.config.Proxy; p != nil && header.Get(p.Header) != "" {
		if len(header.Values(p.Header)) > 1 || !equal(header.Get(proxySecretHeader), p.Secret) {
			return Identity{}, ErrSignedOut
		}
		return s.byProxy(ctx, header.Get(p.Header))
	}
	if cookie, err := (&http.Request{Header: header}).Cookie(CookieName); err == nil {
		return s.byCredential(ctx, browser, cookie.Value)
	}
	return Identity{}, ErrSignedOut
}

func equal(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

func (s *Service) byCredential(ctx context.Context, kind, token string) (Identity, error) {
	row, err := s.store.CredentialByHash(ctx, secret.Hash(token))
	if err != nil && !store.Missing(err) {
		return Identity{}, err
	}
	unused := time.Since(time.UnixMilli(row.Credential.LastUsedAt))
	if row.Credential.Kind != kind || kind == browser && unused > signInLasts {
		return Identity{}, ErrSignedOut
	}
	if unused > touchEvery {
		err := s.store.Write(ctx, func(tx *store.Tx) error { return tx.TouchCredential(ctx, row.Credential.ID, time.Now().UnixMilli()) })
		if err != nil {
			slog.Warn("note the use of a sign-in", "error", err) // reading must go on when the disk is full
		}
	}
	return s.identity(ctx, row.User, row.Credential.ID)
}

func (s *Service) byProxy(ctx context.Context, address string) (Identity, error) {
	email, err := cleanEmail(address)
	if err != nil {
		return Identity{}, fault.New(fault.KindUnauthenticated, "The proxy's header %s must hold one email address.", s.config.Proxy.Header)
	}
	user, err := s.store.UserByEmail(ctx, email)
	if store.Missing(err) {
		err = s.store.Write(ctx, func(tx *store.Tx) (err error) {
			if user, err = createUser(ctx, tx, db.User{Email: email}); fault.Is(err, fault.KindConflict) {
				user, err = tx.UserByEmail(ctx, email) // another request came first
			}
			return err
		})
	}
	if err != nil {
		return Identity{}, err
	}
	return s.identity(ctx, user, "")
}

func (s *Service) identity(ctx context.Context, row db.User, credentialID string) (Identity, error) {
	actor, err := s.store.Actor(ctx, row.ID)
	if err != nil {
		return Identity{}, err
	}
	user := s.user(row)
	actor.Name, actor.Admin, actor.ProjectID = row.Name, user.Admin, row.ProjectID
	return Identity{Actor: actor, User: user, HasPassword: row.PasswordHash != "", CredentialID: credentialID}, nil
}

func (s *Service) user(row db.User) User {
	named := slices.ContainsFunc(s.config.Admins, func(email string) bool { return foldEmail(email) == row.Email })
	return User{ID: row.ID, Email: row.Email, Name: row.Name, Admin: row.Admin || named}
}
