package toolkit

import (
	"context"
	"errors"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/oauth"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/tool/openapi"
)

// ToolInfo describes one of a toolkit's tools.
type ToolInfo struct {
	Name        string    `json:"name"`
	Description string    `json:"description"`
	ReadOnly    bool      `json:"readOnly" doc:"It runs without asking."`
	Risk        chat.Risk `json:"risk" enum:"read,write,destructive"`
	Claimed     bool      `json:"claimed,omitempty" doc:"Its server or its method says that it is read-only."`
}

// Tools lists a saved toolkit's tools; there are none if it lists them only to
// someone who is signed in. With check, it also contacts an API or a database.
func (c *Service) Tools(ctx context.Context, actor access.Actor, id string, check bool) ([]ToolInfo, error) {
	t, err := c.findToolkit(ctx, c.store.Queries, id, actor.Use)
	if err != nil {
		return nil, err
	}
	k, err := c.pooledKit(ctx, t, actor.UserID)
	if err != nil {
		return nil, err
	}
	return k.describe(ctx, check)
}

// TestToolkit connects to an endpoint that is not saved yet. With an id, it
// uses what that toolkit has saved.
func (c *Service) TestToolkit(ctx context.Context, actor access.Actor, id string, in Endpoint) ([]ToolInfo, error) {
	old, err := c.editable(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	t, api, err := c.edit(ctx, actor, old, in)
	if err != nil {
		return nil, err
	}
	k, err := c.newKit(ctx, t, actor.UserID)
	if err != nil {
		return nil, err
	}
	k.connection = c.connect(k, func(context.Context, toolkit) ([]openapi.Operation, error) { return api.operations, nil })
	defer c.pool.closing.Go(k.connection.close)
	return k.describe(ctx, true)
}

var nouns = map[string]string{config.KindMCP: "MCP server", config.KindOpenAPI: "service", config.KindSQL: "database"}

func (k kit) describe(ctx context.Context, check bool) (list []ToolInfo, err error) {
	tools, err := k.claimed(ctx)
	if err == nil && check {
		err = k.connection.check(ctx)
	}
	if err != nil && !errors.Is(err, oauth.ErrUnconnected) {
		return nil, fault.Invalid("", "The %s could not be used: %s.", nouns[k.Kind], outbound.Redact(err.Error(), k.hidden()...))
	}
	for _, claim := range tools {
		t := k.judge(claim)
		list = append(list, ToolInfo{t.Name, t.Description, t.ReadOnly, t.Risk(), claim.ReadOnly})
	}
	return list, nil
}
