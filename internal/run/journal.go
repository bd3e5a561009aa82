package run

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/live"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// Timers fire on multiples of these, on the same instants for all runs, so that
// they share wake-ups and commits.
const (
	// frame is how often streamed text is published. A part's first text goes at once.
	frame = 64 * time.Millisecond
	// Text is stored at the first multiple of batch that is storeAfter later.
	batch      = 3 * frame
	storeAfter = 9 * frame
)

// journal is a worker's answer, on its way from the model to watchers and to
// the database. The worker's mu guards it.
type journal struct {
	draft      *chat.Draft
	held       []byte // text that waits for the next frame
	heldIndex  int
	storeAt    time.Time // when unstored is due
	progressed bool      // a step or a call has finished in this epoch
	timer      *time.Timer
	wakeAt     time.Time // when timer fires; zero if it is not set
	closed     bool

	tail     sync.Mutex  // with mu, guards changes to unstored, which readers need while a write is stuck
	unstored []chat.Edit // published, and not yet in the database
}

// ID implements agent.Turn.
func (w *worker) ID() (conversationID, answerID string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.conversationID, w.draft.ID
}

// Parts implements agent.Turn.
func (w *worker) Parts() []chat.Part {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.publishHeld()
	return slices.Clone(w.draft.Parts)
}

// Add implements agent.Turn.
func (w *worker) Add(part chat.Part) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.progressed = w.progressed || part.Done != nil
	index := len(w.draft.Parts)
	w.set(index, part)
	return index
}

// Set implements agent.Turn.
func (w *worker) Set(index int, part chat.Part) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.set(index, part)
}

// Append implements agent.Turn.
func (w *worker) Append(index int, text string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if index != w.heldIndex {
		w.publishHeld()
	}
	if len(w.held) == 0 {
		w.schedule(time.Now().Truncate(frame).Add(frame))
	}
	w.held, w.heldIndex = append(w.held, text...), index
}

// NextStep implements agent.Turn.
func (w *worker) NextStep() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.nextStep()
}

func (w *worker) nextStep() int {
	for _, p := range slices.Backward(w.draft.Parts) {
		if p.Done != nil {
			return p.Step + 1
		}
	}
	return w.stepsBefore + 1
}

// Abandon implements agent.Turn.
func (w *worker) Abandon() { w.abandon() }

// abandon reports whether there was an unfinished attempt.
func (w *worker) abandon() (found bool) {
	step := w.NextStep()
	for i, p := range w.Parts() {
		if p.Step != step || p.Abandoned {
			continue
		}
		if p.Abandoned, p.Opaque, found = true, nil, true; p.Call != nil {
			p = p.WithCall(func(c *chat.Call) { c.Status = chat.CallCancelled })
		}
		w.Set(i, p)
	}
	return found
}

func (w *worker) set(index int, part chat.Part) {
	w.publishHeld()
	w.record(w.number(chat.Edit{Index: index, Part: &part}))
}

func (w *worker) publishHeld() {
	if len(w.held) > 0 {
		w.record(w.number(chat.Edit{Index: w.heldIndex, Text: string(w.held)}))
		w.held = w.held[:0]
	}
}

func (w *worker) number(e chat.Edit) chat.Edit {
	e.MessageID, e.Epoch, e.Seq = w.draft.ID, w.epoch, w.draft.Seq+1
	return e
}

// record makes an edit that will be stored within a second.
func (w *worker) record(e chat.Edit) {
	if len(w.unstored) == 0 {
		w.storeAt = time.Now().Add(storeAfter).Truncate(batch).Add(batch)
		w.schedule(w.storeAt)
	}
	w.tail.Lock()
	w.unstored = append(w.unstored, e)
	w.tail.Unlock()
	w.publish(e)
}

func (w *worker) publish(e chat.Edit) {
	w.draft.Apply(e)
	if e.Part != nil {
		e.Part = new(e.Part.Public())
	}
	w.engine.bus.Publish(live.Conversation(w.conversationID), &chat.Event{Type: chat.EditEvent, ConversationID: w.conversationID, Edit: &e})
}

func (w *worker) unstoredEdits() []chat.Edit {
	w.tail.Lock()
	defer w.tail.Unlock()
	return slices.Clip(w.unstored)
}

func (w *worker) stored() {
	w.tail.Lock()
	w.unstored = nil
	w.tail.Unlock()
}

// schedule has tick called at the given time, unless it will be sooner.
func (w *worker) schedule(at time.Time) {
	if !w.wakeAt.IsZero() && !at.Before(w.wakeAt) {
		return
	}
	w.wakeAt = at
	if w.timer == nil {
		w.timer = time.AfterFunc(time.Until(at), w.tick)
	} else {
		w.timer.Reset(time.Until(at))
	}
}

func (w *worker) tick() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return
	}
	w.wakeAt = time.Time{}
	w.publishHeld()
	if len(w.unstored) > 0 && !time.Now().Before(w.storeAt) {
		// After a failure the edits stay held, and the stream goes on.
		if err := w.write(context.Background(), nil); err != nil && !errors.Is(err, errStale) {
			slog.Warn("store streamed text; trying again", "run", w.runID, "error", err)
		}
		w.storeAt = time.Now().Add(storeAfter)
	}
	if len(w.unstored) > 0 {
		w.schedule(w.storeAt)
	}
}

// write stores the unstored edits, together with what fn does and the edit that
// it returns, if any. That edit is published only once it is stored.
func (w *worker) write(ctx context.Context, fn func(*store.Tx, db.Run) (*chat.Edit, error)) error {
	var last *chat.Edit
	err := w.engine.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, w.conversationID); err != nil {
			return err
		}
		r, err := w.fence(ctx, tx)
		if err != nil {
			return err
		}
		edits := w.unstored
		if fn != nil {
			if last, err = fn(tx, r); err != nil {
				return err
			}
			if last != nil {
				edits = append(slices.Clip(edits), *last)
			}
		}
		if r.Crashes > 0 && w.progressed {
			r.Crashes = 0
			if err := tx.SaveRun(ctx, db.SaveRunParams(r)); err != nil {
				return err
			}
		}
		return tx.AppendEdits(ctx, edits)
	})
	if err != nil {
		return err
	}
	w.stored()
	if last != nil {
		w.publish(*last)
	}
	return nil
}

func (w *worker) close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed = true; w.timer != nil {
		w.timer.Stop()
	}
}
