package agent

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash"
	"strings"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/tool"
)

// prompt is a request in the making.
type prompt struct {
	llm.Request
	target   llm.Target
	tokens   int // an estimate of its size
	reserve  int // tokens kept free for the reply
	open     func(chat.Reading) []llm.Part
	wordings []func(chat.Part) string
	callIDs  map[string]bool

	hash   hash.Hash
	hashed int // how many of the messages hash has read
}

// add appends a stored message: a person's as it is, an answer step by step.
func (p *prompt) add(role chat.Role, parts []chat.Part) {
	message := llm.Message{Role: role}
	for _, part := range parts {
		switch {
		case !part.ForModel():
		case part.Reading != nil || part.Type == chat.ContextPart && role == chat.Assistant:
			p.push(message)
			message.Parts = nil
			p.tell(p.context(part)...)
		case part.Done != nil:
			p.push(message)
			message.Parts = nil
		default:
			message.Parts = append(message.Parts, p.convert(part))
		}
	}
	p.push(message)
}

// context words what was put to the model in the course of an answer.
func (p *prompt) context(part chat.Part) []llm.Part {
	if part.Reading != nil {
		return p.open(*part.Reading)
	}
	text := part.Text
	for _, word := range p.wordings {
		text = cmp.Or(text, word(part))
	}
	if text == "" {
		return nil
	}
	return []llm.Part{said(text)}
}

func said(text string) llm.Part { return llm.Part{Type: chat.TextPart, Text: text} }

// tell adds parts on the person's side, to their message if that came last.
func (p *prompt) tell(parts ...llm.Part) {
	if last := len(p.Messages) - 1; last >= p.hashed && p.Messages[last].Role == chat.User {
		p.Messages[last].Parts = append(p.Messages[last].Parts, parts...)
	} else {
		p.push(llm.Message{Role: chat.User, Parts: parts})
	}
}

func (p *prompt) push(m llm.Message) {
	if len(m.Parts) > 0 {
		p.Messages = append(p.Messages, m)
	}
}

func (p *prompt) convert(part chat.Part) llm.Part {
	out := llm.Part{Type: part.Type, Text: part.Text}
	if o := part.Opaque; o != nil && o.Model == p.target.Ref && o.Prefix == p.digest() {
		out.Opaque = o.Data
	}
	switch part.Type {
	case chat.ContextPart:
		out.Type = chat.TextPart
	case chat.SystemPart:
		out.Type, out.Text = chat.TextPart, "<instructions>\n"+part.Text+"\n</instructions>"
	case chat.FilePart:
		out.Type, out.Text = chat.TextPart, "[Attached: "+part.File.Name+". You cannot see it unless its content follows.]"
	}
	call := part.Call
	if call == nil {
		return out
	}
	p.callIDs[call.ID] = true
	if len(p.Tools) == 0 {
		// Providers refuse calls in a request that offers no tools.
		text := fmt.Sprintf("[Called the tool %s with %s. Result: %s]", call.Name, part.Text, shownResult(call))
		return llm.Part{Type: chat.TextPart, Text: text}
	}
	if !strings.HasPrefix(out.Text, "{") || !json.Valid([]byte(out.Text)) {
		out.Text = "{}" // the result says what was wrong with them
	}
	out.Call = llm.Call{ID: call.ID, Name: tool.Accepted(call.Name), Result: shownResult(call), IsError: call.Status != chat.CallCompleted}
	return out
}

// digest identifies the request as it stands, which is all that comes before
// the next step. Most models never need it, so it is computed on demand.
func (p *prompt) digest() string {
	if p.hash == nil {
		p.hash = sha256.New()
		p.write(p.System)
		for _, t := range p.Tools {
			p.write(t.Name, t.Description, string(t.Schema))
		}
	}
	for ; p.hashed < len(p.Messages); p.hashed++ {
		m := p.Messages[p.hashed]
		p.write(string(m.Role))
		for _, part := range m.Parts {
			p.write(string(part.Type), part.Text, part.Call.ID, part.Call.Name, part.Call.Result, string(part.Opaque))
			if part.Image != nil {
				p.hash.Write(part.Image.Data)
			}
		}
	}
	return hex.EncodeToString(p.hash.Sum(nil)[:12])
}

func (p *prompt) write(texts ...string) {
	for _, text := range texts {
		p.hash.Write(append([]byte(text), 0))
	}
}
