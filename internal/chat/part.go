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
	ContextPart   PartType = "context"   // Text for the model: with a person's message, or put to it in the course of an answer
	SystemPart    PartType = "system"    // Text: instructions that an imported chat had at this point
	FilePart      PartType = "file"      // File
	CheckPart     PartType = "check"     // Check, of the answer before it
	RecapPart     PartType = "recap"     // Text: a summary of the turn, for the reader alone
)

// Part is a piece of a message. A step is one model call with the tools that
// it asked for; a call that breaks off is made again as the step's next attempt.
type Part struct {
	Type      PartType    `json:"type" enum:"text,reasoning,tool_call,step,notice,context,system,file,check,recap"`
	Text      string      `json:"text,omitempty" doc:"For a tool call, its arguments as JSON."`
	Step      int         `json:"step,omitempty"`
	Attempt   int         `json:"attempt,omitempty"`
	Abandoned bool        `json:"abandoned,omitempty" doc:"It is no part of the answer: its attempt never finished, or it was redone. It stays visible."`
	Redone    bool        `json:"redone,omitempty" doc:"It is a draft that the model was told to correct."`
	Call      *Call       `json:"call,omitempty"`
	Done      *Step       `json:"done,omitempty"`
	Notice    *Notice     `json:"notice,omitempty"`
	File      *Attachment `json:"file,omitempty"`
	Check     *Check      `json:"check,omitempty"`
	Picks     []Pick      `json:"picks,omitempty" doc:"What the message directs the model to."`
	Recalled  []string    `json:"recalled,omitempty" doc:"The memories that it gives the model."`
	Reading   *Reading    `json:"reading,omitempty"`
	Aside     *Step       `json:"aside,omitempty" doc:"The model call that made a check or a recap."`
	Opaque    *Opaque     `json:"opaque,omitempty" hidden:"true"`
}

// Public gives the part as a client may see it. Everything that leaves the
// server passes through here.
func (p Part) Public() Part {
	p.Opaque = nil
	if p.Call != nil && p.Call.Pause != nil && p.Call.Pause.State != "" {
		pause := *p.Call.Pause
		pause.State = ""
		return p.WithCall(func(c *Call) { c.Pause = &pause })
	}
	return p
}

// ForModel reports whether a model reads the part in later requests.
func (p Part) ForModel() bool {
	return (!p.Abandoned || p.Redone) && p.Type != NoticePart && p.Type != CheckPart && p.Type != RecapPart
}

// Pick is a skill, a toolkit or one tool that a message names with a slash.
type Pick struct {
	Text      string `json:"text" doc:"As it stands in the message."`
	ToolkitID string `json:"toolkitId,omitempty"`
	Tool      string `json:"tool,omitempty"`
	SkillID   string `json:"skillId,omitempty"`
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
	Model      string   `json:"model" doc:"The model that answered, as provider/model."`
	Usage      Usage    `json:"usage"`
	Cost       *float64 `json:"cost,omitempty" doc:"In US dollars, if the model's prices are known."`
	StartedAt  int64    `json:"startedAt,omitempty"`
	FirstMs    int64    `json:"firstMs,omitempty" doc:"Until its first output."`
	DurationMs int64    `json:"durationMs"`
	Final      bool     `json:"final,omitempty" doc:"The answer ends with this step."`
}

// Opaque is a value that a provider wants back with the part it came with,
// such as a reasoning signature. It is good only for the same model after the
// same history, and never leaves the server otherwise.
type Opaque struct {
	Model  string `json:"model"`  // provider/model
	Prefix string `json:"prefix"` // a hash of the request that it answered
	Data   []byte `json:"data"`
}
