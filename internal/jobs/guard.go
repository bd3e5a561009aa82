package jobs

import (
	"fmt"
	"log/slog"
	"runtime/debug"
)

// Guard gives a panic in fn as an error. Work on what users, models and tools
// send goes through it, since a panic outside a request ends the whole server.
func Guard(fn func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			slog.Error("recovered from a panic", "panic", p, "stack", string(debug.Stack()))
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	return fn()
}
