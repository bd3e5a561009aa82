package chat

import (
	"cmp"
	"strings"
)

// Role says whether a person or an agent wrote a message.
type Role string

// The roles.
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// MessageStatus says how far a message has come.
type MessageStatus string

// A person's message is queued or completed. An answer has the status of its run.
const (
	MessageQueued      MessageStatus = "queued"
	MessageRunning     MessageStatus = "running"
	MessageWaiting     MessageStatus = "waiting"
	MessageCompleted   MessageStatus = "completed"
	MessageFailed      MessageStatus = "failed"
	MessageInterrupted MessageStatus = "interrupted"
)

// Open reports whether a run is still writing the message.
func (s MessageStatus) Open() bool { return s == MessageRunning || s == MessageWaiting }

// Message is one node of a conversation's tree.
type Message struct {
	ID        string        `json:"id"`
	ParentID  string        `json:"parentId,omitempty"`
	Depth     int64         `json:"depth" doc:"The place on its branch, from 1. A queued message has 0."`
	Role      Role          `json:"role" enum:"user,assistant"`
	AuthorID  string        `json:"authorId" doc:"A user's id or an agent's."`
	ClientID  string        `json:"clientId,omitempty" doc:"The id that the sender gave it."`
	Status    MessageStatus `json:"status" enum:"queued,running,waiting,completed,failed,interrupted"`
	Parts     []Part        `json:"parts"`
	RunID     string        `json:"runId,omitempty"`
	Epoch     int64         `json:"epoch,omitempty" doc:"Rises each time that a worker takes up the run."`
	Seq       int64         `json:"seq,omitempty" doc:"The number of the last edit that parts include."`
	CreatedAt int64         `json:"createdAt"`
	WorkedMs  int64         `json:"workedMs,omitempty" doc:"Time spent on an answer, without time spent waiting for a person."`
}

// Text joins what the message says, leaving out abandoned attempts.
func (m Message) Text() string {
	var texts []string
	for _, p := range m.Parts {
		if p.Type == TextPart && !p.Abandoned && p.Text != "" {
			texts = append(texts, p.Text)
		}
	}
	return strings.Join(texts, "\n\n")
}

var emphasis = strings.NewReplacer("**", "", "`", "", "### ", "", "## ", "")

// Plain is Text without the marks of Markdown that would clutter a line of an answer.
func (m Message) Plain() string {
	if m.Role == User {
		return m.Text()
	}
	return emphasis.Replace(m.Text())
}

// Label is a line that stands for the message: the start of its text, or else
// the names of its files. It may be empty.
func (m Message) Label() string {
	var names []string
	for _, p := range m.Parts {
		if p.File != nil {
			names = append(names, p.File.Name)
		}
	}
	return cmp.Or(TitleFrom(m.Plain()), TitleFrom(strings.Join(names, ", ")))
}

// Usage counts tokens. Input includes the cached ones and Output the reasoning ones.
type Usage struct {
	Input       int `json:"input"`
	Output      int `json:"output"`
	Reasoning   int `json:"reasoning,omitempty"`
	CachedInput int `json:"cachedInput,omitempty"`
	CacheWrite  int `json:"cacheWrite,omitempty"`
}

// Public gives a copy of the message that holds only what a client may see.
func (m Message) Public() Message { return m.with(Part.Public) }

// Brief gives a copy of the message with only the start of each long result.
func (m Message) Brief() Message { return m.with(Part.Brief) }

func (m Message) with(change func(Part) Part) Message {
	parts := make([]Part, len(m.Parts))
	for i, p := range m.Parts {
		parts[i] = change(p)
	}
	m.Parts = parts
	return m
}
