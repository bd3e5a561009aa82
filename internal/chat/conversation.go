// Package chat is Parley's vocabulary: conversations, messages, their parts
// and the events that change them. It does no I/O.
//
// Times are Unix milliseconds. The JSON of these types is both what clients
// see and, for parts, what is stored.
package chat

import "github.com/google/uuid"

// Status says what a conversation is doing.
type Status string

// A conversation is Running from the moment that a run is queued, and also
// while it recovers from a crash. Interrupted means that someone stopped it.
const (
	Idle        Status = "idle"
	Running     Status = "running"
	Waiting     Status = "waiting"
	Failed      Status = "failed"
	Interrupted Status = "interrupted"
)

// Busy reports whether a run holds the conversation, so that a new message must queue.
func (s Status) Busy() bool { return s == Running || s == Waiting }

// Conversation is a tree of messages with one active branch.
type Conversation struct {
	ID           string       `json:"id"`
	ProjectID    string       `json:"projectId"`
	OwnerID      string       `json:"ownerId"`
	Title        string       `json:"title"`
	Naming       bool         `json:"naming" doc:"A model is yet to write the title; until then it is the start of the first message."`
	Preview      string       `json:"preview" doc:"The start of the last message."`
	Length       int64        `json:"messageCount" doc:"On the active branch."`
	Pinned       bool         `json:"pinned,omitempty"`
	FolderID     string       `json:"folderId,omitempty"`
	Temporary    bool         `json:"temporary,omitempty" doc:"It is in no list, and is purged within a day of its last message."`
	Status       Status       `json:"status" enum:"idle,running,waiting,failed,interrupted"`
	AgentID      string       `json:"agentId"`
	Model        string       `json:"model,omitempty" doc:"The model picked for this conversation, as provider/model. Empty means the agent's own."`
	Settings     Settings     `json:"settings"`
	Participants Participants `json:"participants"`
	Summarizing  bool         `json:"summarizing,omitempty" doc:"A summary is being written."`
	SummaryError string       `json:"summaryError,omitempty" doc:"Why the last summary could not be written."`
	Deleted      bool         `json:"deleted,omitempty" doc:"It is in the trash, or gone."`
	PurgeAt      int64        `json:"purgeAt,omitempty" doc:"When it will be deleted for good."`
	Version      int64        `json:"version" doc:"Rises by one with each change."`
	CreatedAt    int64        `json:"createdAt"`
	UpdatedAt    int64        `json:"updatedAt" doc:"When the last message was sent."`
}

// View is a conversation as it is opened.
type View struct {
	Conversation
	Messages []Message        `json:"messages" doc:"The newest messages of the active branch, oldest first."`
	Queued   []Message        `json:"queued" doc:"Messages that wait for the current run, in order."`
	Marks    map[string]Marks `json:"marks" doc:"By the id of each of the messages that has any."`
}

// Marks are what surrounds a message without being part of it.
type Marks struct {
	Siblings []string  `json:"siblings,omitempty" doc:"If it has other versions, the ids of them all, oldest first."`
	Pinned   bool      `json:"pinned,omitempty" doc:"It stays in the model's context."`
	Summary  string    `json:"summary,omitempty" doc:"A summary of the conversation up to and including it."`
	Feedback *Feedback `json:"feedback,omitempty" doc:"The reader's own."`
	// RatedVersion is the version of the agent that Feedback is about. Only an export has it.
	RatedVersion int64 `json:"ratedVersion,omitempty" hidden:"true"`
}

// Feedback is what someone thought of an answer.
type Feedback struct {
	Rating     string `json:"rating" enum:"up,down"`
	Comment    string `json:"comment,omitempty" maxLength:"10000"`
	Correction string `json:"correction,omitempty" maxLength:"100000" doc:"What the answer should have been."`
}

// NewID mints an id. Ids sort by time, which keeps indexes compact.
func NewID() string { return uuid.Must(uuid.NewV7()).String() }
