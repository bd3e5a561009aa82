package chat

// CheckStatus says what came of a self-check.
type CheckStatus string

// The states of a check.
const (
	Checking        CheckStatus = "checking"
	CheckPassed     CheckStatus = "passed"
	CheckAttention  CheckStatus = "needs_attention" // something is doubtful, and the work went on
	CheckCorrecting CheckStatus = "correcting"      // it went back to the model to be repaired
	CheckBlocked    CheckStatus = "blocked"         // the call was not run
	CheckFailed     CheckStatus = "failed"          // the rounds of repair are used up
)

// Check is an agent's self-check of one call, or of its answer.
type Check struct {
	Status      CheckStatus `json:"status" enum:"checking,passed,needs_attention,correcting,blocked,failed"`
	Score       *int        `json:"score,omitempty" minimum:"0" maximum:"100" doc:"For an answer."`
	Round       int         `json:"round,omitempty" doc:"How many repairs came before."`
	Problems    []string    `json:"problems,omitempty"`
	Suggestions []string    `json:"suggestions,omitempty"`
}
