package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/jobs"
	"github.com/parley-chat/parley/internal/tool"
)

const parallelCalls = 16

// runCalls works on every call that has no result yet, side by side. Whatever
// is wrong with a call becomes its result, so that the model can correct it.
func (a *Agent) runCalls(ctx context.Context, turn Turn, offers []tool.Offer) error {
	if !slices.ContainsFunc(turn.Parts(), chat.Part.Unsettled) {
		return ctx.Err()
	}
	kit := a.equip(turn, offers)
	type outcome struct {
		index int
		err   error
	}
	var failed error
	busy, done, slots := map[int]bool{}, make(chan outcome), make(chan struct{}, parallelCalls)
	start := func() {
		for i, part := range turn.Parts() {
			if part.Unsettled() && !busy[i] && failed == nil {
				busy[i] = true
				go func() {
					slots <- struct{}{}
					err := jobs.Guard(func() error { return a.runCall(ctx, turn, kit, i, part) })
					<-slots
					done <- outcome{i, err}
				}()
			}
		}
	}
	answered := turn.Answered()
	for start(); len(busy) > 0; {
		select {
		case o := <-done:
			delete(busy, o.index)
			failed = cmp.Or(failed, o.err)
		case <-answered: // a call that has just been approved need not wait for a slow one
			answered = turn.Answered()
			start()
		}
	}
	if failed != nil {
		return failed
	}
	if ctx.Err() == nil && slices.ContainsFunc(turn.Parts(), chat.Part.Unsettled) {
		return ErrWaiting
	}
	return ctx.Err()
}

func (a *Agent) runCall(ctx context.Context, turn Turn, kit Kit, index int, part chat.Part) error {
	offer, ok := find(turn, kit.Offers, part.Call.Name)
	switch {
	case !ok && part.Call.Tool == "":
		return turn.Reject(index, fmt.Sprintf("There is no tool named %q. Use only the tools on offer.", part.Call.Name))
	case !ok: // it was there, and a person may have been asked about it
	default:
		if err := offer.Check(part.Arguments()); err != nil {
			return turn.Reject(index, fmt.Sprintf("The tool was not run: %v", err))
		}
	}
	for _, h := range a.Hooks {
		if h.Vet != nil && part.Call.Status == chat.CallPending {
			if objection := h.Vet(turn, index); objection != "" {
				return turn.Reject(index, objection)
			}
		}
	}
	return turn.Call(ctx, index, offer, kit.Gate)
}

func find(turn Turn, offers []tool.Offer, alias string) (tool.Offer, bool) {
	if alias == readResultName {
		return readResult(turn), true
	}
	i := slices.IndexFunc(offers, func(o tool.Offer) bool { return o.Alias == alias })
	if i < 0 {
		return tool.Offer{}, false
	}
	return offers[i], true
}
