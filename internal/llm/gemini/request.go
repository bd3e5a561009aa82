package gemini

import (
	"encoding/json"
	"strings"

	"google.golang.org/genai"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

var budgets = map[string]int32{"low": 2048, "medium": 8192, "high": 24576}

type request struct {
	System   *content               `json:"systemInstruction,omitempty"`
	Contents []content              `json:"contents"`
	Tools    []genai.Tool           `json:"tools,omitempty"`
	Config   genai.GenerationConfig `json:"generationConfig"`
}

type content struct {
	Role  string `json:"role,omitempty"`
	Parts []part `json:"parts"`
}

// part differs from the SDK's in keeping an empty text, and arguments as they were written.
type part struct {
	Text      *string                 `json:"text,omitempty"`
	Thought   bool                    `json:"thought,omitempty"`
	Signature string                  `json:"thoughtSignature,omitempty"`
	Inline    *genai.Blob             `json:"inlineData,omitempty"`
	Call      *functionCall           `json:"functionCall,omitempty"`
	Response  *genai.FunctionResponse `json:"functionResponse,omitempty"`
}

type functionCall struct {
	ID   string          `json:"id,omitempty"`
	Name string          `json:"name"`
	Args json.RawMessage `json:"args,omitempty"`
}

// seal is the opaque value of a part. Only ids that Gemini gave go back to it: Vertex has refused others.
type seal struct {
	Signature string `json:"signature,omitempty"`
	CallID    string `json:"callId,omitempty"`
}

func newRequest(req llm.Request, quirks wire.Quirk) request {
	r := request{Config: genai.GenerationConfig{MaxOutputTokens: int32(req.MaxOutput)}}
	if req.System != "" {
		r.System = &content{Parts: []part{{Text: &req.System}}}
	}
	for _, m := range req.Messages {
		r.Contents = append(r.Contents, contents(m, quirks)...)
	}
	if len(req.Tools) > 0 {
		r.Tools = make([]genai.Tool, 1)
	}
	for _, t := range req.Tools {
		// The older "parameters" field takes only a subset of JSON Schema.
		r.Tools[0].FunctionDeclarations = append(r.Tools[0].FunctionDeclarations,
			&genai.FunctionDeclaration{Name: t.Name, Description: t.Description, ParametersJsonSchema: t.Schema})
	}
	if req.Temperature != nil {
		r.Config.Temperature = new(float32(*req.Temperature))
	}
	if req.Model.Reasoning && !quirks.Has(wire.NoThinking) {
		r.Config.ThinkingConfig = thinking(req)
	}
	return r
}

func thinking(req llm.Request) *genai.ThinkingConfig {
	config := &genai.ThinkingConfig{IncludeThoughts: true}
	if !beforeGemini3.MatchString(req.Model.ID) {
		config.ThinkingLevel = genai.ThinkingLevel(strings.ToUpper(req.Effort))
	} else if budget, ok := budgets[req.Effort]; ok {
		config.ThinkingBudget = &budget
	}
	return config
}

// contents gives a message, followed by the results of its calls if it has any.
func contents(m llm.Message, quirks wire.Quirk) []content {
	turn, results := content{Role: genai.RoleUser}, content{Role: genai.RoleUser}
	if m.Role == chat.Assistant {
		turn.Role = genai.RoleModel
	}
	for _, p := range m.Parts {
		sealed := wire.Unpack[seal](p.Opaque)
		switch {
		case p.Type == chat.CallPart:
			if sealed.Signature == "" && len(results.Parts) == 0 && quirks.Has(wire.SignedCalls) {
				sealed.Signature = wire.SkipSignature
			}
			turn.Parts = append(turn.Parts, part{Signature: sealed.Signature, Call: &functionCall{sealed.CallID, p.Call.Name, json.RawMessage(p.Text)}})
			results.Parts = append(results.Parts, part{Response: response(sealed.CallID, p.Call)})
		case p.Image != nil:
			turn.Parts = append(turn.Parts, part{Inline: &genai.Blob{MIMEType: p.Image.MediaType, Data: p.Image.Data}})
		case p.Type == chat.TextPart || sealed.Signature != "":
			turn.Parts = append(turn.Parts, part{Text: &p.Text, Thought: p.Type == chat.ReasoningPart, Signature: sealed.Signature})
		}
	}
	if len(results.Parts) == 0 {
		return []content{turn}
	}
	return []content{turn, results}
}

func response(id string, call llm.Call) *genai.FunctionResponse {
	key := "output"
	if call.IsError {
		key = "error"
	}
	return &genai.FunctionResponse{ID: id, Name: call.Name, Response: map[string]any{key: call.Result}}
}
