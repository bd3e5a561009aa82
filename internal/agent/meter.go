package agent

import (
	"context"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/tool"
)

// Meter says how full a model's context is, in estimated tokens.
type Meter struct {
	Used   int `json:"used"`
	Budget int `json:"budget" doc:"What may be used: the chat's maximum, or the window less room for the answer."`
	Window int `json:"window"`

	Instructions int `json:"instructions"`
	Tools        int `json:"tools"`
	Summary      int `json:"summary"`
	Kept         int `json:"kept" doc:"Pinned and system messages and the opening request, from turns that were dropped."`
	Messages     int `json:"messages"`

	MessagesShown int `json:"messagesShown" doc:"How many messages the model sees."`
	MessagesKept  int `json:"messagesKept" doc:"How many of those are from turns that were dropped."`
}

// Measure says what the next request would carry, before its question. A
// toolkit that has not answered when ctx ends is not counted.
func (a *Agent) Measure(ctx context.Context, target llm.Target, past *Past) Meter {
	var offers []tool.Offer
	if a.StepLimit > 0 && target.Model.Tools {
		offers, _ = tool.Gather(ctx, a.Toolkits)
		offers = listed(a.equip(unstarted{past: past}, offers).Offers)
	}
	window := target.Model.ContextWindow
	p, fixed := a.frame(target, window, offers)
	return Meter{
		Used: fixed + messagesSize(past.all()), Budget: past.Budget.Within(window - p.reserve), Window: window,
		Instructions: Estimate(a.Instructions), Tools: fixed - Estimate(a.Instructions), Summary: messagesSize(past.summary()),
		Kept: messagesSize(past.Kept), Messages: messagesSize(past.Messages),
		MessagesShown: len(past.Kept) + len(past.Messages), MessagesKept: len(past.Kept),
	}
}

// unstarted is the next turn, as far as an Equip hook reads it.
type unstarted struct {
	Turn
	past *Past
}

func (u unstarted) Past() *Past      { return u.past }
func (unstarted) Parts() []chat.Part { return nil }
