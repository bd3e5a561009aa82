package wire

import (
	"strings"

	"github.com/parley-chat/parley/internal/chat"
)

const (
	openThink  = "<think>"
	closeThink = "</think>"
	maxLead    = 64 // the most white space that is held back in wait for a tag
)

// ThinkSplitter writes a model's content, taking a leading <think> block as
// reasoning. A tag anywhere else is text: the model may be writing about one.
type ThinkSplitter struct {
	To   *Builder
	in   chat.PartType // empty until it is known how the content starts
	held string        // what may yet turn out to be a tag
}

// Write takes the next piece of content, which may end inside a tag.
func (s *ThinkSplitter) Write(text string) {
	text, s.held = s.held+text, ""
	if s.in == "" {
		start := strings.TrimLeft(text, " \t\r\n")
		switch {
		case len(text)-len(start) > maxLead:
			s.in = chat.TextPart
		case strings.HasPrefix(start, openThink):
			s.in, text = chat.ReasoningPart, start[len(openThink):]
		case strings.HasPrefix(openThink, start):
			s.held = text
			return
		default:
			s.in = chat.TextPart
		}
	}
	if s.in == chat.ReasoningPart {
		thought, rest, closed := strings.Cut(text, closeThink)
		if at := strings.LastIndexByte(thought, '<'); !closed && at >= 0 && strings.HasPrefix(closeThink, thought[at:]) {
			thought, s.held = thought[:at], thought[at:]
		}
		s.To.Write(chat.ReasoningPart, thought)
		if !closed {
			return
		}
		s.in, text = chat.TextPart, rest
	}
	s.To.Write(chat.TextPart, text)
}

// Flush writes what was held back, once no more content can follow it.
func (s *ThinkSplitter) Flush() {
	if s.in == "" && s.held != "" {
		s.in = chat.TextPart
	}
	s.To.Write(s.in, s.held)
	s.held = ""
}
