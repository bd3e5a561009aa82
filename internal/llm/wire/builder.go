package wire

import (
	"strings"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
)

const (
	// MaxReplyBytes bounds one reply's text, reasoning, arguments and opaque values together.
	MaxReplyBytes = 8 << 20
	partBytes     = 1 << 10 // what a part counts for, which bounds their number too
)

var (
	errTooLarge = &llm.Error{Message: "The model's reply is larger than the limit of 8 MiB."}
	errCut      = &llm.Error{Message: "The provider's answer broke off before it was finished.", Retry: true}
)

// Builder puts a reply together in linear time, and emits its deltas on the way.
type Builder struct {
	Usage *chat.Usage

	emit      func(llm.Delta)
	parts     []*part
	open      *part // the text or reasoning that more of its type would join
	size      int
	finish    llm.Finish
	rawFinish string
}

type part struct {
	llm.Part
	index int
	text  strings.Builder
}

// NewBuilder starts a reply.
func NewBuilder(emit func(llm.Delta)) *Builder { return &Builder{emit: emit} }

// Write adds text or reasoning, to the last part if that is of the same type and still open.
func (b *Builder) Write(typ chat.PartType, text string) {
	if text != "" {
		b.Append(b.Open(typ), text)
	}
}

// Seal closes the part being written. An opaque value is kept with it, or in
// an empty part if none of this type is open.
func (b *Builder) Seal(typ chat.PartType, opaque []byte) {
	if len(opaque) > 0 {
		b.SetOpaque(b.Open(typ), opaque)
	}
	b.open = nil
}

// Open gives the index of the part that more text of this type would join, starting one if need be.
func (b *Builder) Open(typ chat.PartType) int {
	if b.open == nil || b.open.Type != typ {
		b.open = b.add(typ)
	}
	return b.open.index
}

// StartCall adds a tool call and gives its index.
func (b *Builder) StartCall(id, name string) int {
	p := b.add(chat.CallPart)
	p.Call = llm.Call{ID: validText(id), Name: validText(name)}
	b.open = nil
	b.size += len(id) + len(name)
	b.emit(llm.Delta{Index: p.index, Type: chat.CallPart, Name: p.Call.Name})
	return p.index
}

// Append adds to the text or the arguments of the part at index.
func (b *Builder) Append(index int, text string) {
	if b.size += len(text); text == "" || b.Err() != nil {
		return
	}
	p := b.parts[index]
	text = validText(text)
	p.text.WriteString(text)
	b.emit(llm.Delta{Index: index, Type: p.Type, Text: text})
}

// Text gives what the part at index holds so far.
func (b *Builder) Text(index int) string { return b.parts[index].text.String() }

// SetOpaque keeps a value that the provider wants back with the part at index.
func (b *Builder) SetOpaque(index int, opaque []byte) {
	p := b.parts[index]
	if p.Type != chat.CallPart && p.text.Len() == 0 {
		b.emit(llm.Delta{Index: index, Type: p.Type}) // so that it keeps its place, which providers check
	}
	b.size += len(opaque)
	p.Opaque = opaque
}

// Hold counts bytes that an adapter keeps aside against the limit.
func (b *Builder) Hold(bytes int) { b.size += bytes }

// Finish records the provider's finish marker, without which the call fails.
func (b *Builder) Finish(finish llm.Finish, raw string) { b.finish, b.rawFinish = finish, raw }

// Finished reports whether the finish marker has come.
func (b *Builder) Finished() bool { return b.finish != "" }

// Empty reports whether the reply has no part yet.
func (b *Builder) Empty() bool { return len(b.parts) == 0 }

// Err reports a reply that has outgrown MaxReplyBytes. Adapters check it after each event.
func (b *Builder) Err() error {
	if b.size > MaxReplyBytes {
		return errTooLarge
	}
	return nil
}

// End gives the reply, and the reason why it is not whole: err, or a missing finish marker.
func (b *Builder) End(err error) (llm.Reply, error) {
	if err == nil {
		err = b.Err()
	}
	if err == nil && !b.Finished() {
		err = errCut
	}
	reply := llm.Reply{Usage: b.Usage, Finish: b.finish, RawFinish: b.rawFinish}
	for _, p := range b.parts {
		if p.Type == chat.CallPart && err == nil && b.finish == llm.Complete && blank(p.text.String()) {
			b.Append(p.index, "{}")
		}
		p.Text = p.text.String()
		reply.Parts = append(reply.Parts, p.Part)
	}
	return reply, err
}

func (b *Builder) add(typ chat.PartType) *part {
	p := &part{Part: llm.Part{Type: typ}, index: len(b.parts)}
	b.parts = append(b.parts, p)
	b.size += partBytes
	return p
}

func validText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

func blank(text string) bool { return strings.TrimSpace(text) == "" }
