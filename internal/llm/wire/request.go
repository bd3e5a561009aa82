package wire

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
)

// tidy gives a copy of the request in a shape that every provider takes:
// nothing empty, a person's turn first, roles alternating but for tool results,
// and something at the end for the model to answer.
func tidy(req llm.Request, quirks Quirk) llm.Request {
	messages := make([]llm.Message, 0, len(req.Messages))
	for _, m := range req.Messages {
		m.Parts = tidyParts(m.Parts, quirks.Has(NoOpaque))
		if len(m.Parts) == 0 {
			continue
		}
		if len(messages) == 0 && m.Role != chat.User {
			messages = append(messages, userTurn("(The conversation starts here.)"))
		}
		if last := len(messages) - 1; last >= 0 && messages[last].Role == m.Role && !HasCalls(messages[last]) {
			messages[last].Parts = append(messages[last].Parts, m.Parts...)
			continue
		}
		messages = append(messages, m)
	}
	if last := len(messages) - 1; last < 0 || messages[last].Role != chat.User && !HasCalls(messages[last]) {
		messages = append(messages, userTurn("Continue."))
	}
	req.Messages = messages

	req.Tools = slices.Clone(req.Tools)
	for i, tool := range req.Tools {
		req.Tools[i].Schema = objectSchema(tool.Schema)
	}
	if blank(req.System) {
		req.System = ""
	}
	if quirks.Has(NoTemperature) || RefusesTemperature(req.Model.ID) {
		req.Temperature = nil
	}
	if quirks.Has(NoEffort) || !req.Model.Reasoning {
		req.Effort = ""
	}
	return req
}

// tidyParts gives nothing for a message that neither says nor does anything.
func tidyParts(parts []llm.Part, dropOpaque bool) []llm.Part {
	kept := make([]llm.Part, 0, len(parts))
	substance := false
	for _, p := range parts {
		if dropOpaque {
			p.Opaque = nil
		}
		if p.Type == chat.CallPart {
			if blank(p.Text) {
				p.Text = "{}"
			}
			if blank(p.Call.Result) {
				p.Call.Result = "(no output)"
			}
		}
		if p.Image != nil {
			kept, substance = append(kept, p), true
		} else if p.Type != chat.FilePart && (!blank(p.Text) || len(p.Opaque) > 0) {
			kept = append(kept, p)
			substance = substance || p.Type != chat.ReasoningPart && !blank(p.Text)
		}
	}
	if !substance {
		return nil
	}
	return kept
}

func userTurn(text string) llm.Message {
	return llm.Message{Role: chat.User, Parts: []llm.Part{{Type: chat.TextPart, Text: text}}}
}

// objectSchema adds the two keys that providers insist on and tools without arguments leave out.
func objectSchema(schema json.RawMessage) json.RawMessage {
	for _, key := range [...][2]string{{"type", `"object"`}, {"properties", `{}`}} {
		if !gjson.GetBytes(schema, key[0]).Exists() {
			if added, err := sjson.SetRawBytes(schema, key[0], []byte(key[1])); err == nil {
				schema = added
			}
		}
	}
	return schema
}

// HasCalls reports whether tool results follow the message.
func HasCalls(m llm.Message) bool {
	return slices.ContainsFunc(m.Parts, func(p llm.Part) bool { return p.Type == chat.CallPart })
}

// HasImages reports whether the message holds a picture.
func HasImages(m llm.Message) bool {
	return slices.ContainsFunc(m.Parts, func(p llm.Part) bool { return p.Image != nil })
}

// Join gives a message's text or its reasoning as one string.
func Join(m llm.Message, typ chat.PartType) string {
	texts := make([]string, 0, 4)
	for _, p := range m.Parts {
		if p.Type == typ && p.Text != "" {
			texts = append(texts, p.Text)
		}
	}
	return strings.Join(texts, "\n\n")
}

// ResultText gives a call's result for a wire that has no flag for a failure.
func ResultText(call llm.Call) string {
	if call.IsError && !strings.HasPrefix(call.Result, "Error") {
		return "Error: " + call.Result
	}
	return call.Result
}

// Pack makes an opaque value of an adapter's struct of strings. The zero struct gives none.
func Pack[T comparable](value T) []byte {
	if value == *new(T) {
		return nil
	}
	data, _ := json.Marshal(value) // strings cannot fail
	return data
}

// Unpack reverses Pack. What it cannot read counts as absent, as it is for foreign history.
func Unpack[T comparable](opaque []byte) (value T) {
	if len(opaque) == 0 || json.Unmarshal(opaque, &value) != nil {
		return *new(T)
	}
	return value
}

// SkipSignature is what Gemini takes in place of a signature on a call that another model made.
const SkipSignature = "skip_thought_signature_validator"

var plainID = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// IsPlainID reports whether a call id suits both Anthropic and OpenAI's Responses.
func IsPlainID(id string) bool { return plainID.MatchString(id) }

// CallIDs maps the call ids of one request, which may come from any provider,
// to ids that this wire accepts. An id depends only on the calls before it, so
// a growing history keeps its prefix.
type CallIDs map[string]bool

// Map keeps an id that fits the wire and is new to the request. Any other
// becomes nine letters and digits, which even Mistral takes.
func (seen CallIDs) Map(id string, fits bool) string {
	for !fits || id == "" || seen[id] {
		sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", len(seen), id))
		id, fits = hex.EncodeToString(sum[:])[:9], true
	}
	seen[id] = true
	return id
}
