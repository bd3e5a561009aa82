package run

import (
	"context"
	"slices"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store/db"
)

// transition is a fenced change that a worker makes. fn gets the run, which is
// then saved, and the answer with the time worked so far. The caller holds mu.
func (w *worker) transition(fn func(ctx context.Context, c *Change, r *db.Run, answer chat.Message) error) (chat.Conversation, error) {
	w.publishHeld()
	answer := w.draft.Copy()
	answer.WorkedMs += time.Since(w.since).Milliseconds()
	return w.change(func(ctx context.Context, c *Change) error {
		r, err := w.fence(ctx, c.Tx)
		if err != nil {
			return err
		}
		if w.progressed {
			r.Crashes = 0
		}
		if err := fn(ctx, c, &r, answer); err != nil {
			return err
		}
		if err := c.saveRun(ctx, r); err != nil {
			return err
		}
		return c.StartNext(ctx)
	})
}

// end closes the answer and the run, and starts the next run if a message waits.
func (w *worker) end(status chat.MessageStatus, then chat.Status) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	now, err := w.transition(func(ctx context.Context, c *Change, r *db.Run, answer chat.Message) error {
		if status != chat.MessageCompleted {
			if err := c.ClosePauses(ctx, r.ID); err != nil {
				return err
			}
			if err := c.GiveUpToolCalls(ctx, r.ID); err != nil {
				return err
			}
		}
		r.Status, c.Row.Status, answer.Status = ended, then, status
		return c.fold(ctx, answer)
	})
	return w.rested(now, err)
}

// wait lets go of the run until a pause is answered, unless one already is.
func (w *worker) wait() (again bool, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	now, err := w.transition(func(ctx context.Context, c *Change, r *db.Run, answer chat.Message) (err error) {
		if again, err = c.HasPauseToAct(ctx, r.ID); err != nil || again || r.Stop {
			again = true
			return err
		}
		r.Status, c.Row.Status, answer.Status = waiting, chat.Waiting, chat.MessageWaiting
		return w.park(ctx, c, answer)
	})
	if again {
		return true, err
	}
	return false, w.rested(now, err)
}

// release hands the run back, for the next process to go on with.
func (w *worker) release() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, err := w.transition(func(ctx context.Context, c *Change, r *db.Run, answer chat.Message) error {
		r.Status = queued
		return w.park(ctx, c, answer)
	})
	w.closed = true
	return err
}

// park stores what the worker holds of an answer that stays open.
func (w *worker) park(ctx context.Context, c *Change, answer chat.Message) error {
	if err := c.AppendEdits(ctx, w.unstored); err != nil {
		return err
	}
	return c.mark(ctx, answer)
}

func (w *worker) rested(now chat.Conversation, err error) error {
	w.closed = true
	if err == nil && w.engine.Rested != nil {
		w.engine.Rested(now)
	}
	return err
}

// Join implements agent.Turn.
func (w *worker) Join() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	var past []chat.Message
	var next chat.Message
	steps := w.nextStep() - 1
	_, err := w.transition(func(ctx context.Context, c *Change, r *db.Run, answer chat.Message) error {
		past = nil
		if r.Stop {
			return errStopped // the queued messages are for the next run
		}
		questions, _, err := c.take(ctx, r)
		if err != nil || len(questions) == 0 {
			return err
		}
		answer.Status, r.StepsBefore = chat.MessageCompleted, int64(steps)
		if err := c.fold(ctx, answer); err != nil {
			return err
		}
		questions, next, err = c.open(ctx, r, questions)
		past = append([]chat.Message{answer}, questions...)
		return err
	})
	if err == nil && past != nil {
		w.history, w.stepsBefore, w.since, w.draft = slices.Concat(w.history, past), steps, time.Now(), chat.NewDraft(next)
		w.stored()
	}
	return err
}

// Trim implements agent.Turn.
func (w *worker) Trim(n int) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.history = w.history[n:]
	_, err := w.transition(func(_ context.Context, c *Change, _ *db.Run, _ chat.Message) error {
		c.Row.ContextFrom = w.history[0].Depth
		return nil
	})
	return err
}

// History implements agent.Turn.
func (w *worker) History() []chat.Message {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.history
}
