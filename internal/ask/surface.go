package ask

import (
	"context"
	_ "embed"
	"encoding/json"
	"strings"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/tool"
)

// basicCatalog is an identifier. Nothing fetches it.
const basicCatalog = "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"

//go:embed surface.md
var surfaceGuide string

// Forms lets an agent show A2UI surfaces.
var Forms = agent.Builtin{
	ID: "forms", Name: "Forms", Description: "Shows choices and forms to fill in.",
	Tools: tool.List{{
		Name: "render_a2ui", Own: true, ReadOnly: true, Description: surfaceGuide,
		Schema: json.RawMessage(`{"type":"object","properties":{"components":{"type":"array","items":{"type":"object",` +
			`"properties":{"id":{"type":"string"},"component":{"type":"string"}},"additionalProperties":true}},` +
			`"data":{"type":"object","additionalProperties":true}},"required":["components"]}`),
		Call: tool.Typed(render),
	}},
}

type object = map[string]any

type surface struct {
	Components []object
	Data       object
}

func render(_ context.Context, in tool.Input, s surface) (tool.Result, error) {
	if a := in.Answer; a != nil && a.Approved {
		return tool.Result{Text: "The user submitted: " + string(a.Values)}, nil
	} else if a != nil {
		return tool.Result{Text: strings.TrimSpace("The user cancelled. " + a.Text)}, nil
	}
	events, err := s.check()
	if err != nil {
		return tool.Failed("The surface was not shown: %v.", err), nil
	}
	id := chat.NewID()
	messages := []object{
		{"version": "v0.9", "createSurface": object{"surfaceId": id, "catalogId": basicCatalog, "sendDataModel": true}},
		{"version": "v0.9", "updateComponents": object{"surfaceId": id, "components": s.Components}},
	}
	if s.Data != nil {
		messages = append(messages, object{"version": "v0.9", "updateDataModel": object{"surfaceId": id, "path": "/", "value": s.Data}})
	}
	result := tool.Result{Text: "The user sees it."}
	if result.Surface, err = json.Marshal(messages); err != nil || len(events) == 0 {
		return result, err
	}
	result.Pause = &chat.Pause{Kind: chat.Surface}
	result.Pause.Schema, err = json.Marshal(object{"type": "object", "required": []string{"action"}, "properties": object{
		"action": object{"enum": events}, "context": object{"type": "object"}, "data": object{},
	}})
	return result, err
}
