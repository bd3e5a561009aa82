package agent

import (
	"context"
	"strings"

	"github.com/parley-chat/parley/internal/tool"
)

// Builtin is a toolkit of Parley's own, which an agent or a chat can switch on.
type Builtin struct {
	ID, Name, Description string

	Tools       tool.List
	Preapproved []string // tools that switching it on allows
	Hooks       Hooks
	// Unavailable, if set, says why a user cannot have it now, or nothing if they can.
	Unavailable func(ctx context.Context, userID string) (string, error)
}

// Instruct adds to the agent's instructions.
func (a *Agent) Instruct(text string) {
	a.Instructions = strings.TrimLeft(a.Instructions+"\n\n"+text, "\n")
}
