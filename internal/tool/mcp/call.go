package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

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
			return t.call(ctx, &sdk.CallToolParams{Name: described.Name, Arguments: in.Arguments})
		},
	}
	if hints := described.Annotations; hints != nil && t.server.Trusted {
		converted.ReadOnly, converted.Idempotent = hints.ReadOnlyHint, hints.IdempotentHint
	}
	return converted
}

// call sends a request again only when it is certain that the first one never
// reached a tool, as when the server has restarted and forgotten our session.
func (t *Toolkit) call(ctx context.Context, params *sdk.CallToolParams) (tool.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, t.server.Timeout)
	defer cancel()
	for again := true; ; again = false {
		l, err := t.connected(ctx)
		if err != nil {
			return notSent(err.Error()), nil
		}
		var delivered atomic.Bool
		delivered.Store(t.server.URL == "") // a pipe does not tell
		result, err := l.session.CallTool(context.WithValue(ctx, deliveredKey{}, &delivered), params)
		switch {
		case err == nil:
			return tool.Result{Text: text(result), IsError: result.IsError}, nil
		case errors.Is(ctx.Err(), context.DeadlineExceeded):
			return tool.Result{}, fmt.Errorf("no answer came within %s (%w)", t.server.Timeout, ctx.Err())
		case ctx.Err() != nil:
			return tool.Result{}, ctx.Err()
		case refusedByServer(err):
			return tool.Result{Text: t.server.explain(err, ""), IsError: true}, nil
		}
		status, alone := errors.AsType[statusError](err)
		if alone && delivered.Load() {
			return tool.Result{}, status
		}
		if alone {
			return tool.Result{Text: "The tool was not run: " + status.Error(), IsError: true}, nil
		}
		if _, answered := errors.AsType[*jsonrpc.Error](err); !answered || !delivered.Load() {
			l.drop()
		}
		if delivered.Load() {
			return tool.Result{}, fmt.Errorf("the connection was lost (%s)", t.server.explain(err, ""))
		}
		if !again {
			return notSent(t.server.explain(err, "")), nil
		}
	}
}

func notSent(cause string) tool.Result {
	return tool.Result{Text: "The tool was not run, because its server could not be reached: " + cause, IsError: true}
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

// text gives a result as a model reads it, naming whatever is not text.
func text(result *sdk.CallToolResult) string {
	var texts []string
	binary := func(mediaType string, data []byte) {
		texts = append(texts, fmt.Sprintf("[%s, %d bytes, which cannot be shown]", mediaType, len(data)))
	}
	for _, content := range result.Content {
		switch c := content.(type) {
		case *sdk.TextContent:
			texts = append(texts, c.Text)
		case *sdk.ImageContent:
			binary(c.MIMEType, c.Data)
		case *sdk.AudioContent:
			binary(c.MIMEType, c.Data)
		case *sdk.ResourceLink:
			texts = append(texts, fmt.Sprintf("[%s](%s)", c.Name, c.URI))
		case *sdk.EmbeddedResource:
			if r := c.Resource; r != nil && r.Blob != nil {
				binary(r.MIMEType, r.Blob)
			} else if r != nil {
				texts = append(texts, r.Text)
			}
		}
	}
	if len(texts) == 0 && result.StructuredContent != nil {
		data, _ := json.Marshal(result.StructuredContent) // it was decoded from JSON
		return string(data)
	}
	return strings.Join(texts, "\n")
}
