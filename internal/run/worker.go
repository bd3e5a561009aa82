package run

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/jobs"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const maxCrashes = 3

// worker holds a run for one epoch. It is the agent.Turn that the loop works for.
type worker struct {
	engine         *Engine
	runID          string
	conversationID string
	userID         string
	epoch          int64

	// Stop ends both contexts. A shutdown spares acting, which tools run in.
	thinking, acting context.Context
	stop             context.CancelCauseFunc
	nudges           broadcast // says that a pause may have been answered

	// These belong to the loop's goroutine.
	row      db.Conversation // as it was claimed
	past     *agent.Past
	boundary agent.Boundary
	keep     *agent.Boundary

	mu          sync.Mutex // held while writing, so that edits are numbered in the order of their commits
	stepsBefore int
	since       time.Time // when work on the answer was last taken up
	journal
}

// Advance works on a run until it ends or waits. It does nothing to a run that
// has already ended or waits.
func (e *Engine) Advance(runID string) {
	if err := e.advance(runID); err != nil && !errors.Is(err, errStale) && !errors.Is(err, errShutdown) {
		slog.Error("advance a run", "run", runID, "error", err)
	}
}

func (e *Engine) advance(runID string) error {
	w := &worker{engine: e, runID: runID}
	var r db.Run
	err := e.persist(func(ctx context.Context) (err error) {
		r, err = e.store.Run(ctx, runID)
		return err
	})
	if err != nil {
		return err
	}
	w.conversationID, w.userID = r.ConversationID, r.UserID
	var stopActing, stopThinking context.CancelCauseFunc
	w.acting, stopActing = context.WithCancelCause(e.working)
	w.thinking, stopThinking = context.WithCancelCause(e.thinking)
	w.stop = func(cause error) { stopActing(cause); stopThinking(cause) }
	defer w.stop(nil)

	// It listens before it claims, so a Stop is either heard or read from the row.
	if r.Status == waiting || r.Status == ended {
		return nil
	}
	e.workers.Store(w.conversationID, w)
	defer e.workers.CompareAndDelete(w.conversationID, w)
	defer w.close()
	r, err = w.claim()
	if err != nil {
		return err
	}
	if r.Stop {
		w.stop(errStopped)
	}
	if w.abandon() {
		w.Add(chat.NewNotice(chat.NoticeRestart, "", ""))
	}
	for again := true; again && err == nil; {
		again, err = w.rest(w.work(r))
	}
	return err
}

// claim raises the run's epoch, after which no earlier worker can write.
func (w *worker) claim() (r db.Run, err error) {
	var answer chat.Message
	_, err = w.change(func(ctx context.Context, c *Change) (err error) {
		if r, err = c.Run(ctx, w.runID); err != nil {
			return err
		}
		switch r.Status {
		case running:
			r.Crashes++
		case waiting, ended:
			return errStale
		}
		r.Status, c.Row.Status = running, chat.Running
		r.Epoch++
		if answer, err = store.LoadMessage(ctx, c.Queries, w.conversationID, r.MessageID); err != nil {
			return err
		}
		answer.Status, answer.Epoch, w.row = chat.MessageRunning, r.Epoch, c.Row
		if err := c.mark(ctx, answer); err != nil {
			return err
		}
		return c.saveRun(ctx, r)
	})
	w.epoch, w.stepsBefore, w.since, w.draft = r.Epoch, int(r.StepsBefore), time.Now(), chat.NewDraft(answer)
	return r, err
}

// work runs the agent, and gives the reason why it stopped.
func (w *worker) work(r db.Run) error {
	if err := jobs.Guard(func() error { return w.answer(r) }); err != nil {
		return cmp.Or(context.Cause(w.thinking), err)
	}
	return nil
}

func (w *worker) answer(r db.Run) error {
	if r.Crashes >= maxCrashes {
		return fault.Conflict("The server stopped %d times at this point of the answer, so it was given up.", maxCrashes)
	}
	req, err := DecodeRequest(r.Request)
	if err != nil {
		return err
	}
	var a *agent.Agent
	err = w.engine.persist(func(ctx context.Context) (err error) {
		a, err = w.engine.agents.Prepare(ctx, w.userID, req)
		return err
	})
	if err != nil {
		return err
	}
	a.Adjust(chat.DecodeSettings(w.row.Settings))
	if w.past == nil {
		w.boundary = Boundary(w.row, a.Models[0].Model.ContextWindow)
		if err := w.loadPast(); err != nil {
			return err
		}
	}
	return a.Run(w.thinking, w)
}

// rest records why the work stopped. It reports whether there is more to do after all.
func (w *worker) rest(reason error) (again bool, err error) {
	switch {
	case reason == nil:
		return false, w.end(chat.MessageCompleted, chat.Idle)
	case errors.Is(reason, errStale):
		return false, reason
	case errors.Is(reason, agent.ErrWaiting):
		return w.wait()
	case errors.Is(reason, errShutdown):
		return false, w.release()
	case errors.Is(reason, errStopped):
		w.dropCalls("The tool was not run: the user stopped the answer.")
		return false, w.end(chat.MessageInterrupted, chat.Interrupted)
	}
	w.dropCalls("The tool was not run: the answer failed first.")
	w.Add(chat.NewNotice(chat.NoticeError, "", w.explain(reason)))
	return false, w.end(chat.MessageFailed, chat.Failed)
}

func (w *worker) explain(err error) string {
	_, fromProvider := errors.AsType[*llm.Error](err)
	if _, refusal := errors.AsType[*fault.Error](err); refusal || fromProvider {
		return err.Error()
	}
	slog.Error("a run failed", "run", w.runID, "error", err)
	return "Something went wrong inside Parley. The server's log has the cause, under run " + w.runID + "."
}

// change makes a change to the conversation, however long the database takes.
func (w *worker) change(fn func(context.Context, *Change) error) (now chat.Conversation, err error) {
	err = w.engine.persist(func(ctx context.Context) error {
		now, err = w.engine.Change(ctx, w.conversationID, func(c *Change) error { return fn(ctx, c) })
		return err
	})
	return now, err
}

// fence reads the run inside a transaction, and fails if it is no longer this worker's.
func (w *worker) fence(ctx context.Context, tx *store.Tx) (db.Run, error) {
	r, err := tx.Run(ctx, w.runID)
	if err != nil && !store.Missing(err) {
		return r, err
	}
	if r.Epoch != w.epoch || r.Status != running {
		w.stop(errStale)
		return r, errStale
	}
	if r.Stop {
		w.stop(errStopped)
	}
	return r, nil
}
