package agui

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/parley-chat/parley/internal/chat"
)

// Encoder turns a conversation's feed into one AG-UI run. It keeps the run's
// messages and how much of each part the client has, and sends the difference.
// So a snapshot in the middle of a stream doubles nothing and skips nothing.
type Encoder struct {
	threadID, runID string
	out             bytes.Buffer
	json            *json.Encoder
	done            bool

	question *chat.Message   // whose answer is followed; nil for the latest run
	replay   bool            // the client's history is to be replaced first
	supplied map[string]bool // calls whose results the client has itself
	version  int64           // the conversation cannot be at rest before this

	conversation chat.Conversation
	messages     []*tracked // of the run, in order
	openID       string     // the text or reasoning message that is open
	openType     chat.PartType
	usage        []tokenUsage
}

type tracked struct {
	*chat.Draft
	sent []progress // by part
}

type progress struct {
	bytes     int  // of its text
	announced bool // the call, notice or step
	settled   bool // the call's result
	drawn     bool // its surface
}

// NewEncoder starts a run with the client's ids. It follows the conversation's latest run.
func NewEncoder(threadID, runID string) *Encoder {
	e := &Encoder{threadID: threadID, runID: cmp.Or(runID, chat.NewID()), supplied: map[string]bool{}}
	e.json = json.NewEncoder(&e.out)
	e.emit(AGUIEvent{Type: "RUN_STARTED", ThreadID: e.threadID, RunID: e.runID, ProtocolVersion: "1.0"})
	return e
}

// Follow has it follow the answer to a message instead, which may still be queued.
func (e *Encoder) Follow(question chat.Message) {
	e.question, e.messages, e.conversation, e.supplied = &question, nil, chat.Conversation{}, nil
}

// Replay has it replace the client's history and send the run from its start.
// The client may hold some of it, and would otherwise double that.
func (e *Encoder) Replay() { e.replay = true }

// Skip takes the client to have what the snapshot holds, and the results that it supplied.
func (e *Encoder) Skip(view *chat.View, results map[string]chat.Answer) {
	kept := e.out.Len()
	e.absorb(view.Messages, view.Conversation)
	e.sync()
	e.closeOpen()
	e.out.Truncate(kept)
	e.usage = nil
	for id := range results {
		e.supplied[id] = true
	}
}

// After keeps the run from ending on a state from before the client's own change.
func (e *Encoder) After(c chat.Conversation) { e.version = c.Version }

// Encode takes in the feed's events.
func (e *Encoder) Encode(events []*chat.Event) {
	for _, event := range events {
		switch {
		case e.done:
			return
		case event.Edit != nil:
			if n := len(e.messages); n > 0 && e.messages[n-1].ID == event.Edit.MessageID {
				e.messages[n-1].Apply(*event.Edit)
				e.syncEdit(e.messages[n-1], *event.Edit)
			}
			continue
		case event.View != nil:
			e.absorb(event.View.Messages, event.View.Conversation)
		default:
			e.absorb(event.Messages, *event.Conversation)
		}
		e.sync()
		e.finishIfAtRest()
	}
	e.finishIfAtRest()
}

// absorb keeps those of messages that belong to the run.
func (e *Encoder) absorb(messages []chat.Message, c chat.Conversation) {
	e.conversation = c
	if e.question == nil {
		e.question = latestQuestion(messages)
		if e.replay && e.question.RunID == "" { // no run wrote the branch's end, so there is only history
			e.emit(AGUIEvent{Type: "MESSAGES_SNAPSHOT", Messages: history(messages)})
		}
	}
	for i, m := range messages {
		if m.ID == e.question.ID {
			e.question = &m
		}
		if m.ParentID == e.question.ID && m.ParentID != "" && m.Role == chat.Assistant {
			e.question.RunID = m.RunID // it may have been answered again since
		}
		if m.RunID == "" || m.RunID != e.question.RunID || m.Depth <= e.question.Depth {
			continue
		}
		if e.replay && len(e.messages) == 0 && messages[0].Depth < m.Depth {
			e.emit(AGUIEvent{Type: "MESSAGES_SNAPSHOT", Messages: history(messages[:i])})
		}
		if at := slices.IndexFunc(e.messages, func(t *tracked) bool { return t.ID == m.ID }); at >= 0 {
			e.messages[at].Draft = chat.NewDraft(m)
		} else {
			e.messages = append(e.messages, &tracked{Draft: chat.NewDraft(m)})
		}
	}
}

// latestQuestion stands for the message before the first answer of the run that wrote the branch's end.
func latestQuestion(messages []chat.Message) *chat.Message {
	for _, m := range messages {
		if m.Role == chat.Assistant && m.RunID == messages[len(messages)-1].RunID {
			return &chat.Message{RunID: m.RunID, Depth: m.Depth - 1}
		}
	}
	return &chat.Message{}
}

func (e *Encoder) sync() {
	for _, t := range e.messages {
		for i := range t.Parts {
			e.syncPart(t, i)
		}
	}
}

func (e *Encoder) syncEdit(t *tracked, edit chat.Edit) {
	if edit.Part != nil && edit.Part.Done != nil { // the step's calls now count
		for i := range t.Parts {
			e.syncPart(t, i)
		}
	}
	e.syncPart(t, edit.Index)
}

