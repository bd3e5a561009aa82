package chat

import (
	"slices"
	"strings"
)

// Draft is a message that edits are being applied to. The worker that writes
// an answer, the store that reloads it and the feeds that follow it all use
// this one reducer. An edit costs its own length, not the message's.
type Draft struct {
	Message
	growing map[int]*strings.Builder
}

// NewDraft starts from a copy of m.
func NewDraft(m Message) *Draft {
	m.Parts = slices.Clone(m.Parts)
	return &Draft{Message: m, growing: map[int]*strings.Builder{}}
}

// Apply makes an edit. Checking that it is the next one is the caller's job.
func (d *Draft) Apply(e Edit) {
	switch {
	case e.Part == nil:
		text := d.growing[e.Index]
		if text == nil {
			text = &strings.Builder{}
			text.WriteString(d.Parts[e.Index].Text)
			d.growing[e.Index] = text
		}
		text.WriteString(e.Text)
		d.Parts[e.Index].Text = text.String()
	case e.Index == len(d.Parts):
		d.Parts = append(d.Parts, *e.Part)
	default:
		d.Parts[e.Index] = *e.Part
		delete(d.growing, e.Index)
	}
	d.Seq = max(d.Seq, e.Seq)
}

// Copy gives the message as it stands, safe from later edits.
func (d *Draft) Copy() Message {
	m := d.Message
	m.Parts = append([]Part{}, m.Parts...)
	return m
}
