package chat

import (
	"cmp"
	"encoding/json"
	"slices"
)

// CallStatus says how far a tool call has come.
type CallStatus string

// A call is pending, waiting or running until it settles as one of the rest.
const (
	CallPending   CallStatus = "pending"
	CallWaiting   CallStatus = "waiting"
	CallRunning   CallStatus = "running"
	CallCompleted CallStatus = "completed"
	CallFailed    CallStatus = "failed"
	CallDenied    CallStatus = "denied"
	CallCancelled CallStatus = "cancelled"
	CallUnknown   CallStatus = "unknown" // cut short; it may or may not have had its effect
)

// Settled reports whether the call has its result.
func (s CallStatus) Settled() bool { return s != CallPending && s != CallWaiting && s != CallRunning }

// Call is a model's request for a tool, with its result once there is one.
type Call struct {
	ID         string     `json:"id"`
	Name       string     `json:"name" doc:"The name that the model used."`
	Toolkit    string     `json:"toolkit,omitempty" doc:"The toolkit's name, if the tool exists."`
	Tool       string     `json:"tool,omitempty" doc:"The tool's own name, if it exists."`
	Status     CallStatus `json:"status" enum:"pending,waiting,running,completed,failed,denied,cancelled,unknown"`
	Result     string     `json:"result,omitempty"`
	Size       int        `json:"resultBytes,omitempty" doc:"If set, result is only the start of this many bytes. The route for one message has them all."`
	Shown      int        `json:"shown,omitempty" doc:"If set, the model was given only this many bytes of the result, and a tool to read the rest."`
	Pause      *Pause     `json:"pause,omitempty" doc:"What a waiting call waits for."`
	Replied    *Replied   `json:"replied,omitempty" doc:"What a person said to its last question, form, surface or plan."`
	Edited     string     `json:"edited,omitempty" doc:"The arguments that the approver put in place of the model's, as JSON."`
	Check      *Check     `json:"check,omitempty" doc:"What the agent's self-check found wrong with it."`
	Note       string     `json:"note,omitempty" doc:"What the model was told after the result."`
	StartedAt  int64      `json:"startedAt,omitempty"`
	DurationMs int64      `json:"durationMs,omitempty"`
	Output
}

// Output is what a call gives besides the text that the model reads.
type Output struct {
	Files      []Attachment    `json:"files,omitempty"`
	Todos      []Todo          `json:"todos,omitempty" doc:"The conversation's to-dos from here on."`
	Plan       bool            `json:"plan,omitempty" doc:"The to-dos are a plan that the user accepted."`
	Surface    json.RawMessage `json:"surface,omitempty" doc:"A list of A2UI v0.9 messages that make one surface."`
	Remembered string          `json:"remembered,omitempty" doc:"A memory that it saved."`
	Sources    []Source        `json:"sources,omitempty"`
	Caveat     string          `json:"caveat,omitempty" doc:"Why it did less than it usually does."`
	Loaded     []string        `json:"loaded,omitempty" doc:"Tools that the model is offered from here on."`
}

// Arguments gives those that a call's tool is run with.
func (p Part) Arguments() string { return cmp.Or(p.Call.Edited, p.Text) }

// WithCall gives the part with a changed copy of its call. Parts are shared
// between goroutines, so what they point to is never changed in place.
func (p Part) WithCall(change func(*Call)) Part {
	call := *p.Call
	change(&call)
	p.Call = &call
	return p
}

// Unsettled reports whether the part is a tool call that still needs its result.
func (p Part) Unsettled() bool { return p.Call != nil && !p.Call.Status.Settled() }

// With gives the output of a call that paused, and then gave more.
func (o Output) With(more Output) Output {
	if more.Surface == nil {
		more.Surface = o.Surface
	}
	more.Files = slices.Concat(o.Files, more.Files)
	return more
}
