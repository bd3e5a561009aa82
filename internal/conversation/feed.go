package conversation

import (
	"cmp"
	"context"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/live"
)

// Feed follows one conversation for one reader. What it gives is in order and
// complete: it starts with a snapshot, and whenever it finds that it has missed
// something it gives another. It is for one goroutine.
type Feed struct {
	// Ready receives when Take may have something.
	Ready <-chan struct{}

	service *Service
	inbox   *live.Inbox
	actor   access.Actor
	id      string
	form    Form

	stale   bool
	version int64
	last    chat.Message // the newest answer; only its id, epoch and seq are kept up
}

// Form says whom a conversation is read for.
type Form bool

// The forms.
const (
	ForPeople   Form = true  // with marks, and only the start of long results
	ForPrograms Form = false // without marks, and whole
)

// Follow starts a feed. Nothing is read, or checked, until Take.
func (s *Service) Follow(actor access.Actor, id string, form Form) *Feed {
	inbox := live.NewInbox(s.bus, live.Conversation(id))
	return &Feed{Ready: inbox.Ready, service: s, inbox: inbox, actor: actor, id: id, form: form, stale: true}
}

// Close ends the feed.
func (f *Feed) Close() { f.inbox.Close() }

// Take gives what has happened since the last call, without waiting. Once the
// reader may no longer see the conversation, it fails as not found.
func (f *Feed) Take(ctx context.Context) ([]*chat.Event, error) {
	events, lost := f.inbox.Take()
	f.stale = f.stale || lost
	fresh := events[:0]
	for _, event := range events {
		if !f.stale && f.admit(event) {
			fresh = append(fresh, f.form.event(event))
		}
	}
	if !f.stale {
		return fresh, nil
	}
	// The snapshot holds all that was taken, since it is read afterwards.
	view, err := f.service.view(ctx, f.actor, f.id, f.form)
	if err != nil {
		return nil, err
	}
	f.stale, f.version, f.last = false, view.Version, chat.Message{}
	f.note(view.Messages)
	return []*chat.Event{{Type: chat.SnapshotEvent, ConversationID: f.id, View: &view}}, nil
}

// Restart has the next Take give a snapshot.
func (f *Feed) Restart() { f.stale = true }

// Recheck goes on as the reader now is, and catches up with a change that was
// never announced. Call it now and then, followed by Take.
func (f *Feed) Recheck(ctx context.Context, actor access.Actor) {
	c, err := f.service.find(ctx, actor, f.id)
	f.actor, f.stale = actor, f.stale || err != nil || c.Version != f.version
}

// admit reports whether an event is the next one. One from further on makes the feed stale.
func (f *Feed) admit(event *chat.Event) bool {
	if edit := event.Edit; edit != nil {
		at := place(f.last, *edit)
		if f.stale = at == beyond; at == next {
			f.last.Seq = edit.Seq
		}
		return at == next
	}
	c := event.Conversation
	if c.Version <= f.version {
		return false
	}
	if f.stale = c.Version > f.version+1 || event.Reshaped || f.actor.Converse(*c) != nil; f.stale {
		return false
	}
	f.version = c.Version
	f.note(event.Messages)
	return true
}

func (f *Feed) note(messages []chat.Message) {
	for _, m := range messages {
		if m.Role == chat.Assistant {
			f.last = chat.Message{ID: m.ID, Epoch: m.Epoch, Seq: m.Seq}
		}
	}
}

func (form Form) messages(list []chat.Message) []chat.Message {
	out := make([]chat.Message, len(list))
	for i, m := range list {
		if out[i] = m.Public(); form == ForPeople {
			out[i] = out[i].Brief()
		}
	}
	return out
}

func (form Form) event(shared *chat.Event) *chat.Event {
	if form == ForPrograms || shared.Edit != nil && shared.Edit.Part == nil {
		return shared
	}
	event := *shared
	if event.Messages = form.messages(event.Messages); event.Edit != nil {
		event.Edit = new(*event.Edit)
		event.Edit.Part = new(event.Edit.Part.Brief())
	}
	return &event
}

type position int

const (
	past position = iota
	next
	beyond
)

// place says where an edit stands to the newest answer. Later answers have greater ids.
func place(m chat.Message, edit chat.Edit) position {
	switch cmp.Or(cmp.Compare(edit.MessageID, m.ID), cmp.Compare(edit.Epoch, m.Epoch), cmp.Compare(edit.Seq, m.Seq+1)) {
	case -1:
		return past
	case 0:
		return next
	}
	return beyond
}
