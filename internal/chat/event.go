package chat

// EventType tells which of an event's fields are set.
type EventType string

// The kinds of event.
const (
	SnapshotEvent EventType = "snapshot" // View replaces all that is known of the conversation
	ChangeEvent   EventType = "change"   // Conversation, and Messages to add or replace
	EditEvent     EventType = "edit"     // Edit, to an open message
	ListedEvent   EventType = "listed"   // Conversation, for its owner's list; without one, the folders have changed
	GoneEvent     EventType = "gone"     // the conversation is deleted, or out of reach
	PingEvent     EventType = "ping"     // the connection is alive
	RecheckEvent  EventType = "recheck"  // to a user's sockets: a sign-in or a right was taken away
	StopEvent     EventType = "stop"     // between workers: RunID has been told to stop
	NudgeEvent    EventType = "nudge"    // between workers: a pause of RunID may have been answered
)

// Event is one live update. Changes are numbered by their conversation's
// version, and edits by their message's epoch and seq.
type Event struct {
	Type           EventType     `json:"type" enum:"snapshot,change,edit,listed,gone,ping"`
	ConversationID string        `json:"conversationId,omitempty"`
	RunID          string        `json:"runId,omitempty" hidden:"true"`
	View           *View         `json:"view,omitempty"`
	Conversation   *Conversation `json:"conversation,omitempty"`
	Messages       []Message     `json:"messages,omitempty"`
	Reshaped       bool          `json:"reshaped,omitempty" hidden:"true"` // more has changed than a change can say
	Edit           *Edit         `json:"edit,omitempty"`
}

// Edit changes one part of an open message: it puts Part at Index, which may
// be one past the end, or else appends Text to the part that is there.
type Edit struct {
	MessageID string `json:"messageId,omitempty"`
	Epoch     int64  `json:"epoch,omitempty"`
	Seq       int64  `json:"seq,omitempty"`
	Index     int    `json:"index"`
	Part      *Part  `json:"part,omitempty"`
	Text      string `json:"text,omitempty"`
}
