package mcp

import (
	"encoding/json"
	"net/url"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley-chat/parley/internal/chat"
)

// pauseOf makes a form of a server's question. It gives nil for one that a user must not be shown.
func pauseOf(q *sdk.ElicitParams) *chat.Pause {
	pause := &chat.Pause{Kind: chat.Form, Message: chat.Clip(q.Message, 4000), URL: q.URL}
	if q.Mode == "url" || q.URL != "" {
		if u, err := url.Parse(q.URL); err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" {
			return nil
		}
		return pause
	}
	if pause.Schema = json.RawMessage(`{"type":"object","properties":{}}`); q.RequestedSchema != nil {
		pause.Schema, _ = json.Marshal(q.RequestedSchema) // it was decoded from JSON
	}
	return pause
}

// replyTo gives an answer as the server takes it, with defaults for the fields that were left out.
func replyTo(q *sdk.ElicitParams, answer chat.Answer) *sdk.ElicitResult {
	if !answer.Approved {
		return &sdk.ElicitResult{Action: "decline"}
	}
	if q.URL != "" {
		return &sdk.ElicitResult{Action: "accept"}
	}
	values := map[string]any{}
	schema, _ := q.RequestedSchema.(map[string]any)
	fields, _ := schema["properties"].(map[string]any)
	for name, field := range fields {
		if described, _ := field.(map[string]any); described["default"] != nil {
			values[name] = described["default"]
		}
	}
	_ = json.Unmarshal(answer.Values, &values) // they fit the schema, or there are none
	return &sdk.ElicitResult{Action: "accept", Content: values}
}
