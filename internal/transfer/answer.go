package transfer

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/parley-chat/parley/internal/chat"
)

// resultPiece is the type of a piece that is yet to join its call.
const resultPiece chat.PartType = "result"

// piece is a part, or a tool's call or result.
type piece struct {
	chat.Part
	callID, tool string
	result       string
	failed       bool
	hidden       bool // a result that is dropped unless a call waits for it
}

func said(kind chat.PartType, text string) piece {
	return piece{Part: chat.Part{Type: kind, Text: text}}
}

func attached(f chat.Attachment) piece {
	if f.Name == "" && strings.HasPrefix(f.MediaType, "image/") {
		f.Name = "image." + strings.TrimPrefix(f.MediaType, "image/")
	}
	return piece{Part: chat.Part{Type: chat.FilePart, File: &f}}
}

func failure(cause string) piece {
	return piece{Part: chat.NewNotice(chat.NoticeError, "", cmp.Or(cause, "The answer failed."))}
}

// called wraps arguments that are no JSON object, such as code, since providers take only those.
func called(id, tool, arguments string) piece {
	if arguments = strings.TrimSpace(arguments); arguments == "" {
		arguments = "{}"
	} else if arguments[0] != '{' || !gjson.Valid(arguments) {
		var wrapped strings.Builder
		encoder := json.NewEncoder(&wrapped)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(map[string]string{"input": arguments}) // a string always encodes
		arguments = strings.TrimSpace(wrapped.String())
	}
	// Without the indentation that the export gave them.
	return piece{Part: chat.Part{Type: chat.CallPart, Text: gjson.Get(arguments, "@ugly").Raw}, callID: id, tool: tool}
}

func returned(id, tool, result string, failed bool) piece {
	return piece{Part: chat.Part{Type: resultPiece}, callID: id, tool: tool, result: result, failed: failed}
}

func (p piece) blank() bool {
	return p.Type != resultPiece && p.File == nil && p.Notice == nil && strings.TrimSpace(p.Text) == ""
}

// steps lays an answer's pieces out as the model calls that made them.
type steps struct {
	parts    []chat.Part
	step     int
	model    string
	waiting  []*chat.Call // with the ids that they came with
	calling  bool         // this step has a call
	answered bool         // and a result
}

// answer makes one message of nodes that follow each other.
func answer(nodes []*node, parent, model string) chat.Message {
	last := nodes[len(nodes)-1]
	m := chat.Message{ID: last.id, ParentID: parent, Role: chat.Assistant, Status: last.status}
	s := steps{model: model}
	for _, n := range nodes {
		m.CreatedAt = cmp.Or(m.CreatedAt, n.at)
		for _, p := range n.pieces {
			if p.Type == resultPiece {
				s.settle(p)
			} else {
				s.add(p)
			}
			if s.model = cmp.Or(n.model, s.model); p.Notice != nil && n == last {
				m.Status = chat.MessageFailed
			}
		}
	}
	s.close(true)
	for _, p := range s.parts {
		if p.Call != nil {
			p.Call.ID = "" // it gets one that every provider takes
		}
	}
	m.Parts = s.parts
	return m
}

func (s *steps) add(p piece) {
	if s.answered || s.calling && p.Type != chat.CallPart {
		s.close(false)
	}
	if p.Step = s.step; p.Type == chat.CallPart {
		name := cmp.Or(p.tool, "tool")
		p.Call = &chat.Call{ID: p.callID, Name: name, Tool: name, Status: chat.CallPending}
		s.waiting, s.calling = append(s.waiting, p.Call), true
	}
	s.parts = append(s.parts, p.Part)
}

func (s *steps) settle(p piece) {
	// Only the latest are searched, so that calls without results cannot make this slow.
	s.waiting = s.waiting[max(0, len(s.waiting)-100):]
	at := slices.IndexFunc(s.waiting, func(c *chat.Call) bool { return p.callID != "" && c.ID == p.callID })
	if at < 0 {
		at = slices.IndexFunc(s.waiting, func(c *chat.Call) bool { return c.ID == "" && c.Name == p.tool })
	}
	if at < 0 && s.calling && p.callID == "" {
		at = len(s.waiting) - 1
	}
	if at < 0 {
		if p.hidden || p.result == "" {
			return
		}
		s.add(called("", p.tool, "")) // the export left the call out
		at = len(s.waiting) - 1
	}
	call := s.waiting[at]
	if call.Result, call.Status = p.result, chat.CallCompleted; p.failed {
		call.Status = chat.CallFailed
	}
	s.waiting, s.answered = slices.Delete(s.waiting, at, at+1), s.calling
}

func (s *steps) close(final bool) {
	s.parts = append(s.parts, chat.Part{Type: chat.StepPart, Step: s.step, Done: &chat.Step{Model: s.model, Final: final}})
	s.step, s.calling, s.answered = s.step+1, false, false
}
