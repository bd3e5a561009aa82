package llm

import (
	"cmp"
	"time"

	"github.com/parley-chat/parley/internal/chat"
)

// Step records a call to the target that began at start and has just ended.
func (t Target) Step(start time.Time, reply Reply) *chat.Step {
	step := &chat.Step{Model: t.Ref, StartedAt: start.UnixMilli(), DurationMs: time.Since(start).Milliseconds()}
	if reply.Usage == nil {
		return step
	}
	step.Usage = *reply.Usage
	if p, u := t.Model.Prices, step.Usage; p != nil {
		step.Cost = new((p.Input*float64(u.Input-u.CachedInput-u.CacheWrite) + p.Output*float64(u.Output) +
			cmp.Or(p.CachedInput, p.Input)*float64(u.CachedInput) + cmp.Or(p.CacheWrite, p.Input)*float64(u.CacheWrite)) / 1e6)
	}
	return step
}
