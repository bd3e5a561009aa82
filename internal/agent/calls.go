package agent

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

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
	var group errgroup.Group
	group.SetLimit(parallelCalls)
	for i, part := range turn.Parts() {
		if !part.Unsettled() {
			continue
		}
		group.Go(func() error { return jobs.Guard(func() error { return a.runCall(ctx, turn, kit, i, part) }) })
	}
	if err := group.Wait(); err != nil {
		return err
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
