package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/oauth"
	"github.com/parley-chat/parley/internal/tool"
)

func (t *Toolkit) convert(described *sdk.Tool) tool.Tool {
	schema, ok := described.InputSchema.(map[string]any)
	if !ok {
		schema = map[string]any{}
	}
	// Providers refuse a whole request over one schema that lacks these.
	schema = maps.Clone(schema)
	if schema["type"] = "object"; schema["properties"] == nil {
		schema["properties"] = map[string]any{}
	}
	raw, _ := json.Marshal(schema) // it was decoded from JSON
	converted := tool.Tool{
		Name: described.Name, Description: described.Description, Schema: raw,
		Call: func(ctx context.Context, in tool.Input) (tool.Result, error) {
			return t.converse(ctx, described.Name, in)
		},
	}
	hints := cmp.Or(described.Annotations, &sdk.ToolAnnotations{})
	converted.ReadOnly, converted.Idempotent = hints.ReadOnlyHint, hints.IdempotentHint
	converted.Destructive = !hints.ReadOnlyHint && (hints.DestructiveHint == nil || *hints.DestructiveHint)
	return converted
}

// call sends a request again only when it is certain that the first one never
// reached a tool, as when the server has restarted and forgotten our session.
// If the server wants more input, it gives that in place of a result.
func (t *Toolkit) call(ctx context.Context, in tool.Input, params *sdk.CallToolParams) (tool.Result, *round, error) {
	c := newCaller(ctx, in.Hold, t.server.Timeout)
	defer c.end()
	for again := true; ; again = false {
		l, err := t.connected(c.ctx)
		if err != nil {
			return notSent(err), nil, nil
		}
		c.delivered.Store(t.server.URL == "") // a pipe does not tell
		result, err := l.send(c, params)
		if next := roundOf(result, err); next != nil {
			return tool.Result{}, next, nil
		}
		if err == nil {
			return t.result(ctx, in, params.Name, result, c.unasked.Load()), nil, nil
		}
		failure, unsent, err := t.failed(c, l, err)
		if !unsent || !again {
			return failure, nil, err
		}
	}
}

// failed tells a known failure from an unknown outcome. unsent says that a new connection may do better.
func (t *Toolkit) failed(c *caller, l *link, err error) (_ tool.Result, unsent bool, _ error) {
	delivered := c.delivered.Load()
	switch {
	case c.ctx.Err() != nil:
		return tool.Result{}, false, context.Cause(c.ctx)
	case errors.Is(err, oauth.ErrUnconnected) && !delivered:
		return notSent(err), false, nil
	case refusedByServer(err):
		return tool.Failed("%s", t.server.explain(err, "")), false, nil
	}
	if status, alone := errors.AsType[statusError](err); alone && delivered {
		return tool.Result{}, false, status
	} else if alone {
		return tool.Failed("The tool was not run: %v", status), false, nil
	}
	if _, answered := errors.AsType[*jsonrpc.Error](err); !answered || !delivered {
		l.drop()
	}
	if delivered {
		return tool.Result{}, false, fmt.Errorf("the connection was lost (%s)", t.server.explain(err, ""))
	}
	return notSent(errors.New(t.server.explain(err, ""))), true, nil
}

func notSent(cause error) tool.Result {
	if errors.Is(cause, oauth.ErrUnconnected) {
		return tool.Result{Pause: &chat.Pause{Kind: chat.Connection}}
	}
	return tool.Failed("The tool was not run, because its server could not be reached: %v", cause)
}

// refusedByServer reports whether err is the server's own answer. The SDKs have
// codes for a timeout, and for a transport that broke or is closing.
func refusedByServer(err error) bool {
	e, ok := errors.AsType[*jsonrpc.Error](err)
	if !ok || e.Code == -32001 || e.Code >= -32005 && e.Code <= -32003 {
		return false
	}
	// Most servers give -32000 for their own errors, but it also stands for these.
	words := strings.ToLower(e.Message)
	return e.Code != -32000 || !strings.Contains(words, "connection closed") && !strings.Contains(words, "session")
}
