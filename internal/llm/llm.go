// Package llm is the boundary to model providers: one request type and one
// reply type, whatever the wire format. The adapters are in subpackages, and
// package providers picks one for a Config.
package llm

import (
	"context"
	"encoding/base64"
	"encoding/json"

	"github.com/parley-chat/parley/internal/chat"
)

// Provider streams replies from one connection. It is safe for concurrent use.
type Provider interface {
	// Stream makes one model call, calling emit on the caller's goroutine as
	// output arrives. It succeeds only after the provider's own finish marker,
	// and with an error it still returns what had arrived. Errors are *Error,
	// or the context's. It does not retry a failure of the service.
	Stream(ctx context.Context, req Request, emit func(Delta)) (Reply, error)
}

// Request is everything that a model is shown.
type Request struct {
	Model       Model
	System      string
	Messages    []Message
	Tools       []Tool
	MaxOutput   int      // 0 leaves it to the provider
	Temperature *float64 // left out for a model that refuses it
	Effort      string   // "low", "medium" or "high"; "" is the model's default
}

// Message is a person's turn, or one step of a model's.
type Message struct {
	Role  chat.Role
	Parts []Part
}

// Part is text, reasoning or a tool call. A call holds its own result, so that
// no request can carry one without the other.
type Part struct {
	Type   chat.PartType // TextPart, ReasoningPart or CallPart; in a person's turn, also FilePart
	Text   string        // for a call, the arguments; in a request, always a JSON object
	Call   Call
	Image  *Image // for a FilePart
	Opaque []byte // what the provider wants back with this part
}

// Image is a picture that a vision model can take as it is.
type Image struct {
	MediaType string
	Data      []byte
}

// Base64 gives the picture as most formats carry it.
func (i Image) Base64() string { return base64.StdEncoding.EncodeToString(i.Data) }

// DataURL gives the picture as OpenAI's formats carry it.
func (i Image) DataURL() string { return "data:" + i.MediaType + ";base64," + i.Base64() }

// Call names the tool that a model asked for.
type Call struct {
	ID      string // empty in a reply if the provider gave none
	Name    string
	Result  string // in requests only
	IsError bool
}

// Tool describes a tool to a model. Every provider accepts its Name.
type Tool struct {
	Name        string
	Description string
	Schema      json.RawMessage // JSON Schema of an object, passed on whole
}

// Delta is new output for the part at Index of the coming Reply. Indexes first
// appear in rising order, and a part's deltas join up to its Text. A part that
// only carries an opaque value has one empty delta, which holds its place.
type Delta struct {
	Index int
	Type  chat.PartType
	Text  string
	Name  string // of the tool, on a call's first delta
}

// Reply is the outcome of one model call.
type Reply struct {
	Parts     []Part
	Usage     *chat.Usage // nil if the provider reported none
	Finish    Finish
	RawFinish string // the provider's own word
}

// Finish says why a model stopped.
type Finish string

// Whether there are tools to run is read from the parts, never from this. Only
// a Complete reply's calls are sure to be whole.
const (
	Complete Finish = "complete"
	Length   Finish = "length"  // cut at the output limit or the end of the window
	Refusal  Finish = "refusal" // declined or filtered
)