func (e *Encoder) syncPart(t *tracked, index int) {
	for len(t.sent) <= index {
		t.sent = append(t.sent, progress{})
	}
	p, sent := t.Parts[index], &t.sent[index]
	switch {
	case t.Role == chat.User && (!e.replay || p.Type != chat.TextPart):
	case p.Type == chat.TextPart || p.Type == chat.ReasoningPart:
		if len(p.Text) > sent.bytes {
			e.text(t.Message, index, p.Text[sent.bytes:])
			sent.bytes = len(p.Text)
		}
	case p.Call != nil:
		e.call(t, index, sent)
	case sent.announced:
	case p.Done != nil:
		e.closeOpen()
		sent.announced, e.usage = true, addUsage(e.usage, p.Done)
	case p.Notice != nil && p.Notice.Kind != chat.NoticeError:
		sent.announced = true
		e.emit(AGUIEvent{Type: "CUSTOM", Name: "parley.notice", Value: p.Notice})
	case p.Check != nil && p.Check.Status != chat.Checking:
		sent.announced = true
		e.emit(AGUIEvent{Type: "CUSTOM", Name: "parley.check", Value: p.Check})
	case p.Type == chat.RecapPart:
		sent.announced = true
		e.emit(AGUIEvent{Type: "CUSTOM", Name: "parley.recap", Value: p.Text})
	}
}

func (e *Encoder) text(m chat.Message, index int, delta string) {
	p := m.Parts[index]
	id, kind := attemptID(m, p), "TEXT_MESSAGE"
	if m.Role == chat.User {
		id = cmp.Or(m.ClientID, m.ID)
	} else if p.Type == chat.ReasoningPart {
		id, kind = partID(m, index), "REASONING_MESSAGE"
	}
	if id != e.openID {
		e.closeOpen()
		e.openID, e.openType = id, p.Type
		role := string(m.Role)
		if p.Type == chat.ReasoningPart {
			role = "reasoning"
			e.emit(AGUIEvent{Type: "REASONING_START", MessageID: id})
		}
		e.emit(AGUIEvent{Type: kind + "_START", MessageID: id, Role: role})
	}
	e.emit(AGUIEvent{Type: kind + "_CONTENT", MessageID: id, Delta: delta})
}

func (e *Encoder) closeOpen() {
	switch {
	case e.openID == "":
	case e.openType == chat.ReasoningPart:
		e.emit(AGUIEvent{Type: "REASONING_MESSAGE_END", MessageID: e.openID})
		e.emit(AGUIEvent{Type: "REASONING_END", MessageID: e.openID})
	default:
		e.emit(AGUIEvent{Type: "TEXT_MESSAGE_END", MessageID: e.openID})
	}
	e.openID = ""
}

// call sends a call whole, once its step has finished. A client may run a
// frontend tool as soon as it sees one, and must never see one that was cut.
func (e *Encoder) call(t *tracked, index int, sent *progress) {
	p := t.Parts[index]
	c := p.Call
	if !sent.announced {
		finished := slices.ContainsFunc(t.Parts[index:], func(later chat.Part) bool { return later.Done != nil && later.Step == p.Step && !later.Done.Final })
		if p.Abandoned || !finished {
			return
		}
		sent.announced = true
		e.closeOpen()
		e.emit(AGUIEvent{Type: "TOOL_CALL_START", ToolCallID: c.ID, ToolCallName: c.Name, ParentMessageID: attemptID(t.Message, p)})
		e.emit(AGUIEvent{Type: "TOOL_CALL_ARGS", ToolCallID: c.ID, Delta: p.Text})
		e.emit(AGUIEvent{Type: "TOOL_CALL_END", ToolCallID: c.ID})
	}
	if c.Surface != nil && !sent.drawn {
		sent.drawn = true
		e.emit(AGUIEvent{
			Type: "ACTIVITY_SNAPSHOT", MessageID: partID(t.Message, index) + ":surface", ActivityType: "a2ui-surface",
			Content: object{"a2ui_operations": c.Surface},
		})
	}
	if c.Status.Settled() && !sent.settled && !e.supplied[c.ID] {
		sent.settled = true
		e.emit(AGUIEvent{Type: "TOOL_CALL_RESULT", MessageID: partID(t.Message, index), ToolCallID: c.ID, Content: c.Result})
	}
}

func (e *Encoder) finishIfAtRest() {
	if e.done || e.conversation.Version < max(e.version, 1) || e.question.Status == chat.MessageQueued {
		return
	}
	var last chat.Message // stays zero for a run that is older than the snapshot
	if n := len(e.messages); n > 0 {
		last = e.messages[n-1].Message
	}
	result := &outcome{Type: "success"}
	switch {
	case last.Status.Open() && e.conversation.Status != chat.Waiting:
		return
	case last.Status.Open():
		result = waitingFor(last.Parts)
	case last.Status == chat.MessageInterrupted:
		result.Type = "cancelled"
	case last.Status == chat.MessageFailed:
		cause := "The answer failed."
		for _, p := range last.Parts {
			if p.Notice != nil && p.Notice.Kind == chat.NoticeError {
				cause = p.Notice.Detail
			}
		}
		e.Fail("run_failed", cause)
		return
	}
	e.closeOpen()
	e.emit(AGUIEvent{Type: "RUN_FINISHED", ThreadID: e.threadID, RunID: e.runID, Outcome: result, Usage: e.usage})
	e.done = true
}

// Fail ends the stream with an error. The client takes one that just stops for a success.
func (e *Encoder) Fail(code, message string) {
	e.emit(AGUIEvent{Type: "RUN_ERROR", Code: code, Message: message, Usage: e.usage})
	e.done = true
}

// Heartbeat keeps proxies from closing a silent stream.
func (e *Encoder) Heartbeat() { e.out.WriteString(": heartbeat\n\n") }

// Take gives the server-sent events so far, which are good until the next call
// of any method, and whether they are the last.
func (e *Encoder) Take() (data []byte, done bool) {
	data = e.out.Bytes()
	e.out.Reset()
	return data, e.done
}

func (e *Encoder) emit(event AGUIEvent) {
	e.out.WriteString("data: ")
	_ = e.json.Encode(&event) // it holds nothing that JSON cannot
	e.out.WriteByte('\n')
}
