package toolkit

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/oauth"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const (
	signInLimit  = 15 * time.Minute // for the user
	serviceLimit = 30 * time.Second // for the service, at either end of that
)

// Integration is a toolkit to which each user connects their own account.
type Integration struct {
	ID          string `json:"id" doc:"The toolkit's."`
	Name        string `json:"name"`
	State       string `json:"state" enum:"unconnected,connected,expired,limited" doc:"limited: the service wants permissions that were not asked for."`
	ConnectedAt int64  `json:"connectedAt,omitempty"`
}

func (t toolkit) integration(row db.ToolkitAccount) Integration {
	v := Integration{t.ID, t.Name, "connected", row.ConnectedAt}
	switch {
	case row.ConnectedAt == 0:
		v.State = "unconnected"
	case !t.works(row):
		v.State = "expired"
	case row.Wanted != "":
		v.State = "limited"
	}
	return v
}

// offerAccount leaves a row by which the user may connect to a toolkit that they have only through an agent.
func (c *Service) offerAccount(ctx context.Context, t toolkit, userID string) error {
	if _, err := c.store.ToolkitAccount(ctx, t.ID, userID); !store.Missing(err) {
		return err
	}
	return c.store.Write(ctx, func(tx *store.Tx) error { return tx.OfferToolkitAccount(ctx, t.ID, userID) })
}

func (c *Service) findIntegration(ctx context.Context, actor access.Actor, id string) (toolkit, db.ToolkitAccount, error) {
	check := func(access.Resource) error { return nil }
	row, err := c.store.ToolkitAccount(ctx, id, actor.UserID)
	if store.Missing(err) {
		check = actor.Use
	} else if err != nil {
		return toolkit{}, row, err
	}
	t, err := c.findToolkit(ctx, c.store.Queries, id, check)
	if err == nil && t.OAuth == nil {
		err = fault.NotFound("integration")
	}
	return t, row, err
}

// Integrations lists the toolkits that the actor can connect to.
func (c *Service) Integrations(ctx context.Context, actor access.Actor) (list []Integration, err error) {
	toolkits, err := c.usable(ctx, c.store.Queries, actor)
	if err != nil {
		return nil, err
	}
	rows, err := c.store.ToolkitAccountsOf(ctx, actor.UserID)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, t := range toolkits {
		if t.OAuth != nil {
			ids = append(ids, t.ID)
		}
	}
	for _, row := range rows {
		ids = append(ids, row.ToolkitID)
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if t, row, err := c.findIntegration(ctx, actor, id); err == nil {
			list = append(list, t.integration(row))
		} else if !fault.Is(err, fault.KindNotFound) {
			return nil, err
		}
	}
	return list, nil
}

// signIn is what a row of toolkit_sign_ins holds.
type signIn struct {
	oauth.Flow
	Binding string
}

// BeginConnecting gives the address at which the actor signs in. They come back to redirectURL.
func (c *Service) BeginConnecting(ctx context.Context, actor access.Actor, id, redirectURL string) (string, error) {
	t, row, err := c.findIntegration(ctx, actor, id)
	if err != nil {
		return "", err
	}
	limited, cancel := context.WithTimeout(ctx, serviceLimit)
	defer cancel()
	flow, address, err := oauth.Begin(limited, c.client(t), t.URL, *t.OAuth, redirectURL, strings.Fields(row.Wanted))
	if err != nil {
		return "", t.notConnected(err)
	}
	sealed, err := c.box.Seal(tokensOwner(id, actor.UserID), signIn{flow, t.binding()})
	if err != nil {
		return "", err
	}
	return address, c.store.Write(ctx, func(tx *store.Tx) error {
		return tx.SaveToolkitSignIn(ctx, db.SaveToolkitSignInParams{
			UserID: actor.UserID, ToolkitID: id, State: secret.Hash(flow.State), Flow: sealed, ExpiresAt: time.Now().Add(signInLimit).UnixMilli(),
		})
	})
}

func (t toolkit) notConnected(cause error) error {
	return fault.Invalid("", "%s could not be connected: %s.", t.Name, chat.Clip(outbound.Explain(cause, t.OAuth.ClientSecret), 600))
}

// FinishConnecting works once, and only for the user who began.
func (c *Service) FinishConnecting(ctx context.Context, actor access.Actor, back oauth.Callback) (Integration, error) {
	ctx = context.WithoutCancel(ctx) // a code is good once
	var begun db.ToolkitSignIn
	err := c.store.Write(ctx, func(tx *store.Tx) (err error) {
		begun, err = tx.TakeToolkitSignIn(ctx, actor.UserID, secret.Hash(back.State))
		return err
	})
	gone := fault.New(fault.KindNotFound, "This sign-in has expired, was used already, or was begun by someone else. Connect again.")
	if store.Missing(err) || err == nil && begun.ExpiresAt < time.Now().UnixMilli() {
		return Integration{}, gone
	} else if err != nil {
		return Integration{}, err
	}
	var flow signIn
	owner := tokensOwner(begun.ToolkitID, actor.UserID)
	t, _, err := c.findIntegration(ctx, actor, begun.ToolkitID)
	if err := cmp.Or(err, c.box.Open(owner, begun.Flow, &flow)); err != nil {
		return Integration{}, err
	}
	if flow.Binding != t.binding() {
		return Integration{}, gone
	}
	limited, cancel := context.WithTimeout(ctx, serviceLimit)
	defer cancel()
	grant, err := flow.Finish(limited, c.client(t), back)
	if err != nil {
		return Integration{}, t.notConnected(err)
	}
	row := db.SaveToolkitAccountParams{ToolkitID: t.ID, UserID: actor.UserID, Binding: flow.Binding, ConnectedAt: time.Now().UnixMilli()}
	if row.Tokens, err = c.box.Seal(owner, grant); err == nil {
		err = c.saveAccount(ctx, row)
	}
	if err == nil && c.Connected != nil {
		err = c.Connected(ctx, actor, t.ID)
	}
	return Integration{t.ID, t.Name, "connected", row.ConnectedAt}, err
}

// Disconnect erases the actor's tokens.
func (c *Service) Disconnect(ctx context.Context, actor access.Actor, id string) error {
	if _, _, err := c.findIntegration(ctx, actor, id); err != nil {
		return err
	}
	return c.saveAccount(ctx, db.SaveToolkitAccountParams{ToolkitID: id, UserID: actor.UserID})
}

func (c *Service) saveAccount(ctx context.Context, row db.SaveToolkitAccountParams) error {
	defer c.pool.drop(func(key poolKey) bool { return key == poolKey{row.ToolkitID, row.UserID} })
	return c.store.Write(ctx, func(tx *store.Tx) error { return tx.SaveToolkitAccount(ctx, row) })
}
