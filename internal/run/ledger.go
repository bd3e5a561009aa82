package run

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/tool"
)

// entry is one tool call inside a transaction. Its methods change the ledger,
// the pause and the part together.
type entry struct {
	tx    *store.Tx
	run   db.Run
	index int
	part  chat.Part
}

// enter commits what fn does to the call at index.
func (w *worker) enter(index int, fn func(context.Context, *entry) error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.publishHeld()
	before := w.draft.Parts[index]
	return w.engine.persist(func(ctx context.Context) error {
		return w.write(ctx, func(tx *store.Tx, r db.Run) (*chat.Edit, error) {
			e := &entry{tx, r, index, before}
			if err := fn(ctx, e); err != nil || e.part.Call == before.Call {
				return nil, err
			}
			w.progressed = w.progressed || !e.part.Unsettled()
			return new(w.number(chat.Edit{Index: index, Part: &e.part})), nil
		})
	})
}

// admit decides what becomes of a call. If the tool is to run, it has recorded
// that, and gives the answer to the tool's own pause if there was one.
func (e *entry) admit(ctx context.Context, offer tool.Offer) (run bool, answer *chat.Answer, err error) {
	before, err := e.tx.ToolCallStatus(ctx, e.run.ID, int64(e.part.Step), int64(e.index))
	if err != nil && !store.Missing(err) {
		return false, nil, err
	}
	if before == chat.CallRunning && !offer.Repeatable() {
		return false, nil, e.settle(ctx, chat.CallUnknown, unknownOutcome("the server stopped while it ran"))
	}
	if e.run.Stop {
		return false, nil, nil
	}

	if e.part.Call.Pause != nil {
		if run, answer, err = e.readPause(ctx, offer); !run {
			return false, nil, err
		}
	} else if offer.Call == nil {
		return false, nil, e.settle(ctx, chat.CallFailed, "The tool was not run, because its toolkit cannot be reached.")
	} else if before == "" {
		repeat, err := e.tx.HasUnknownCall(ctx, db.HasUnknownCallParams{
			ConversationID: e.run.ConversationID, Tool: e.part.Call.Name, RunID: e.run.ID, Digest: e.digest(),
		})
		if err != nil {
			return false, nil, err
		}
		if tool.MustAsk(offer, repeat) {
			return false, nil, e.pause(ctx, chat.Pause{Kind: chat.Approval, Repeat: repeat}, e.binding(offer))
		}
	}
	e.part = e.part.WithCall(func(c *chat.Call) { c.Status = chat.CallRunning })
	return true, answer, e.tx.SaveToolCall(ctx, db.SaveToolCallParams{
		RunID: e.run.ID, Step: int64(e.part.Step), Position: int64(e.index), ConversationID: e.run.ConversationID,
		Tool: e.part.Call.Name, Digest: e.digest(), Status: chat.CallRunning, StartedAt: time.Now().UnixMilli(),
	})
}

// readPause acts on what became of the call's pause, and reports whether the tool may run.
func (e *entry) readPause(ctx context.Context, offer tool.Offer) (run bool, answer *chat.Answer, err error) {
	row, err := e.tx.Pause(ctx, e.part.Call.Pause.ID)
	pause := row.Pause
	if err != nil || pause.Status == pauseOpen {
		return false, nil, err
	}
	if pause.Status != pauseAnswered {
		return false, nil, e.settle(ctx, chat.CallCancelled, "The tool was not run: the user went on without answering.")
	}
	if err := json.Unmarshal([]byte(pause.Answer), &answer); err != nil {
		return false, nil, err
	}
	switch {
	case pause.Kind == chat.Approval && !answer.Approved:
		return false, nil, e.settle(ctx, chat.CallDenied, strings.TrimSpace("The user denied this call, so the tool was not run. "+answer.Text))
	case offer.Call == nil: // the answer says that its toolkit is away, and it can be approved when that is back
		return false, nil, e.pause(ctx, *e.part.Call.Pause, pause.Digest)
	case pause.Digest != e.binding(offer): // it is no longer what was asked about
		return false, nil, e.pause(ctx, *e.part.Call.Pause, e.binding(offer))
	case pause.Kind != chat.Approval: // the pause stays until the call settles, in case it must be made again
		return true, answer, nil
	}
	err = e.closePause(ctx)
	return err == nil, nil, err
}

// pause opens a pause, whose answer will be good for what binding identifies.
func (e *entry) pause(ctx context.Context, pause chat.Pause, binding string) error {
	if err := e.finish(ctx, chat.CallWaiting); err != nil {
		return err
	}
	pause.ID = chat.NewID()
	e.part = e.part.WithCall(func(c *chat.Call) { c.Pause = &pause })
	return e.tx.SavePause(ctx, db.SavePauseParams{
		ID: pause.ID, RunID: e.run.ID, UserID: e.run.UserID, Kind: pause.Kind, Digest: binding, Status: pauseOpen,
		CreatedAt: time.Now().UnixMilli(),
	})
}

// binding identifies the call together with where it would run.
func (e *entry) binding(offer tool.Offer) string { return secret.Hash(e.digest() + offer.Address) }

func (e *entry) settle(ctx context.Context, status chat.CallStatus, result string) error {
	e.part = e.part.WithCall(func(c *chat.Call) { c.Result = cmp.Or(result, "(no output)") })
	return e.finish(ctx, status)
}

// finish records that the call is not running, and is past the pause that it had.
func (e *entry) finish(ctx context.Context, status chat.CallStatus) error {
	if err := e.closePause(ctx); err != nil {
		return err
	}
	e.part = e.part.WithCall(func(c *chat.Call) { c.Status = status })
	return e.tx.SetToolCallStatus(ctx, db.SetToolCallStatusParams{
		RunID: e.run.ID, Step: int64(e.part.Step), Position: int64(e.index), Status: status,
	})
}

func (e *entry) closePause(ctx context.Context) error {
	pause := e.part.Call.Pause
	if pause == nil {
		return nil
	}
	e.part = e.part.WithCall(func(c *chat.Call) { c.Pause = nil })
	return e.tx.ClosePause(ctx, pause.ID)
}

// digest identifies the tool and its arguments, whatever their order and spacing.
func (e *entry) digest() string {
	arguments := []byte(e.part.Text)
	decoder := json.NewDecoder(strings.NewReader(e.part.Text))
	decoder.UseNumber()
	var value any
	if decoder.Decode(&value) == nil {
		arguments, _ = json.Marshal(value) // what was decoded can be encoded
	}
	return secret.Hash(e.part.Call.Name + "\x00" + string(arguments))
}

func unknownOutcome(cause string) string {
	return "The outcome is unknown: " + cause + ". The call may or may not have had its effect. Check before repeating it, and tell the user."
}
