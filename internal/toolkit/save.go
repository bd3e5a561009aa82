package toolkit

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/slug"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// ToolkitInput is what an editor saves.
type ToolkitInput struct {
	Name string `json:"name" minLength:"1" maxLength:"100"`
	Endpoint
	Shared bool `json:"shared" doc:"Every user may add it to their agents. Only an admin can set this."`
}

// SaveToolkit replaces the toolkit id, or adds one if id is empty.
func (c *Service) SaveToolkit(ctx context.Context, actor access.Actor, id string, in ToolkitInput) (Toolkit, error) {
	old, err := c.editable(ctx, actor, id)
	if err != nil {
		return Toolkit{}, err
	}
	t, api, err := c.edit(ctx, actor, old, in.Endpoint) // it may download, so it comes before the transaction
	if err != nil {
		return Toolkit{}, err
	}
	if t.Name, t.Shared = strings.TrimSpace(in.Name), in.Shared; t.Name == "" {
		return Toolkit{}, fault.Invalid("name", "Give the toolkit a name.")
	}
	if err := actor.Share(); t.Shared && err != nil {
		return Toolkit{}, err
	}
	t.ID = cmp.Or(id, slug.ID(t.Name, "tools"))
	operations, err := json.Marshal(api.operations)
	if err == nil {
		t.Connection, err = c.box.Seal(t.ID, t.settings)
	}
	if err != nil {
		return Toolkit{}, err
	}
	err = c.store.Write(ctx, func(tx *store.Tx) error {
		if id != "" {
			if now, err := c.lockToolkit(ctx, tx, actor, id); err != nil {
				return err
			} else if now.Toolkit != old.Toolkit {
				return fault.Conflict("Someone changed this toolkit meanwhile. Save again.")
			}
		}
		if err := t.put(ctx, tx); err != nil {
			return err
		}
		if t.Kind == config.KindOpenAPI {
			if err := tx.SaveToolkitSpec(ctx, t.ID, string(operations), api.document); err != nil {
				return err
			}
		}
		return tx.DropStaleTokens(ctx, t.ID, t.binding())
	})
	return t.view(actor), err
}

func (c *Service) lockToolkit(ctx context.Context, tx *store.Tx, actor access.Actor, id string) (toolkit, error) {
	if err := tx.Lock(ctx, "toolkit "+id); err != nil {
		return toolkit{}, err
	}
	return c.findToolkit(ctx, tx.Queries, id, actor.Edit)
}

func (t toolkit) put(ctx context.Context, tx *store.Tx) error {
	said, _ := json.Marshal(t.said) // a map of strings cannot fail
	t.ReadOnly = string(said)
	return tx.SaveToolkit(ctx, db.SaveToolkitParams(t.Toolkit))
}

// Confirmation is an editor's word on one tool. It holds until the toolkit's address changes.
type Confirmation struct {
	Tool     string `json:"tool" minLength:"1" maxLength:"200"`
	ReadOnly bool   `json:"readOnly"`
}

const maxConfirmations = 2000

// Confirm says whether a tool is read-only, whatever its server or its method says.
func (c *Service) Confirm(ctx context.Context, actor access.Actor, id string, in Confirmation) error {
	return c.store.Write(ctx, func(tx *store.Tx) error {
		t, err := c.lockToolkit(ctx, tx, actor, id)
		if err != nil {
			return err
		}
		if t.said[in.Tool] = in.ReadOnly; len(t.said) > maxConfirmations {
			return fault.Invalid("tool", "A toolkit can have %d tools.", maxConfirmations)
		}
		return t.put(ctx, tx)
	})
}

// DeleteToolkit removes a toolkit. Agents that had it go on without it, and say so.
func (c *Service) DeleteToolkit(ctx context.Context, actor access.Actor, id string) error {
	err := c.store.Write(ctx, func(tx *store.Tx) error {
		if _, err := c.lockToolkit(ctx, tx, actor, id); err != nil {
			return err
		}
		if err := tx.DeleteToolkitAccounts(ctx, id); err != nil {
			return err
		}
		return tx.DeleteToolkit(ctx, id)
	})
	if err == nil {
		c.pool.drop(func(key poolKey) bool { return key.toolkitID == id })
	}
	return err
}
