package run

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/jobs"
	"github.com/parley-chat/parley/internal/tool"
)

// maxResult is how much of a tool's result is kept.
const maxResult = 4 << 20

// Call implements agent.Turn. It is the one way by which a tool is run.
func (w *worker) Call(ctx context.Context, index int, offer tool.Offer, gate tool.Gate) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if gate.Rules != nil && gate.Rules.Risk(offer) != chat.RiskRead { // an admin knows that it is no mere read, so it is not made again either
		offer.ReadOnly, offer.Idempotent = false, offer.Idempotent && !offer.ReadOnly
	}
	in := tool.Input{ConversationID: w.conversationID, UserID: w.userID}
	var admitted bool
	err := w.enter(index, func(ctx context.Context, e *entry) (err error) {
		admitted, in.Answer, err = e.admit(ctx, offer, gate)
		if in.Arguments = json.RawMessage(e.part.Arguments()); in.Answer != nil {
			in.State = e.part.Call.Pause.State
		}
		return err
	})
	if err != nil || !admitted {
		return err
	}

	start, h := time.Now(), &holder{worker: w, index: index}
	h.call, h.cut = context.WithCancelCause(w.acting)
	in.Hold = h.hold
	result, cut := invoke(h.call, offer, in)
	if cut != nil && offer.Repeatable() && h.call.Err() == nil && !errors.Is(cut, context.DeadlineExceeded) {
		result, cut = invoke(h.call, offer, in)
	}
	stopped := context.Cause(h.call)
	h.release()
	if errors.Is(stopped, errUnanswered) {
		cut, stopped = stopped, nil
	}
	if cut != nil && errors.Is(stopped, errShutdown) {
		return stopped // the ledger says that it started, and the next worker judges it by that
	}
	return w.enter(index, func(ctx context.Context, e *entry) error {
		result := w.cite(result)
		e.part = e.part.WithCall(func(c *chat.Call) {
			if c.DurationMs += time.Since(start).Milliseconds(); cut == nil {
				c.Output = c.With(result.Output)
			}
		})
		if cut == nil && result.Pause != nil {
			return e.ask(ctx, *result.Pause, offer)
		}
		status, text := outcome(offer, result, cut, stopped)
		return e.settle(ctx, status, text)
	})
}

// cite numbers a result's sources, going on from the last that the model has seen. The caller holds mu.
func (w *worker) cite(result tool.Result) tool.Result {
	if len(result.Sources) == 0 {
		return result
	}
	last := chat.LastSource(w.draft.Parts)
	for _, m := range slices.Concat(w.past.Kept, w.past.Messages) {
		last = max(last, chat.LastSource(m.Parts))
	}
	result.Sources = slices.Clone(result.Sources)
	for i := range result.Sources {
		result.Sources[i].Number = last + 1 + i
	}
	result.Text = strings.TrimSpace(chat.ListSources(result.Sources) + "\n\n" + result.Text)
	return result
}

func invoke(ctx context.Context, offer tool.Offer, in tool.Input) (result tool.Result, err error) {
	err = jobs.Guard(func() (err error) {
		result, err = offer.Call(ctx, in)
		return err
	})
	return result, err
}

// outcome words what came of a call. cut says that it was cut short, and stopped that Stop did it.
func outcome(offer tool.Offer, result tool.Result, cut, stopped error) (chat.CallStatus, string) {
	switch {
	case cut == nil && result.IsError:
		return chat.CallFailed, kept(result.Text)
	case cut == nil:
		return chat.CallCompleted, kept(result.Text)
	case offer.ReadOnly && stopped != nil:
		return chat.CallCancelled, "The user stopped the answer before the tool finished."
	case offer.ReadOnly:
		return chat.CallFailed, kept("The tool did not finish: " + cut.Error())
	case stopped != nil:
		return chat.CallUnknown, unknownOutcome("the user stopped the answer while the tool ran")
	}
	return chat.CallUnknown, kept(unknownOutcome(cut.Error()))
}

// kept gives a result as it will read back from the database, so that offsets into it hold.
func kept(text string) string {
	if len(text) > maxResult {
		text = chat.Clip(text, maxResult) + fmt.Sprintf("\n[The result had %d bytes; only the first %d MiB are kept.]", len(text), maxResult>>20)
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// Reject implements agent.Turn.
func (w *worker) Reject(index int, reason string) error {
	return w.enter(index, func(ctx context.Context, e *entry) error {
		status, text := notRun(e.part, chat.CallFailed, reason)
		return e.settle(ctx, status, text)
	})
}

// dropCalls gives a result to every call that has none, before the answer ends early.
func (w *worker) dropCalls(reason string) {
	w.Abandon()
	for i, p := range w.Parts() {
		if p.Unsettled() {
			w.Set(i, p.WithCall(func(c *chat.Call) {
				c.Status, c.Result = notRun(p, chat.CallCancelled, reason)
				c.Pause = nil
			}))
		}
	}
}

// notRun is the outcome of a call that this worker will not make, which an
// earlier one may have begun.
func notRun(p chat.Part, status chat.CallStatus, reason string) (chat.CallStatus, string) {
	if p.Call.Status == chat.CallRunning {
		return chat.CallUnknown, unknownOutcome("the server stopped while it ran")
	}
	return status, reason
}
