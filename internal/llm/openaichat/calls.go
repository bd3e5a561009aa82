package openaichat

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/llm/wire"
)

// callBytes is what a call counts for against the reply's limit before it has a name.
const callBytes = 1 << 10

type callDelta struct {
	Index    *int   `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
	ExtraContent json.RawMessage `json:"extra_content"` // Gemini's signature
}

// arguments gives the next piece of text. Some servers send the whole object in its place.
func (d callDelta) arguments() string {
	var text string
	if json.Unmarshal(d.Function.Arguments, &text) != nil {
		return string(d.Function.Arguments)
	}
	return text
}

// calls assembles tool calls from deltas whose index and id may each be missing or repeated.
type calls struct {
	b   *wire.Builder
	all []*call
}

type call struct {
	id    string
	index *int
	part  int             // its place in the reply, or -1 until its name is known
	early strings.Builder // arguments that came before the name
	extra []byte
}

func (cs *calls) add(d callDelta) {
	c := cs.find(d)
	if c == nil {
		c = &call{id: d.ID, index: d.Index, part: -1}
		cs.all = append(cs.all, c)
		cs.b.Hold(callBytes + len(d.ID))
	}
	if c.part < 0 && d.Function.Name != "" {
		cs.start(c, d.Function.Name)
	}
	if text := d.arguments(); c.part < 0 {
		c.early.WriteString(text)
		cs.b.Hold(len(text))
	} else {
		cs.b.Append(c.part, text)
	}
	if len(d.ExtraContent) > 0 && d.ExtraContent[0] == '{' {
		c.extra = d.ExtraContent
	}
}

// find gives the call that a delta continues, or nil if it starts one.
func (cs *calls) find(d callDelta) *call {
	for _, c := range slices.Backward(cs.all) {
		sameID := d.ID == "" || d.ID == c.id
		sameIndex := d.Index == nil || c.index == nil || *d.Index == *c.index
		if d.ID != "" && d.ID == c.id && d.Function.Name == "" {
			return c
		}
		if !sameID || !sameIndex {
			continue
		}
		// With nothing else to tell calls apart, a name and a fresh object after whole arguments is the next one.
		if d.ID == "" && d.Function.Name != "" && strings.HasPrefix(d.arguments(), "{") && cs.complete(c) {
			return nil
		}
		return c
	}
	if d.ID == "" && d.Function.Name == "" && len(cs.all) > 0 {
		return cs.all[len(cs.all)-1]
	}
	return nil
}

func (cs *calls) start(c *call, name string) {
	c.part = cs.b.StartCall(c.id, name)
	cs.b.Append(c.part, c.early.String())
}

func (cs *calls) complete(c *call) bool {
	if c.part < 0 {
		return false
	}
	text := strings.TrimSpace(cs.b.Text(c.part))
	return strings.HasSuffix(text, "}") && json.Valid([]byte(text))
}

// whole reports whether every call has its name and all of its arguments.
func (cs *calls) whole() bool {
	return !slices.ContainsFunc(cs.all, func(c *call) bool { return !cs.complete(c) })
}

// flush ends the stream. A call that never got a name is kept, so that the model hears of its mistake.
func (cs *calls) flush() {
	for _, c := range cs.all {
		if c.part < 0 && c.early.Len() > 0 {
			cs.start(c, "unnamed")
		}
		if c.part >= 0 {
			cs.b.SetOpaque(c.part, c.extra)
		}
	}
}
