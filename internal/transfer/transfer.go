// Package transfer moves conversations in and out: it reads the exports of other
// products and its own, and writes JSON and Markdown.
package transfer

import (
	"os"
	"sync"

	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/fault"
)

// limits bound what an import may cost. docs/moving.md states them.
type limits struct {
	upload       int64
	expanded     int64 // all that is in a ZIP
	directory    int64 // a ZIP's list of entries, which is held in memory
	conversation int   // as JSON
	nesting      int   // LibreChat nests twice for each message
}

var usualLimits = limits{upload: 16 << 30, expanded: 32 << 30, directory: 64 << 20, conversation: 256 << 20, nesting: 100_000}

// Service imports and exports for an actor.
type Service struct {
	conversations *conversation.Service
	dir           string
	limits        limits
	importing     sync.Map // user ids
}

// New makes the service. Uploads wait in dir, where it drops what a crash left.
func New(conversations *conversation.Service, dir string) (*Service, error) {
	if err := os.RemoveAll(dir); err != nil {
		return nil, err
	}
	return &Service{conversations: conversations, dir: dir, limits: usualLimits}, os.MkdirAll(dir, 0o700)
}

func invalid(format string, args ...any) error { return fault.Invalid("", format, args...) }

func tooLarge(format string, args ...any) error {
	return fault.New(fault.KindTooLarge, format, args...)
}
