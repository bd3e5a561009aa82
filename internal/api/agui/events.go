package agui

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/chat"
)

// AGUIEvent is any of the protocol's events. The client refuses null, so
// whatever is unset is left out.
type AGUIEvent struct {
	Type            string          `json:"type"`
	ThreadID        string          `json:"threadId,omitempty"`
	RunID           string          `json:"runId,omitempty"`
	ProtocolVersion string          `json:"protocolVersion,omitempty"`
	MessageID       string          `json:"messageId,omitempty"`
	Role            string          `json:"role,omitempty"`
	Delta           string          `json:"delta,omitempty"`
	ToolCallID      string          `json:"toolCallId,omitempty"`
	ToolCallName    string          `json:"toolCallName,omitempty"`
	ParentMessageID string          `json:"parentMessageId,omitempty"`
	Content         any             `json:"content,omitempty"`
	Name            string          `json:"name,omitempty"`
	ActivityType    string          `json:"activityType,omitempty"`
	Value           any             `json:"value,omitempty"`
	Message         string          `json:"message,omitempty"`
	Code            string          `json:"code,omitempty"`
	Messages        []outputMessage `json:"messages,omitzero"`
	Outcome         *outcome        `json:"outcome,omitempty"`
	Usage           []tokenUsage    `json:"usage,omitempty"`
}

type outcome struct {
	Type       string      `json:"type"`
	Pending    []string    `json:"pendingToolCallIds,omitempty"`
	Interrupts []interrupt `json:"interrupts,omitempty"`
}

type interrupt struct {
	ID             string `json:"id"`
	Reason         string `json:"reason"`
	ToolCallID     string `json:"toolCallId"`
	Message        string `json:"message"`
	ResponseSchema any    `json:"responseSchema"`
	ExpiresAt      string `json:"expiresAt,omitempty"`
}

type object = map[string]any

// interruptFor words a call's pause. Every payload has approved, which is false to decline.
func interruptFor(c *chat.Call) interrupt {
	p, text := c.Pause, object{"type": "string"}
	fields := object{"approved": object{"type": "boolean"}, "reason": text}
	i := interrupt{p.ID, "input_required", c.ID, p.Message, object{"type": "object", "required": []string{"approved"}, "properties": fields}, ""}
	switch p.Kind {
	case chat.Approval:
		i.Reason, i.Message = "tool_call", strings.TrimSpace(fmt.Sprintf("Allow %s from %s to run? %s", c.Tool, c.Toolkit, p.Message))
		if fields["editedArgs"] = (object{"type": "object"}); p.RestOfTurn {
			fields["restOfTurn"] = object{"type": "boolean"}
		}
		if p.Repeat {
			i.Message += " An earlier call was cut short, and may have had its effect already."
		}
	case chat.Question:
		fields["text"] = object{"type": "string", "examples": append([]string{}, p.Options...)}
	case chat.PlanReview:
		i.Reason, i.Message = "confirmation", strings.Join(append([]string{p.Message}, p.Options...), "\n- ")
	case chat.Connection:
		i.Message = fmt.Sprintf("Connect your account to %s, in Parley's settings under Integrations.", c.Toolkit)
	default:
		i.Message = strings.TrimSpace(cmp.Or(p.Message, "Fill in the form.") + " " + p.URL)
	}
	if p.Schema != nil && p.Kind != chat.Approval {
		fields["values"] = p.Schema
	}
	if p.ExpiresAt != 0 {
		i.ExpiresAt = time.UnixMilli(p.ExpiresAt).UTC().Format(time.RFC3339)
	}
	return i
}

