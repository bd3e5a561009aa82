package ollama

import (
	"encoding/json"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

// denseToken is the size in bytes of a token of code or of Chinese, where English has four.
const denseToken = 3

type request struct {
	Model    string    `json:"model"`
	Messages []message `json:"messages"`
	Tools    []tool    `json:"tools,omitempty"`
	Think    string    `json:"think,omitempty"` // left out, a model thinks if it can
	Options  options   `json:"options"`
	// Both are always false. Left out, the first drops old messages before the
	// answer and the second drops them during it.
	Truncate bool `json:"truncate"`
	Shift    bool `json:"shift"`
}

type options struct {
	Window      int      `json:"num_ctx,omitempty"`
	MaxOutput   int      `json:"num_predict,omitempty"`
	Temperature *float64 `json:"temperature,omitempty"`
}

type message struct {
	Role       string   `json:"role"`
	Content    string   `json:"content"`
	Thinking   string   `json:"thinking,omitempty"`
	Images     [][]byte `json:"images,omitempty"`
	ToolCalls  []tool   `json:"tool_calls,omitempty"`
	ToolName   string   `json:"tool_name,omitempty"`
	ToolCallID string   `json:"tool_call_id,omitempty"`
}

// tool is a tool on offer, or a call to one.
type tool struct {
	ID       string   `json:"id,omitempty"`
	Type     string   `json:"type,omitempty"`
	Function function `json:"function"`
}

type function struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Parameters  json.RawMessage `json:"parameters,omitempty"`
	Arguments   json.RawMessage `json:"arguments,omitempty"`
}

func newRequest(req llm.Request) request {
	r := request{Model: req.Model.ID, Think: req.Effort, Options: options{req.Model.ContextWindow, req.MaxOutput, req.Temperature}}
	if req.System != "" {
		r.Messages = append(r.Messages, message{Role: "system", Content: req.System})
	}
	ids := wire.CallIDs{}
	for _, m := range req.Messages {
		step := message{Role: string(m.Role), Content: wire.Join(m, chat.TextPart), Thinking: wire.Join(m, chat.ReasoningPart)}
		var results []message
		for _, p := range m.Parts {
			if p.Image != nil {
				step.Images = append(step.Images, p.Image.Data)
			}
			if p.Type == chat.CallPart {
				id := ids.Map(p.Call.ID, true)
				step.ToolCalls = append(step.ToolCalls, tool{ID: id, Function: function{Name: p.Call.Name, Arguments: json.RawMessage(p.Text)}})
				results = append(results, message{Role: "tool", ToolName: p.Call.Name, ToolCallID: id, Content: wire.ResultText(p.Call)})
			}
		}
		r.Messages = append(append(r.Messages, step), results...)
	}
	for _, t := range req.Tools {
		r.Tools = append(r.Tools, tool{Type: "function", Function: function{Name: t.Name, Description: t.Description, Parameters: t.Schema}})
	}
	return r
}

// mayOverflow reports whether the request would exceed its window if its tokens were dense.
func (r request) mayOverflow() bool {
	size := 0
	for _, t := range r.Tools {
		size += len(t.Function.Description) + len(t.Function.Parameters)
	}
	for _, m := range r.Messages {
		size += len(m.Content) + len(m.Thinking)
		for _, call := range m.ToolCalls {
			size += len(call.Function.Arguments)
		}
	}
	return r.Options.Window > 0 && size/denseToken > r.Options.Window
}
