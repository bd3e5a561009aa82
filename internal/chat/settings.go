package chat

import (
	"cmp"
	"encoding/json"
)

// Settings adjust how one conversation is answered. The zero value changes nothing.
type Settings struct {
	Effort     string     `json:"effort,omitempty" enum:"low,medium,high" doc:"How much a reasoning model thinks."`
	Creativity int        `json:"creativity,omitempty" minimum:"0" maximum:"5" doc:"From 1 to 5. 0 leaves it to the model."`
	MaxOutput  int        `json:"maxOutput,omitempty" minimum:"0" doc:"Tokens for one model call. 0 is Auto."`
	StepLimit  *int       `json:"stepLimit,omitempty" minimum:"0" maximum:"999" doc:"In place of the agent's."`
	Context    Budget     `json:"context,omitzero"`
	Permission Permission `json:"permission,omitempty" enum:"read_only,ask,always_ask,automatic" doc:"What runs without asking, from the next turn on. Left out, it is ask."`
	Mode       string     `json:"mode,omitempty" enum:"execute,plan" doc:"Left out, it is plan for an agent that plans first, and otherwise execute."`
	Draft      bool       `json:"draft,omitempty" doc:"For an agent's editor: its draft answers, in place of what is published."`
}

// Permission says what a conversation's tools may do unasked.
type Permission string

// The permission modes.
const (
	ReadOnly    Permission = "read_only"
	AskToChange Permission = "ask"
	AlwaysAsk   Permission = "always_ask"
	Automatic   Permission = "automatic"
)

// The modes of work.
const (
	ExecuteMode = "execute"
	PlanMode    = "plan" // only reads are allowed until the user accepts a plan
)

// The ways to make room in a model's context.
const (
	OldestFirst  = "oldest"
	ByImportance = "importance" // old tool output goes first, and the opening request stays
)

// Budget says how much of a conversation a model is shown, and what goes first.
type Budget struct {
	MaxTokens    int     `json:"maxTokens,omitempty" minimum:"0" doc:"0 is all that the model's window allows."`
	KeepRecent   int     `json:"keepRecent,omitempty" minimum:"0" maximum:"200" doc:"Messages that stay even over the budget, as far as the window allows. 0 means 4."`
	Strategy     string  `json:"strategy,omitempty" enum:"oldest,importance" doc:"Left out, it is oldest."`
	DropSystem   bool    `json:"dropSystem,omitempty" doc:"An imported chat's system messages go with their turn. The agent's instructions always stay."`
	Summaries    bool    `json:"summaries,omitempty" doc:"Old turns are summarised before they would be dropped."`
	Instructions string  `json:"summaryInstructions,omitempty" maxLength:"4000"`
	Trigger      float64 `json:"trigger,omitempty" minimum:"0" maximum:"1" doc:"The part of the budget at which a summary is written. 0 means 0.75."`
}

// Within gives the budget for a model that has room for so many tokens.
func (b Budget) Within(room int) int { return min(cmp.Or(b.MaxTokens, room), room) }

// Recent is KeepRecent, or its default.
func (b Budget) Recent() int { return cmp.Or(b.KeepRecent, 4) }

// SummarizeAt is Trigger, or its default.
func (b Budget) SummarizeAt() float64 { return cmp.Or(b.Trigger, 0.75) }

// Encode gives the stored form, which is empty for the zero value.
func (s Settings) Encode() string {
	if s == (Settings{}) {
		return ""
	}
	data, _ := json.Marshal(s) // it holds nothing that JSON cannot
	return string(data)
}

// DecodeSettings undoes Encode.
func DecodeSettings(stored string) (s Settings) {
	if stored != "" {
		_ = json.Unmarshal([]byte(stored), &s) // Encode wrote it
	}
	return s
}