// waitingFor is the outcome of a run that waits.
func waitingFor(parts []chat.Part) *outcome {
	var pending []string
	var interrupts []interrupt
	for _, p := range parts {
		switch c := p.Call; {
		case c == nil || c.Pause == nil:
		case c.Pause.Kind == chat.FrontendTool:
			pending = append(pending, c.ID)
		default:
			interrupts = append(interrupts, interruptFor(c))
		}
	}
	if len(interrupts) > 0 {
		return &outcome{Type: "interrupt", Interrupts: interrupts}
	}
	return &outcome{Type: "success", Pending: pending}
}

type tokenUsage struct {
	Provider   string `json:"provider"`
	Model      string `json:"model"`
	Input      int    `json:"inputTokens"`
	Output     int    `json:"outputTokens"`
	Total      int    `json:"totalTokens"`
	Reasoning  int    `json:"reasoningTokens"`
	Cached     int    `json:"cachedInputTokens"`
	CacheWrite int    `json:"cacheWriteInputTokens"`
}

// addUsage counts a step, in the entry for its model.
func addUsage(list []tokenUsage, step *chat.Step) []tokenUsage {
	provider, model, _ := strings.Cut(step.Model, "/")
	if n := len(list); n == 0 || list[n-1].Provider != provider || list[n-1].Model != model {
		list = append(list, tokenUsage{Provider: provider, Model: model})
	}
	sum, u := &list[len(list)-1], step.Usage
	sum.Input, sum.Output, sum.Total = sum.Input+u.Input, sum.Output+u.Output, sum.Total+u.Input+u.Output
	sum.Reasoning, sum.Cached, sum.CacheWrite = sum.Reasoning+u.Reasoning, sum.Cached+u.CachedInput, sum.CacheWrite+u.CacheWrite
	return list
}

type outputMessage struct {
	ID         string     `json:"id"`
	Role       string     `json:"role"`
	Content    string     `json:"content"`
	ToolCalls  []toolCall `json:"toolCalls,omitempty"`
	ToolCallID string     `json:"toolCallId,omitempty"`
}

type toolCall struct {
	ID       string   `json:"id"`
	Type     string   `json:"type"`
	Function function `json:"function"`
}

type function struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// history gives finished messages as the client would hold them had it seen them stream.
func history(messages []chat.Message) []outputMessage {
	out := []outputMessage{}
	for _, m := range messages {
		if m.Role == chat.User {
			out = append(out, outputMessage{ID: cmp.Or(m.ClientID, m.ID), Role: "user", Content: m.Text()})
			continue
		}
		at := map[string]int{} // where each attempt's message is in out
		for i, p := range m.Parts {
			if p.Type == chat.ReasoningPart && p.Text != "" {
				out = append(out, outputMessage{ID: partID(m, i), Role: "reasoning", Content: p.Text})
			}
			if p.Type != chat.TextPart && (p.Call == nil || p.Abandoned) {
				continue
			}
			id := attemptID(m, p)
			if _, ok := at[id]; !ok {
				at[id], out = len(out), append(out, outputMessage{ID: id, Role: "assistant"})
			}
			if p.Call == nil {
				out[at[id]].Content += p.Text
				continue
			}
			out[at[id]].ToolCalls = append(out[at[id]].ToolCalls, toolCall{p.Call.ID, "function", function{p.Call.Name, p.Text}})
			out = append(out, outputMessage{ID: partID(m, i), Role: "tool", ToolCallID: p.Call.ID, Content: p.Call.Result})
		}
	}
	return out
}

// attemptID is the id of the assistant message that a part belongs to. The
// protocol has one for each model call, and the first takes the answer's own id.
func attemptID(m chat.Message, p chat.Part) string {
	for _, first := range m.Parts {
		if first.Step != 0 {
			if first.Step == p.Step && first.Attempt == p.Attempt {
				return m.ID
			}
			break
		}
	}
	return fmt.Sprintf("%s:%d.%d", m.ID, p.Step, p.Attempt)
}

// partID is the id of the message that reasoning, or a tool's result, makes.
func partID(m chat.Message, index int) string { return fmt.Sprintf("%s:%d", m.ID, index) }
