package openaichat

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

const maxCallID = 40 // OpenAI's limit

var (
	mistralCallID = regexp.MustCompile(`^[A-Za-z0-9]{9}$`)
	includeUsage  = json.RawMessage(`{"include_usage":true}`)
	foreignCall   = json.RawMessage(`{"google":{"thought_signature":"` + wire.SkipSignature + `"}}`)
)

type request struct {
	Model               string            `json:"model"`
	Messages            []message         `json:"messages"`
	Tools               []tool            `json:"tools,omitempty"`
	Stream              bool              `json:"stream"`
	StreamOptions       json.RawMessage   `json:"stream_options,omitempty"`
	MaxTokens           int               `json:"max_tokens,omitempty"`
	MaxCompletionTokens int               `json:"max_completion_tokens,omitempty"`
	Temperature         *float64          `json:"temperature,omitempty"`
	ReasoningEffort     string            `json:"reasoning_effort,omitempty"`
	Reasoning           map[string]string `json:"reasoning,omitempty"`
}

type message struct {
	Role             string          `json:"role"`
	Content          any             `json:"content"` // a string, or a list of parts
	ReasoningContent *string         `json:"reasoning_content,omitempty"`
	ReasoningDetails json.RawMessage `json:"reasoning_details,omitempty"`
	ToolCalls        []toolCall      `json:"tool_calls,omitempty"`
	ToolCallID       string          `json:"tool_call_id,omitempty"`
}

type toolCall struct {
	ID           string          `json:"id"`
	Type         string          `json:"type"`
	Function     function        `json:"function"`
	ExtraContent json.RawMessage `json:"extra_content,omitempty"`
}

type tool struct {
	Type     string   `json:"type"`
	Function function `json:"function"`
}

type function struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Parameters  json.RawMessage `json:"parameters,omitempty"`
	Arguments   string          `json:"arguments,omitempty"`
}

func newRequest(req llm.Request, dialect Dialect, quirks wire.Quirk) *request {
	r := &request{Model: req.Model.ID, Messages: messages(req, quirks), Stream: true, Temperature: req.Temperature}
	for _, t := range req.Tools {
		r.Tools = append(r.Tools, tool{"function", function{Name: t.Name, Description: t.Description, Parameters: t.Schema}})
	}
	if !quirks.Has(wire.NoStreamOptions) {
		r.StreamOptions = includeUsage
	}
	if quirks.Has(wire.MaxCompletionTokens) {
		r.MaxCompletionTokens = req.MaxOutput
	} else {
		r.MaxTokens = req.MaxOutput
	}
	if dialect != OpenRouter {
		r.ReasoningEffort = req.Effort
		return r
	}
	if req.Effort != "" {
		r.Reasoning = map[string]string{"effort": req.Effort}
	}
	if strings.HasPrefix(req.Model.ID, "anthropic/") { // Claude caches only up to a marker
		markForCache(&r.Messages[0])
		markForCache(&r.Messages[len(r.Messages)-1])
	}
	return r
}

func markForCache(m *message) {
	if text, ok := m.Content.(string); ok {
		m.Content = []map[string]any{{"type": "text", "text": text, "cache_control": map[string]string{"type": "ephemeral"}}}
	}
}

func messages(req llm.Request, quirks wire.Quirk) []message {
	out := make([]message, 0, len(req.Messages)+1)
	if req.System != "" {
		out = append(out, message{Role: "system", Content: req.System})
	}
	ids := wire.CallIDs{}
	for i, m := range req.Messages {
		if m.Role == chat.Assistant {
			out = appendStep(out, m, ids, quirks)
			continue
		}
		if quirks.Has(wire.Mistral) && i > 0 && wire.HasCalls(req.Messages[i-1]) {
			out = append(out, message{Role: "assistant", Content: "(Interrupted.)"})
		}
		out = append(out, message{Role: "user", Content: userContent(m)})
	}
	return out
}

// userContent is a plain string where it can be, which is all that some servers take.
func userContent(m llm.Message) any {
	if !wire.HasImages(m) {
		return wire.Join(m, chat.TextPart)
	}
	var parts []map[string]any
	for _, p := range m.Parts {
		if p.Image != nil {
			parts = append(parts, map[string]any{"type": "image_url", "image_url": map[string]string{"url": p.Image.DataURL()}})
		} else {
			parts = append(parts, map[string]any{"type": "text", "text": p.Text})
		}
	}
	return parts
}

// appendStep adds an assistant message and the results of its calls.
func appendStep(out []message, m llm.Message, ids wire.CallIDs, quirks wire.Quirk) []message {
	step := message{Role: "assistant"}
	if text := wire.Join(m, chat.TextPart); text != "" {
		step.Content = text
	}
	if quirks.Has(wire.EchoReasoning) {
		step.ReasoningContent = new(wire.Join(m, chat.ReasoningPart))
	}
	own := slices.ContainsFunc(m.Parts, wire.HasOpaque) // its opaque values may name its call ids
	var results []message
	for _, p := range m.Parts {
		if p.Type == chat.ReasoningPart && wire.HasOpaque(p) {
			step.ReasoningDetails = p.Opaque
		}
		if p.Type != chat.CallPart {
			continue
		}
		fits := own || len(p.Call.ID) <= maxCallID
		if quirks.Has(wire.Mistral) {
			fits = mistralCallID.MatchString(p.Call.ID)
		}
		call := toolCall{ids.Map(p.Call.ID, fits), "function", function{Name: p.Call.Name, Arguments: p.Text}, p.Opaque}
		if quirks.Has(wire.SignedCalls) && !own && len(results) == 0 {
			call.ExtraContent = foreignCall
		}
		step.ToolCalls = append(step.ToolCalls, call)
		results = append(results, message{Role: "tool", ToolCallID: call.ID, Content: wire.ResultText(p.Call)})
	}
	return append(append(out, step), results...)
}
