package chat

// PartType tells which of a part's fields are set.
type PartType string

// The kinds of part.
const (
	TextPart      PartType = "text"      // Text
	ReasoningPart PartType = "reasoning" // Text
	CallPart      PartType = "tool_call" // Call; Text holds the arguments as JSON
	StepPart      PartType = "step"      // Done; closes a model call that finished
	NoticePart    PartType = "notice"    // Notice
	ContextPart   PartType = "context"   // Text that goes to the model with a person's message
	SystemPart    PartType = "system"    // Text: instructions that an imported chat had at this point
	FilePart      PartType = "file"      // File
)

// Part is a piece of a message. A step is one model call with the tools that
// it asked for; a call that breaks off is made again as the step's next attempt.
type Part struct {
	Type      PartType    `json:"type" enum:"text,reasoning,tool_call,step,notice,context,system,file"`
	Text      string      `json:"text,omitempty" doc:"For a tool call, its arguments as JSON."`
	Step      int         `json:"step,omitempty"`
	Attempt   int         `json:"attempt,omitempty"`
	Abandoned bool        `json:"abandoned,omitempty" doc:"Its attempt never finished. It stays visible, and no model sees it."`
	Call      *Call       `json:"call,omitempty"`
	Done      *Step       `json:"done,omitempty"`
	Notice    *Notice     `json:"notice,omitempty"`
	File      *Attachment `json:"file,omitempty"`
	Opaque    *Opaque     `json:"opaque,omitempty" hidden:"true"`
}

// Public gives the part as a client may see it. Everything that leaves the
// server passes through here.
func (p Part) Public() Part {
	p.Opaque = nil
	return p
}

const briefResult = 32 << 10

// Brief gives the part with only the start of a long result, so that a page of
// messages stays small whatever the tools returned.
func (p Part) Brief() Part {
	if p.Call == nil || len(p.Call.Result) <= briefResult {
		return p
	}
	return p.WithCall(func(c *Call) { c.Result, c.Size = Clip(c.Result, briefResult), len(c.Result) })
}

// Attachment is a file in a message.
type Attachment struct {
	ID        string `json:"id,omitempty" doc:"For /api/files/{id}. Empty if only its name is known."`
	Name      string `json:"name"`
	MediaType string `json:"mediaType,omitempty"`
	Size      int64  `json:"size,omitempty"`
}

// Step records a finished model call.
type Step struct {
	Model      string `json:"model" doc:"The model that answered, as provider/model."`
	Usage      Usage  `json:"usage"`
	DurationMs int64  `json:"durationMs"`
	Final      bool   `json:"final,omitempty" doc:"The answer ends with this step."`
}

// Opaque is a value that a provider wants back with the part it came with,
// such as a reasoning signature. It is good only for the same model after the
// same history, and never leaves the server otherwise.
type Opaque struct {
	Model  string `json:"model"`  // provider/model
	Prefix string `json:"prefix"` // a hash of the request that it answered
	Data   []byte `json:"data"`
}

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
	DurationMs int64      `json:"durationMs,omitempty"`
}

// PauseKind says what a run waits for.
type PauseKind string

// The kinds of pause.
const (
	Approval     PauseKind = "approval"
	FrontendTool PauseKind = "frontend_tool" // the caller's own program runs the tool
)

// Pause is a run's question to the person who started it.
type Pause struct {
	ID     string    `json:"id"`
	Kind   PauseKind `json:"kind" enum:"approval,frontend_tool"`
	Repeat bool      `json:"repeat,omitempty" doc:"An earlier call like this one was cut short and may have had its effect."`
}

// Answer is the reply to a pause.
type Answer struct {
	Approved bool   `json:"approved" doc:"For an approval, whether the tool may run. For a frontend tool, whether it succeeded."`
	Text     string `json:"text,omitempty" maxLength:"1000000" doc:"Why it was denied, or the frontend tool's result."`
}

// NoticeKind names something that the reader must not be left to guess.
type NoticeKind string

// The kinds of notice, with what Subject and Detail hold.
const (
	NoticeError     NoticeKind = "error"           // the run failed; Detail is the cause
	NoticeRetry     NoticeKind = "retry"           // Subject, a model, is asked again; Detail is the cause
	NoticeFallback  NoticeKind = "fallback"        // Subject, a model, takes over; Detail is why
	NoticeRestart   NoticeKind = "restart"         // the server restarted in the middle of a model call
	NoticeStepLimit NoticeKind = "step_limit"      // Subject is the limit
	NoticeLength    NoticeKind = "length"          // the answer was cut at the output limit
	NoticeRefusal   NoticeKind = "refusal"         // the model or its provider declined to answer
	NoticeEmpty     NoticeKind = "empty"           // the model finished without saying anything
	NoticeTrimmed   NoticeKind = "trimmed"         // old turns no longer fit the window of Subject, a model
	NoticeSkipped   NoticeKind = "toolkit_skipped" // Subject, a toolkit, was left out; Detail is why
	NoticeNoTools   NoticeKind = "no_tools"        // Subject, a model, cannot call tools
)

// Notice tells the reader what happened. Clients put it into words.
type Notice struct {
	Kind    NoticeKind `json:"kind" enum:"error,retry,fallback,restart,step_limit,length,refusal,empty,trimmed,toolkit_skipped,no_tools"`
	Subject string     `json:"subject,omitempty"`
	Detail  string     `json:"detail,omitempty"`
}

// NewNotice makes a notice part.
func NewNotice(kind NoticeKind, subject, detail string) Part {
	return Part{Type: NoticePart, Notice: &Notice{Kind: kind, Subject: subject, Detail: detail}}
}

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
