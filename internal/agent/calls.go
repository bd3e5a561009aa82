package agent

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/parley-chat/parley/internal/chat"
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
		group.Go(func() error {
			offer, ok := find(turn, offers, part.Call.Name)
			if !ok && part.Call.Tool != "" {
				return turn.Call(ctx, i, offer) // it was there, and a person may have been asked about it
			}
			if !ok {
				return turn.Reject(i, fmt.Sprintf("There is no tool named %q. Use only the tools on offer.", part.Call.Name))
			}
			if err := offer.Check(part.Text); err != nil {
				return turn.Reject(i, fmt.Sprintf("The tool was not run: %v", err))
			}
			return turn.Call(ctx, i, offer)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if ctx.Err() == nil && slices.ContainsFunc(turn.Parts(), chat.Part.Unsettled) {
		return ErrWaiting
	}
	return ctx.Err()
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
