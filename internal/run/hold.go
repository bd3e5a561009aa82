package run

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store/db"
)

const holdLimit = 10 * time.Minute

var errUnanswered = errors.New("nobody answered its question within ten minutes")

// holder lets one call ask while it stays under way. The run keeps its worker,
// and only the conversation says that it waits.
type holder struct {
	*worker
	index int
	call  context.Context
	cut   context.CancelCauseFunc
	turns sync.Mutex // a call has one pause at a time
}

// release ends the call's questions.
func (h *holder) release() {
	h.cut(nil)
	h.turns.Lock() // one that is open closes first
	defer h.turns.Unlock()
}

// hold implements tool.Input.Hold.
func (h *holder) hold(ctx context.Context, pause chat.Pause) (answer chat.Answer, err error) {
	h.turns.Lock()
	defer h.turns.Unlock()
	if h.call.Err() != nil {
		return answer, h.call.Err()
	}
	pause.ExpiresAt = time.Now().Add(holdLimit).UnixMilli()
	var id string
	err = h.enter(h.index, func(ctx context.Context, e *entry) error {
		if err := e.closePause(ctx); err != nil { // one that was answered before this call was made again
			return err
		}
		err := e.open(ctx, pause, "", "")
		id = e.part.Call.Pause.ID
		return err
	})
	if err != nil {
		return answer, err
	}
	answer, unanswered := h.await(ctx, id)
	err = h.enter(h.index, func(ctx context.Context, e *entry) error {
		if unanswered == nil {
			e.remember(answer)
		}
		return e.closePause(ctx)
	})
	if err == nil {
		_, err = h.change(func(ctx context.Context, c *Change) error {
			r, err := h.fence(ctx, c.Tx)
			if err != nil {
				return err
			}
			return c.requeue(ctx, r)
		})
	}
	return answer, errors.Join(unanswered, err)
}

// await gives the pause's answer. One that was withdrawn counts as declined.
func (h *holder) await(ctx context.Context, id string) (answer chat.Answer, err error) {
	expired := time.After(holdLimit)
	for {
		nudged := h.Answered()
		var row db.PauseRow
		_, err := h.change(func(ctx context.Context, c *Change) error {
			r, err := h.fence(ctx, c.Tx)
			if err != nil {
				return err
			}
			if row, err = c.Pause(ctx, id); row.Pause.Status == pauseOpen && !r.Stop {
				c.Row.Status = chat.Waiting
			}
			return err
		})
		if err != nil {
			return answer, err
		}
		if row.Pause.Status != pauseOpen {
			return answerTo(row.Pause)
		}
		select {
		case <-nudged:
		case <-time.After(sweepEvery):
		case <-expired:
			h.cut(errUnanswered)
			return answer, errUnanswered
		case <-h.thinking.Done(): // a shutdown waits for tools, but not for people
			h.cut(context.Cause(h.thinking))
			return answer, context.Cause(h.thinking)
		case <-h.call.Done():
			return answer, h.call.Err()
		case <-ctx.Done():
			return answer, ctx.Err()
		}
	}
}

// Answered implements agent.Turn.
func (w *worker) Answered() <-chan struct{} { return w.nudges.next() }

// broadcast wakes all who wait for its next signal.
type broadcast struct {
	mu      sync.Mutex
	pending chan struct{}
}

func (b *broadcast) next() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.pending == nil {
		b.pending = make(chan struct{})
	}
	return b.pending
}

func (b *broadcast) signal() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.pending != nil {
		close(b.pending)
		b.pending = nil
	}
}
