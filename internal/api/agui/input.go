// Package agui speaks AG-UI 1.0: it reads a run's input, and encodes a
// conversation's events as the protocol's.
package agui

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"mime"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/tool"
)

const maxFrontendTools = 128

// RunAgentInput is the protocol's request, as far as Parley reads it.
type RunAgentInput struct {
	_              struct{}        `additionalProperties:"true"`
	ThreadID       string          `json:"threadId" doc:"A UUID is the conversation's id. Any other text stands for one, for this user."`
	RunID          string          `json:"runId,omitempty"`
	Messages       []InputMessage  `json:"messages,omitempty" doc:"Only what follows the last assistant message is read."`
	Tools          []InputTool     `json:"tools,omitempty"`
	Context        []InputContext  `json:"context,omitempty"`
	Resume         []Resume        `json:"resume,omitempty"`
	ForwardedProps json.RawMessage `json:"forwardedProps,omitempty" doc:"May hold model, as provider/model, and timeZone."`
}

// InputMessage is a message as the client holds it.
type InputMessage struct {
	_          struct{}        `additionalProperties:"true"`
	ID         string          `json:"id"`
	Role       string          `json:"role"`
	Content    json.RawMessage `json:"content,omitempty" doc:"Text, or a list of parts."`
	ToolCallID string          `json:"toolCallId,omitempty"`
	Error      string          `json:"error,omitempty"`
}

// InputTool is a tool that the client runs.
type InputTool struct {
	_ struct{} `additionalProperties:"true"`
	run.FrontendTool
}

// InputContext is something that the client wants the model to know.
type InputContext struct {
	Description string `json:"description"`
	Value       string `json:"value"`
}

// Resume answers an interrupt.
type Resume struct {
	InterruptID string          `json:"interruptId"`
	Status      string          `json:"status" enum:"resolved,cancelled"`
	Payload     json.RawMessage `json:"payload,omitempty" doc:"As the interrupt's responseSchema says."`
}

// Turn is what is new in a request.
type Turn struct {
	Post      conversation.Post      // without its conversation and agent; it may have no texts
	Results   map[string]chat.Answer // of frontend tools, by the call's id
	Approvals map[string]chat.Answer // by the pause's id
}

// Read checks a request and takes from it what is new.
func (in *RunAgentInput) Read() (Turn, error) {
	t := Turn{Results: map[string]chat.Answer{}, Approvals: map[string]chat.Answer{}}
	if in.ThreadID == "" {
		return t, fault.Invalid("threadId", "threadId is required.")
	}
	if err := errors.Join(t.readMessages(in.Messages), t.readResume(in.Resume), t.readTools(in.Tools)); err != nil {
		return t, err
	}
	if len(t.Post.Texts)+len(t.Results)+len(t.Approvals) == 0 {
		return t, fault.Invalid("messages", "There is nothing to answer. End messages with a user's message or a tool's result, or send resume.")
	}
	var known []string
	for _, c := range in.Context {
		known = append(known, c.Description+": "+c.Value)
	}
	var props struct{ Model, TimeZone string }
	_ = json.Unmarshal(in.ForwardedProps, &props) // the protocol allows any value
	t.Post.Context, t.Post.Model, t.Post.TimeZone = strings.Join(known, "\n"), props.Model, props.TimeZone
	return t, nil
}

func (t *Turn) readMessages(messages []InputMessage) error {
	start := len(messages)
	for start > 0 && messages[start-1].Role != "assistant" {
		start--
	}
	// A result may sit before text that the same step went on to write.
	for i, m := range messages {
		if m.Role != "tool" && (m.Role != "user" || i < start) {
			continue
		}
		text, files, err := contentOf(m.Content)
		switch {
		case err != nil && i >= start:
			return err
		case m.Role == "user":
			t.Post.Texts = append(t.Post.Texts, conversation.Text{ClientID: m.ID, Text: text, Enclosed: files})
		case err == nil:
			t.Results[m.ToolCallID] = chat.Answer{Approved: m.Error == "", Text: strings.TrimSpace(text + "\n" + m.Error)}
		}
	}
	return nil
}

// contentPart is text, or a file that is given in full.
type contentPart struct {
	Type, Text string
	Source     struct{ Type, Value, MimeType string }
	Metadata   struct{ Filename string }
}

func contentOf(content json.RawMessage) (text string, files []conversation.Enclosed, err error) {
	if len(content) == 0 || json.Unmarshal(content, &text) == nil {
		return text, nil, nil
	}
	var parts []contentPart
	if json.Unmarshal(content, &parts) != nil {
		return "", nil, fault.Invalid("messages", "A message's content must be text, or a list of parts.")
	}
	var texts []string
	for _, p := range parts {
		if p.Type == "text" {
			texts = append(texts, p.Text)
			continue
		}
		data, err := base64.StdEncoding.DecodeString(p.Source.Value)
		if err != nil || p.Source.Type != "data" {
			return "", nil, fault.Invalid("messages", `A part of type %q must have a source of type "data", in base64.`, p.Type)
		}
		name := p.Type
		if known, _ := mime.ExtensionsByType(p.Source.MimeType); len(known) > 0 {
			_, usual, _ := strings.Cut(p.Source.MimeType, "/")
			name += known[max(0, slices.Index(known, "."+usual))]
		}
		files = append(files, conversation.Enclosed{Name: cmp.Or(p.Metadata.Filename, name), MediaType: p.Source.MimeType, Data: data})
	}
	return strings.Join(texts, "\n\n"), files, nil
}

func (t *Turn) readResume(entries []Resume) error {
	for _, r := range entries {
		var payload struct {
			Approved           *bool
			Reason, Text       string
			EditedArgs, Values json.RawMessage
			RestOfTurn         bool
		}
		switch {
		case r.Status == "cancelled":
			t.Approvals[r.InterruptID] = chat.Answer{}
		case r.Status != "resolved" || json.Unmarshal(r.Payload, &payload) != nil || payload.Approved == nil:
			return fault.Invalid("resume", `An interrupt is cancelled, or resolved with a payload that fits its responseSchema, such as {"approved": true}.`)
		default:
			answer := chat.Answer{Text: cmp.Or(payload.Text, payload.Reason), Values: payload.Values, RestOfTurn: payload.RestOfTurn}
			if answer.Approved = *payload.Approved; payload.EditedArgs != nil {
				answer.Values = payload.EditedArgs
			}
			t.Approvals[r.InterruptID] = answer
		}
	}
	return nil
}

func (t *Turn) readTools(tools []InputTool) error {
	if len(tools) > maxFrontendTools {
		return fault.Invalid("tools", "At most %d tools can be sent.", maxFrontendTools)
	}
	for _, described := range tools {
		if tool.Accepted(described.Name) != described.Name {
			return fault.Invalid("tools", "The tool name %q must be up to 64 letters, digits, dashes and underscores, and start with a letter.", described.Name)
		}
		t.Post.Tools = append(t.Post.Tools, described.FrontendTool)
	}
	return nil
}
