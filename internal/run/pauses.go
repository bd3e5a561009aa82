package run

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/tool"
)

// A pause is open until it is answered or withdrawn, and closed once its run
// has acted on that, or has ended.
const (
	pauseOpen      = "open"
	pauseAnswered  = "answered"
	pauseWithdrawn = "withdrawn"
)

const maxValues = 1 << 20

// Answer replies to a pause. The first reply stands: the same one again changes
// nothing, and any other is a conflict.
func (c *Change) Answer(ctx context.Context, userID, pauseID string, answer chat.Answer) error {
	row, err := c.Pause(ctx, pauseID)
	if err != nil {
		return store.OrNotFound(err, "pause")
	}
	pause := row.Pause
	if row.ConversationID != c.Row.ID || pause.UserID != userID {
		return fault.NotFound("pause")
	}
	if !answer.Approved || string(answer.Values) == "null" {
		answer.Values = nil
	}
	data, err := json.Marshal(answer)
	if err != nil || pause.Answer == string(data) {
		return err
	}
	if pause.Answer != "" {
		return fault.Conflict("This was answered already.")
	}
	r, err := c.Run(ctx, pause.RunID)
	if err != nil {
		return err
	}
	if pause.Status != pauseOpen || r.Stop {
		return fault.Conflict("This request was cancelled, so nothing was run.")
	}
	if err := checkAnswer(pause, answer); err != nil {
		return err
	}
	pause.Status, pause.Answer, pause.Standing = pauseAnswered, string(data), answer.Approved && answer.RestOfTurn
	if err := c.SavePause(ctx, db.SavePauseParams(pause)); err != nil {
		return err
	}
	if pause.Standing {
		if err := c.ApproveScope(ctx, r.ID, pause.Scope); err != nil {
			return err
		}
	}
	return c.requeue(ctx, r)
}

func checkAnswer(pause db.Pause, answer chat.Answer) error {
	switch {
	case !answer.Approved:
		return nil
	case answer.RestOfTurn && pause.Scope == "":
		return fault.Invalid("restOfTurn", "This must be approved each time.")
	case pause.Kind == chat.Question && strings.TrimSpace(answer.Text) == "":
		return fault.Invalid("text", "Give an answer, or skip the question.")
	case len(answer.Values) > maxValues:
		return fault.New(fault.KindTooLarge, "An answer's values can have at most %d MiB.", maxValues>>20)
	case answer.Values == nil && pause.Kind != chat.Form && pause.Kind != chat.Surface:
		return nil
	}
	if err := (tool.Tool{Schema: json.RawMessage(pause.Schema)}).Check(cmp.Or(string(answer.Values), "{}")); err != nil {
		return fault.Invalid("values", "That cannot be used: %v.", err)
	}
	return nil
}

func answerTo(pause db.Pause) (answer chat.Answer, err error) {
	if pause.Status == pauseAnswered {
		err = json.Unmarshal([]byte(pause.Answer), &answer)
	}
	return answer, err
}

// readPause acts on what became of the call's pause, and reports whether the
// tool may run. It gives the answer to a pause that was the tool's own.
func (e *entry) readPause(ctx context.Context, offer tool.Offer, gate tool.Gate) (run bool, own *chat.Answer, err error) {
	asked := *e.part.Call.Pause
	row, err := e.tx.Pause(ctx, asked.ID)
	if err != nil || row.Pause.Status == pauseOpen {
		return false, nil, err
	}
	answer, err := answerTo(row.Pause)
	switch {
	case err != nil:
		return false, nil, err
	case row.Pause.Status != pauseAnswered:
		return false, nil, e.settle(ctx, chat.CallCancelled, "The tool was not run: the user went on without answering.")
	case !answer.Approved && (asked.Kind == chat.Approval || offer.Call == nil):
		return false, nil, e.settle(ctx, chat.CallDenied, strings.TrimSpace("The user denied this call, so the tool was not run. "+answer.Text))
	case offer.Call == nil && asked.Kind == chat.Connection: // asking again would never end
		return false, nil, e.settle(ctx, chat.CallFailed, unreachable)
	case offer.Call == nil: // the answer says that its toolkit is away, and it can be approved when that is back
		asked.RestOfTurn = false
		return false, nil, e.pause(ctx, asked, row.Pause.Digest, "")
	case row.Pause.Digest != e.binding(offer) && asked.Kind == chat.Approval: // it is no longer what was asked about
		return false, nil, e.ask(ctx, asked, offer)
	case row.Pause.Digest != e.binding(offer): // neither its approval nor the answer was meant for that address
		return false, nil, e.settle(ctx, chat.CallFailed, "The call did not go on, because its toolkit was changed while it waited.")
	case asked.Kind != chat.Approval: // the pause stays until the call settles, in case it must be made again
		e.remember(answer)
		return true, &answer, nil
	}

	if answer.Values != nil && digest(e.part.Call.Name, string(answer.Values)) != e.digest() {
		e.part = e.part.WithCall(func(c *chat.Call) {
			c.Edited, c.Note = string(answer.Values), "Before it ran, the user changed the arguments to "+string(answer.Values)
		})
	}
	// Other arguments, or a new rule, may come under a policy that the user has not seen.
	switch v := gate.Judge(offer, e.part.Arguments(), asked.Repeat); {
	case v.Refusal != "":
		return false, nil, e.settle(ctx, chat.CallDenied, v.Refusal)
	case v.Ask != nil && v.Ask.Sensitive && (!asked.Sensitive || v.Ask.Message != asked.Message):
		return false, nil, e.ask(ctx, *v.Ask, offer)
	}
	err = e.closePause(ctx)
	return err == nil, nil, err
}

// remember keeps the answer to the call's pause where the reader sees it.
func (e *entry) remember(answer chat.Answer) {
	if asked := e.part.Call.Pause; asked.Kind != chat.FrontendTool && asked.Kind != chat.Connection {
		e.part = e.part.WithCall(func(c *chat.Call) {
			c.Replied = &chat.Replied{Kind: asked.Kind, Message: asked.Message, Answer: answer}
		})
	}
}

// ask has the call wait for an answer that is good for it alone, and for where it would run now.
func (e *entry) ask(ctx context.Context, pause chat.Pause, offer tool.Offer) error {
	scope := ""
	if pause.RestOfTurn {
		scope = e.scope(offer)
	}
	return e.pause(ctx, pause, e.binding(offer), scope)
}

func (e *entry) pause(ctx context.Context, pause chat.Pause, binding, scope string) error {
	if err := e.finish(ctx, chat.CallWaiting); err != nil {
		return err
	}
	return e.open(ctx, pause, binding, scope)
}

func (e *entry) open(ctx context.Context, pause chat.Pause, binding, scope string) error {
	pause.ID = chat.NewID()
	e.part = e.part.WithCall(func(c *chat.Call) { c.Pause = &pause })
	return e.tx.SavePause(ctx, db.SavePauseParams{
		ID: pause.ID, RunID: e.run.ID, UserID: e.run.UserID, Kind: pause.Kind, Digest: binding, Scope: scope,
		Schema: string(pause.Schema), Status: pauseOpen, CreatedAt: time.Now().UnixMilli(),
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

// binding identifies the call together with where it would run.
func (e *entry) binding(offer tool.Offer) string { return secret.Hash(e.digest() + offer.Address) }

// scope identifies what "the rest of the turn" covers: this tool, at this address, in this answer.
func (e *entry) scope(offer tool.Offer) string {
	return secret.Hash(e.run.MessageID + "\x00" + offer.Alias + "\x00" + offer.Address)
}
