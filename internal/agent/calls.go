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
func runCalls(ctx context.Context, turn Turn, offers []tool.Offer) error {
	var group errgroup.Group
	group.SetLimit(parallelCalls)
	for i, part := range turn.Parts() {
		if !part.Unsettled() {
			continue
		}
		group.Go(func() error { return jobs.Guard(func() error { return runCall(ctx, turn, offers, i, part) }) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if ctx.Err() == nil && slices.ContainsFunc(turn.Parts(), chat.Part.Unsettled) {
		return ErrWaiting
	}
	return ctx.Err()
}

func runCall(ctx context.Context, turn Turn, offers []tool.Offer, index int, part chat.Part) error {
	offer, ok := find(turn, offers, part.Call.Name)
	switch {
	case !ok && part.Call.Tool == "":
		return turn.Reject(index, fmt.Sprintf("There is no tool named %q. Use only the tools on offer.", part.Call.Name))
	case !ok: // it was there, and a person may have been asked about it
	default:
		if err := offer.Check(part.Text); err != nil {
			return turn.Reject(index, fmt.Sprintf("The tool was not run: %v", err))
		}
	}
	return turn.Call(ctx, index, offer)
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
