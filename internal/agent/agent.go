// Package agent is the loop: call the model, run the tools that it asked for,
// and repeat. It keeps no state of its own. Where it stands is read from the
// answer's parts, so it can be left and entered again at any point.
package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/tool"
)

// Agent is a model with instructions and tools, ready to answer.
type Agent struct {
	ID           string
	Instructions string
	Models       []llm.Target // the model, then its fallbacks
	Toolkits     []tool.Source
	StepLimit    int // 0 means one step and no tools
	Gate         tool.Gate
	Hooks        []Hooks
	// Open gives what a model reads of an attached file.
	Open func(context.Context, chat.Reading, llm.Target) []llm.Part
	// NameOf names the other agents that have answered in a conversation.
	NameOf func(agentID string) string

	settings chat.Settings
}

// Adjust applies a conversation's settings.
func (a *Agent) Adjust(s chat.Settings) {
	a.settings, a.StepLimit = s, *cmp.Or(s.StepLimit, &a.StepLimit)
}

// Turn is the run that the loop works for. It is safe for concurrent use.
type Turn interface {
	// ID identifies the answer.
	ID() (conversationID, answerID string)
	// Past is what leads up to the answer.
	Past() *Past
	// Trim moves the past's boundary for this answer, and KeepTrim for later ones too.
	Trim(Boundary) error
	KeepTrim()
	// Join takes in the messages that were sent meanwhile, if any may join.
	// The answer so far then becomes history, and a new one starts.
	Join() error

	// Parts is the answer so far. Add, Set and Append edit it.
	Parts() []chat.Part
	Add(chat.Part) (index int)
	Set(index int, part chat.Part)
	Append(index int, text string)
	// Abandon gives up the parts of a model call that did not finish.
	Abandon()
	// NextStep is the number for the next step.
	NextStep() int

	// Call takes the call at index through the gate and the ledger, until it
	// has its result or waits for a person. A zero offer is a tool that is away.
	Call(ctx context.Context, index int, offer tool.Offer, gate tool.Gate) error
	// Answered gives a channel that is closed when a person next answers a pause.
	Answered() <-chan struct{}
	// Reject settles the call at index without running it.
	Reject(index int, reason string) error
}

// ErrWaiting means that nothing more can be done until a person answers.
var ErrWaiting = errors.New("waiting for a person")

// Run works on the turn until its answer is complete.
func (a *Agent) Run(ctx context.Context, turn Turn) error {
	offers := a.gather(ctx, turn)
	for ctx.Err() == nil {
		if err := a.runCalls(ctx, turn, offers); err != nil {
			return err
		}
		if lastStep(turn.Parts()) != nil {
			if err := a.review(ctx, turn); err != nil || Finished(turn.Parts()) {
				return err
			}
			if err := turn.Join(); err != nil {
				return err
			}
		}
		if lastStep(turn.Parts()) == nil {
			if err := a.begin(ctx, turn); err != nil {
				return err
			}
		}
		if !a.MayStep(turn.Parts()) {
			turn.Add(chat.NewNotice(chat.NoticeStepLimit, strconv.Itoa(a.StepLimit), ""))
			return nil
		}
		if err := a.step(ctx, turn, a.equip(turn, offers).Offers); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// gather lists the agent's tools, and says which toolkits it goes on without.
func (a *Agent) gather(ctx context.Context, turn Turn) []tool.Offer {
	if a.StepLimit == 0 {
		return nil
	}
	offers, skipped := tool.Gather(ctx, a.Toolkits, readResultName)
	for _, s := range skipped {
		if ctx.Err() == nil {
			NoteOnce(turn, chat.NoticeSkipped, s.Toolkit, s.Cause.Error())
		}
	}
	return offers
}

func lastStep(parts []chat.Part) *chat.Step {
	for _, p := range slices.Backward(parts) {
		if p.Done != nil {
			return p.Done
		}
	}
	return nil
}

// MayStep reports whether the limit allows another step. It counts from the last
// time that the limit was reached, so that Continue starts a fresh allowance.
func (a *Agent) MayStep(parts []chat.Part) bool {
	steps := 0
	for _, p := range parts {
		if p.Done != nil {
			steps++
		} else if p.Notice != nil && p.Notice.Kind == chat.NoticeStepLimit {
			steps = 0
		}
	}
	return steps < max(a.StepLimit, 1)
}

// NoteOnce adds a notice unless the answer already has it.
func NoteOnce(turn Turn, kind chat.NoticeKind, subject, detail string) {
	said := slices.ContainsFunc(turn.Parts(), func(p chat.Part) bool {
		return p.Notice != nil && p.Notice.Kind == kind && p.Notice.Subject == subject
	})
	if !said {
		turn.Add(chat.NewNotice(kind, subject, detail))
	}
}
