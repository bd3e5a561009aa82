package chat

import "encoding/json"

// PauseKind says what a run waits for.
type PauseKind string

// The kinds of pause, with what an Answer to each holds. One that is not
// Approved declines, and its Text may say why.
const (
	Approval     PauseKind = "approval"      // Values may replace the arguments
	FrontendTool PauseKind = "frontend_tool" // Text is the result from the caller's own program
	Question     PauseKind = "question"      // Text
	Form         PauseKind = "form"          // Values, unless it is filled in at a URL
	Surface      PauseKind = "surface"       // Values: {action, context?, data?}
	PlanReview   PauseKind = "plan"          // Values may hold {steps: [{text, skip?}]}; declining with Text asks for a revision
	Connection   PauseKind = "connection"    // nothing; connecting the account answers it
)

// Risk is how much harm a tool could do.
type Risk string

// The levels of risk.
const (
	RiskRead        Risk = "read"
	RiskWrite       Risk = "write"
	RiskDestructive Risk = "destructive"
)

// Pause is a run's question to the person who started it.
type Pause struct {
	ID        string          `json:"id"`
	Kind      PauseKind       `json:"kind" enum:"approval,frontend_tool,question,form,surface,plan,connection"`
	Message   string          `json:"message,omitempty" doc:"The question, what a form is for, a plan's goal, or why a call needs approval."`
	Schema    json.RawMessage `json:"schema,omitempty" doc:"The JSON Schema of an answer's values."`
	Options   []string        `json:"options,omitempty" doc:"A question's suggested answers, or a plan's steps."`
	Multiple  bool            `json:"multiple,omitempty" doc:"Several of a question's options may be chosen."`
	URL       string          `json:"url,omitempty" doc:"Where a form is filled in, if that is on another site."`
	ToolkitID string          `json:"toolkitId,omitempty" doc:"The toolkit to connect."`
	ExpiresAt int64           `json:"expiresAt,omitempty" doc:"Set if it holds a live call, which ends then, or when the server stops."`

	// For an approval.
	Risk       Risk `json:"risk,omitempty" enum:"read,write,destructive"`
	Sensitive  bool `json:"sensitive,omitempty" doc:"An admin's rule has it ask in every mode."`
	Repeat     bool `json:"repeat,omitempty" doc:"An earlier call like this one was cut short and may have had its effect."`
	RestOfTurn bool `json:"restOfTurn,omitempty" doc:"The tool may be allowed for the rest of the turn."`

	// State is what the tool needs to go on. It never leaves the server.
	State string `json:"state,omitempty" hidden:"true"`
}

// Answer is the reply to a pause.
type Answer struct {
	Approved   bool            `json:"approved" doc:"False declines. For a frontend tool, whether it succeeded."`
	Text       string          `json:"text,omitempty" maxLength:"1000000" doc:"The answer to a question, a frontend tool's result, or why it is declined. For a plan, what to revise."`
	Values     json.RawMessage `json:"values,omitempty" doc:"An object that fits the pause's schema: edited arguments, a form's fields, a surface's {action, context, data}, or a plan's {steps: [{text, skip}]}."`
	RestOfTurn bool            `json:"restOfTurn,omitempty" doc:"Also allows the tool for the rest of the turn, where the pause offers that."`
}

// Replied is a pause that is over, as the conversation remembers it.
type Replied struct {
	Kind    PauseKind `json:"kind" enum:"question,form,surface,plan"`
	Message string    `json:"message,omitempty"`
	Answer  Answer    `json:"answer"`
}
