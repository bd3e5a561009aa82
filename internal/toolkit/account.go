package toolkit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/oauth"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const (
	refreshLimit = 20 * time.Second
	lease        = 45 * time.Second // outlasts a refresh and its saving
	leasePoll    = 25 * time.Millisecond
)

// account is a user's OAuth connection. It reads its row for every request, so disconnecting takes effect at once.
type account struct {
	*Service
	toolkit     toolkit
	userID      string
	connectedAt int64
}

// binding keeps tokens from going to a service that they were not given for.
func (s settings) binding() string {
	if s.OAuth == nil {
		return ""
	}
	return sum(s.URL, s.OAuth.ClientID, s.OAuth.AuthURL, s.OAuth.TokenURL)
}

func (t toolkit) works(row db.ToolkitAccount) bool {
	return row.Tokens != "" && row.Binding == t.binding()
}

func tokensOwner(toolkitID, userID string) string { return "oauth " + toolkitID + " " + userID }

// accountFor gives nil if the user has none that works.
func (c *Service) accountFor(ctx context.Context, t toolkit, userID string) (*account, error) {
	a := &account{Service: c, toolkit: t, userID: userID}
	row, _, err := a.read(ctx)
	if errors.Is(err, oauth.ErrUnconnected) {
		return nil, nil
	}
	a.connectedAt = row.ConnectedAt
	return a, err
}

func (a *account) read(ctx context.Context) (row db.ToolkitAccount, grant oauth.Grant, err error) {
	row, err = a.store.ToolkitAccount(ctx, a.toolkit.ID, a.userID)
	if store.Missing(err) || err == nil && !a.toolkit.works(row) {
		return row, grant, oauth.ErrUnconnected
	}
	if err == nil {
		err = a.box.Open(tokensOwner(row.ToolkitID, row.UserID), row.Tokens, &grant)
	}
	return row, grant, err
}

// Token implements oauth.Account. A refresh token may be good only once, so
// whoever holds the lease refreshes, and everyone else waits for the row to change.
func (a *account) Token(ctx context.Context, rejected string) (string, error) {
	for first := ""; ; {
		row, grant, err := a.read(ctx)
		first = cmp.Or(first, row.Tokens)
		if err != nil || row.Tokens != first || grant.AccessToken != rejected && !grant.Due() {
			return grant.AccessToken, err
		}
		if now := time.Now(); row.LeaseUntil < now.UnixMilli() {
			if err := a.refresh(context.WithoutCancel(ctx), row, grant, now); err != nil { // a stopped call must not lose the new tokens
				return "", err
			}
			continue
		}
		select {
		case <-time.After(leasePoll):
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

// refresh does nothing if another has the lease.
func (a *account) refresh(ctx context.Context, row db.ToolkitAccount, grant oauth.Grant, now time.Time) error {
	var taken int64
	err := a.store.Write(ctx, func(tx *store.Tx) (err error) {
		taken, err = tx.LeaseTokens(ctx, db.LeaseTokensParams{
			ToolkitID: row.ToolkitID, UserID: row.UserID, Tokens: row.Tokens, Now: now.UnixMilli(), Until: now.Add(lease).UnixMilli(),
		})
		return err
	})
	if err != nil || taken == 0 {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, refreshLimit)
	defer cancel()
	grant.ClientSecret = cmp.Or(a.toolkit.OAuth.ClientSecret, grant.ClientSecret) // an editor may have renewed it
	next, failure := grant.Refresh(limited, a.client(a.toolkit))

	change := db.ReplaceTokensParams{ToolkitID: row.ToolkitID, UserID: row.UserID, Stale: row.Tokens}
	if failure == nil {
		if change.Fresh, err = a.box.Seal(tokensOwner(row.ToolkitID, row.UserID), next); err != nil {
			return err
		}
	} else if !errors.Is(failure, oauth.ErrUnconnected) { // the service is down, and the tokens may still be good
		change.Fresh = row.Tokens
		failure = fmt.Errorf("your sign-in could not be renewed: %s", outbound.Explain(failure, grant.ClientSecret, grant.RefreshToken))
	}
	for {
		err := a.store.Write(ctx, func(tx *store.Tx) error { return tx.ReplaceTokens(ctx, change) })
		if !store.Unavailable(err) || time.Since(now) > lease {
			return cmp.Or(err, failure)
		}
		time.Sleep(time.Second)
	}
}

// Want implements oauth.Account.
func (a *account) Want(ctx context.Context, scopes []string) error {
	row, grant, err := a.read(ctx)
	if err != nil || !slices.ContainsFunc(scopes, func(scope string) bool { return !slices.Contains(grant.Scopes, scope) }) {
		return err
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(grant.Scopes, strings.Fields(row.Wanted), scopes))))
	wanted := chat.Clip(strings.Join(all, " "), 8000)
	err = a.store.Write(ctx, func(tx *store.Tx) error { return tx.WantScopes(ctx, wanted, row.ToolkitID, row.UserID) })
	return cmp.Or(err, oauth.ErrUnconnected)
}
