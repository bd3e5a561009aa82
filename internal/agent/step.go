package agent

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/tool"
)

// Tokens are only estimated. When a provider says that a request was too long,
// it is made once more, for a window of this part of its size.
const squeeze = 0.6

// step makes one model call, with whatever retries and fallbacks that takes.
func (a *Agent) step(ctx context.Context, turn Turn, offers []tool.Offer) error {
	// What had to go for a call that failed, or for a fallback, is not lost to later ones.
	before := turn.Past().Boundary
	return llm.Try(ctx, a.Answering(turn.Parts()),
		func(target llm.Target) error {
			if err := a.ask(ctx, turn, target, offers); err != nil {
				return cmp.Or(turn.Trim(before), err)
			}
			if target.Ref == a.Models[0].Ref {
				turn.KeepTrim()
			}
			return nil
		},
		func(failed, next llm.Target, cause *llm.Error) {
			kind := chat.NoticeFallback
			if next.Ref == failed.Ref {
				kind = chat.NoticeRetry
			}
			turn.Add(chat.NewNotice(kind, next.Ref, cause.Message))
		})
}

// Answering gives the models to try, in order. A fallback that has taken over keeps the rest of the answer.
func (a *Agent) Answering(parts []chat.Part) []llm.Target {
	last := cmp.Or(lastStep(parts), &chat.Step{})
	return a.Models[max(0, slices.IndexFunc(a.Models, func(t llm.Target) bool { return t.Ref == last.Model })):]
}

// ask calls one model, and adapts to what it says of its own limits.
func (a *Agent) ask(ctx context.Context, turn Turn, target llm.Target, offers []tool.Offer) error {
	window := target.Model.ContextWindow // the provider is still told the whole of it
	// After a question that failed, the first squeeze may only get rid of that.
	squeezes := 1
	if slices.ContainsFunc(turn.Past().Messages, func(m chat.Message) bool { return m.Status == chat.MessageFailed }) {
		squeezes++
	}
	for {
		if !target.Model.Tools && len(listed(offers)) > 0 {
			NoteOnce(turn, chat.NoticeNoTools, target.Ref, "")
			offers = nil
		}
		p, err := a.fit(ctx, turn, target, window, listed(offers))
		if err != nil {
			return err
		}
		for _, h := range a.Hooks {
			if h.Send != nil {
				h.Send(ctx, turn, turn.NextStep(), p.Request)
			}
		}
		if err = attempt(ctx, turn, p, offers); err == nil || ctx.Err() != nil {
			return err // whoever ended ctx knows what to say of the attempt
		}
		turn.Abandon()
		cause, ok := errors.AsType[*llm.Error](err)
		switch {
		case ok && cause.NoTools && len(p.Tools) > 0:
			target.Model.Tools = false
		case ok && cause.Overflow && squeezes > 0:
			squeezes--
			window = int(squeeze * float64(min(window, p.tokens)))
		default:
			return err
		}
	}
}

// attempt streams one reply into the answer. The step part comes last: until
// it is there, nothing of the attempt counts, and none of its tools can run.
func attempt(ctx context.Context, turn Turn, p *prompt, offers []tool.Offer) error {
	step, number, start := turn.NextStep(), 1, time.Now()
	for _, part := range turn.Parts() {
		if part.Step == step {
			number = max(number, part.Attempt+1)
		}
	}
	newPart := func(kind chat.PartType, text, toolName string) chat.Part {
		part := chat.Part{Type: kind, Text: text, Step: step, Attempt: number}
		if kind == chat.CallPart {
			offer, _ := find(turn, offers, toolName)
			part.Call = &chat.Call{Name: toolName, Toolkit: offer.Toolkit, Tool: offer.Name, Status: chat.CallPending}
		}
		return part
	}

	var first time.Duration
	indexes := map[int]int{} // from the reply's parts to the answer's
	reply, err := p.target.Provider.Stream(ctx, p.Request, func(d llm.Delta) {
		if index, ok := indexes[d.Index]; ok {
			turn.Append(index, d.Text)
		} else {
			first = cmp.Or(first, time.Since(start))
			indexes[d.Index] = turn.Add(newPart(d.Type, d.Text, d.Name))
		}
	})
	if err != nil {
		return err
	}

	calls, said := 0, false
	for i, got := range reply.Parts {
		part := newPart(got.Type, got.Text, got.Call.Name)
		if got.Opaque != nil {
			part.Opaque = &chat.Opaque{Model: p.target.Ref, Prefix: p.digest(), Data: got.Opaque}
		}
		if part.Call != nil {
			calls++
			part.Text, part.Call.ID = cmp.Or(strings.TrimSpace(part.Text), "{}"), p.uniqueCallID(got.Call.ID)
			if reply.Finish != llm.Complete {
				part.Call.Status, part.Call.Result = chat.CallCancelled, "The tool was not run: the reply that asked for it was cut off."
			}
		}
		said = said || got.Type == chat.TextPart && strings.TrimSpace(got.Text) != ""
		if index, streamed := indexes[i]; !streamed {
			turn.Add(part)
		} else if part.Call != nil || part.Opaque != nil {
			turn.Set(index, part)
		}
	}
	switch {
	case reply.Finish == llm.Length:
		turn.Add(chat.NewNotice(chat.NoticeLength, p.target.Ref, ""))
	case reply.Finish == llm.Refusal:
		turn.Add(chat.NewNotice(chat.NoticeRefusal, p.target.Ref, reply.RawFinish))
	case calls == 0 && !said:
		turn.Add(chat.NewNotice(chat.NoticeEmpty, p.target.Ref, ""))
	}
	done := newPart(chat.StepPart, "", "")
	done.Done = p.target.Step(start, reply)
	done.Done.FirstMs, done.Done.Final = first.Milliseconds(), calls == 0 || reply.Finish != llm.Complete
	turn.Add(done)
	return nil
}

// uniqueCallID keeps the provider's id where it can. Some give none, and some
// start from the same one in every reply.
func (p *prompt) uniqueCallID(id string) string {
	for id == "" || p.callIDs[id] {
		id = "call_" + rand.Text()[:12]
	}
	p.callIDs[id] = true
	return id
}
