// Package selfcheck has an agent check its calls and its answer, by rules and
// optionally by a judging model, and sends what fails back to be repaired.
package selfcheck

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
)

// Checker is one agent's self-check.
type Checker struct {
	Agent    *agent.Agent
	Rounds   int
	Required []string    // tools that every answer must have called
	Judge    *llm.Target // may be nil
}

// finding is something wrong, in words for the reader and for the model.
type finding struct{ problem, repair string }

func check(status chat.CheckStatus, findings ...finding) *chat.Check {
	c := &chat.Check{Status: status}
	for _, f := range findings {
		if c.Problems = append(c.Problems, f.problem); f.repair != "" {
			c.Suggestions = append(c.Suggestions, f.repair)
		}
	}
	return c
}

func words(c *chat.Check) string { return strings.Join(slices.Concat(c.Problems, c.Suggestions), " ") }

// Hooks gives the checker's part in the loop.
func (c Checker) Hooks() agent.Hooks {
	return agent.Hooks{Vet: vet, Review: func(ctx context.Context, turn agent.Turn) error {
		if agent.Finished(turn.Parts()) {
			return c.reviewAnswer(ctx, turn)
		}
		c.reviewResults(turn)
		return nil
	}}
}

func vet(turn agent.Turn, index int) string {
	part := turn.Parts()[index]
	f, found := beforeCall(part)
	if !found {
		return ""
	}
	blocked := check(chat.CheckBlocked, f)
	turn.Set(index, part.WithCall(func(call *chat.Call) { call.Check = blocked }))
	return "The tool was not run, because it failed the self-check. " + words(blocked)
}

// reviewResults looks at the newest step's calls, which the model has yet to read.
func (c Checker) reviewResults(turn agent.Turn) {
	parts, step, repaired := turn.Parts(), turn.NextStep()-1, map[int]bool{}
	for i, p := range parts {
		if p.Call != nil && p.Call.Check != nil && p.Step < step {
			repaired[p.Step] = true
		}
		if p.Call == nil || p.Call.Check != nil || p.Step != step || p.Abandoned {
			continue
		}
		f, found := afterCall(p.Call)
		if !found {
			continue
		}
		turn.Set(i, p.WithCall(func(call *chat.Call) {
			call.Check = check(chat.CheckAttention, f)
			call.Check.Round = len(repaired)
			if len(repaired) < c.Rounds {
				call.Note = strings.TrimSpace(call.Note + " Self-check: " + words(call.Check))
			}
			if call.Status == chat.CallFailed && len(repaired) < c.Rounds {
				call.Check.Status = chat.CheckCorrecting
			} else if call.Status == chat.CallFailed {
				call.Check.Status = chat.CheckFailed
			}
		}))
	}
}

func (c Checker) reviewAnswer(ctx context.Context, turn agent.Turn) error {
	parts, step := turn.Parts(), turn.NextStep()-1
	index, round, latest := -1, 0, len(parts)-len(agent.SinceStep(parts))
	var draft []string
	for i, p := range parts {
		switch {
		case p.Check != nil && i < latest:
			round++
		case p.Check != nil && p.Check.Status != chat.Checking:
			return nil
		case p.Check != nil:
			index = i
		case p.Type == chat.TextPart && p.Step == step && !p.Abandoned:
			draft = append(draft, p.Text)
		}
	}
	card := chat.Part{Type: chat.CheckPart, Check: &chat.Check{Status: chat.Checking, Round: round}}
	if index < 0 {
		index = turn.Add(card)
	}

	findings := c.beforeAnswer(turn, strings.Join(draft, "\n\n"), round)
	card.Check = check(chat.CheckPassed, findings...)
	card.Check.Score = new(max(0, 100-40*len(findings)))
	if len(findings) == 0 && c.Judge != nil {
		if card.Check, card.Aside = judge(ctx, *c.Judge, turn); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	switch card.Check.Round = round; {
	case len(card.Check.Problems) == 0 || card.Check.Status == chat.CheckAttention:
	case round < c.Rounds && c.Agent.MayStep(parts):
		card.Check.Status = chat.CheckCorrecting
		turn.Add(chat.Part{Type: chat.ContextPart, Text: "<self-check>\nYour answer was not shown as final. " + words(card.Check) +
			"\nMend this, with tools if need be, and give the whole answer again. Do not mention this check.\n</self-check>"})
		for i, p := range parts {
			if p.Type == chat.TextPart && p.Step == step && !p.Abandoned {
				p.Abandoned, p.Redone = true, true
				turn.Set(i, p)
			}
		}
	default: // as text, so that it goes wherever the answer is copied or sent
		card.Check.Status = chat.CheckFailed
		turn.Add(chat.Part{Type: chat.TextPart, Text: "**This answer did not pass its self-check.** " + strings.Join(card.Check.Problems, " ")})
	}
	turn.Set(index, card)
	return nil
}

func toolName(c *chat.Call) string { return cmp.Or(c.Tool, c.Name) }
