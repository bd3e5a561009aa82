package transfer

import (
	"errors"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	errCutShort = invalid("The file ends too early. The chats before the cut came in; download it again for the rest.")
	errNotJSON  = invalid("The file is damaged: it stops being JSON. The chats before that came in.")
)

// element is one of a file's outermost objects.
type element struct {
	json    string
	refusal error // it is past a limit, and json is only its start
}

// splitter finds where elements end. encoding/json would hold one of any size,
// stop for good at a damaged one, and refuse the depth of a long LibreChat chat.
type splitter struct {
	limits
	text              strings.Builder
	refusal           error
	lists, depth      int // open brackets outside an element, and inside one
	inString, escaped bool
}

// split yields the objects in r, be they in a list, alone or one after another.
// With an error comes as much of an element as there was.
func split(r io.Reader, l limits) iter.Seq2[element, error] {
	return func(yield func(element, error) bool) {
		r, s, buffer := transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())), splitter{limits: l}, make([]byte, 4096)
		for {
			n, err := r.Read(buffer)
			for rest := buffer[:n]; len(rest) > 0; {
				used, complete := s.scan(rest)
				if rest = rest[used:]; used == 0 {
					yield(element{}, errNotJSON)
					return
				}
				if complete && !yield(s.take(), nil) {
					return
				}
			}
			if errors.Is(err, io.EOF) {
				if s.lists == 0 && s.depth == 0 {
					return
				}
				err = errCutShort
			}
			if err != nil {
				yield(s.take(), err)
				return
			}
		}
	}
}

// scan consumes data up to the end of an element, or up to a byte that JSON cannot have there.
func (s *splitter) scan(data []byte) (used int, complete bool) {
	start := 0
	for ; used < len(data) && !complete; used++ {
		switch c := data[used]; {
		case s.inString:
			s.inString, s.escaped = s.escaped || c != '"', !s.escaped && c == '\\'
		case c == '"':
			s.inString = true
		case c == '{' && s.depth == 0:
			start, s.depth = used, 1
		case s.depth == 0:
			if !s.between(c) {
				return used, false
			}
		case c == '{' || c == '[':
			if s.depth++; s.depth > s.nesting && s.refusal == nil {
				s.refusal = tooLarge("It is nested more than %d levels deep.", s.nesting)
			}
		case c == '}' || c == ']':
			s.depth--
			complete = s.depth == 0
		}
	}
	if s.depth > 0 || complete {
		s.keep(data[start:used])
	}
	return used, complete
}

// between passes over what lies outside elements, such as a null in their list.
func (s *splitter) between(c byte) bool {
	switch {
	case c == '[':
		s.lists++
	case c == ']' && s.lists > 0:
		s.lists--
	default:
		return strings.IndexByte(" \t\r\n", c) >= 0 || s.lists > 0 && strings.IndexByte(",+-.0123456789Etruefalsn", c) >= 0
	}
	return true
}

func (s *splitter) keep(data []byte) {
	if s.refusal != nil && s.text.Len() > 0 {
		return
	}
	s.text.Grow(len(data)) // which doubles, and so copies less than Write would
	if s.text.Write(data); s.text.Len() > s.conversation {
		s.refusal = tooLarge("It is larger than %d MiB.", s.conversation>>20)
	}
}

func (s *splitter) take() element {
	e := element{s.text.String(), s.refusal}
	s.text.Reset()
	s.refusal = nil
	return e
}
