package run

import (
	"context"
	"time"

	"github.com/parley-chat/parley/internal/agent"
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
		// Unless its owner has changed the model or the budget meanwhile.
		if w.keep != nil && c.Row.Model == w.row.Model && c.Row.Settings == w.row.Settings {
			c.SetBoundary(*w.keep)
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
		// A message that came just before the pause cancels it, as one just after would.
		if *r, err = c.giveWay(ctx, *r); err != nil {
			return err
		}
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
	var next chat.Message
	steps := w.nextStep() - 1
	_, err := w.transition(func(ctx context.Context, c *Change, r *db.Run, answer chat.Message) error {
		next = chat.Message{}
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
		next, err = c.open(ctx, r, questions)
		return err
	})
	if err != nil || next.ID == "" {
		return err
	}
	w.stepsBefore, w.since, w.draft = steps, time.Now(), chat.NewDraft(next)
	w.stored()
	return w.loadPast()
}

// Trim implements agent.Turn.
func (w *worker) Trim(to agent.Boundary) error {
	if to == w.past.Boundary {
		return nil
	}
	w.boundary = to
	return w.loadPast()
}

// KeepTrim implements agent.Turn. The boundary is stored with the next transition.
func (w *worker) KeepTrim() { w.keep = new(w.boundary) }

// Past implements agent.Turn. It changes only between steps, on the loop's own goroutine.
func (w *worker) Past() *agent.Past { return w.past }

func (w *worker) loadPast() error {
	return w.engine.persist(func(ctx context.Context) (err error) {
		w.past, err = LoadPast(ctx, w.engine.store.Queries, w.row, w.boundary, w.draft.Depth-1)
		return err
	})
}
