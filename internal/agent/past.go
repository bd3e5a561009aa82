package agent

import (
	"slices"

	"github.com/parley-chat/parley/internal/chat"
)

// MaxHistory bounds the messages that a reply reads, however large the window.
const MaxHistory = 2000

// Boundary says, as depths on the branch, where what a model sees begins.
type Boundary struct {
	Messages int64
	Outputs  int64 // tool results before it are cut down to their start
	Window   int   // of the model that it is set for
}

// Past is the part of a conversation that a model is shown.
type Past struct {
	Boundary
	Budget   chat.Budget
	Summary  string         // of what comes before Messages
	Files    []chat.Part    // the documents that were read before Messages
	Kept     []chat.Message // from before Messages, and shown all the same
	Messages []chat.Message
}

// Elide cuts down the results that lie before the boundary. A model can still page through them.
func (p *Past) Elide() {
	for _, list := range [][]chat.Message{p.Kept, p.Messages} {
		for i, m := range list {
			if m.Depth < p.Outputs {
				list[i].Parts = elided(m.Parts)
			}
		}
	}
}

func elided(parts []chat.Part) []chat.Part {
	parts = slices.Clone(parts)
	for i, p := range parts {
		if p.Call != nil && len(p.Call.Result) > leastShown+4*markerTokens {
			parts[i] = p.WithCall(func(c *chat.Call) { c.Shown = len(chat.Clip(c.Result, leastShown)) })
		}
	}
	return parts
}

// cutOversized shortens earlier questions that would not fit in room by
// themselves. They were refused when they were sent, and must not now push out
// all that came before them.
func (p *Past) cutOversized(room int) {
	answered := false
	for i, m := range slices.Backward(p.Messages) {
		if answered = answered || m.Role != chat.User; answered && m.Role == chat.User && partsSize(m.Parts) > room {
			text := chat.Clip(m.Text(), leastShown) + "\n[The rest of this message is too long to show.]"
			p.Messages[i].Parts = []chat.Part{{Type: chat.TextPart, Text: text}}
		}
	}
}

// all gives everything in the order in which a model reads it.
func (p *Past) all() []chat.Message {
	if p.Summary == "" && len(p.Kept)+len(p.Files) == 0 {
		return p.Messages
	}
	return slices.Concat(p.Kept, p.summary(), p.Messages)
}

// summary gives what stands for the messages that are not shown.
func (p *Past) summary() []chat.Message {
	parts := slices.Clip(p.Files)
	if p.Summary != "" {
		parts = append(parts, chat.Part{Type: chat.ContextPart, Text: "<summary of the earlier conversation>\n" + p.Summary + "\n</summary>"})
	}
	if len(parts) == 0 {
		return nil
	}
	return []chat.Message{{Role: chat.User, Parts: parts}}
}

// startsTurn reports whether a cut may be made before the message at i.
func (p *Past) startsTurn(i int) bool {
	return i > 0 && p.Messages[i].Role == chat.User && p.Messages[i-1].Role != chat.User
}

// Recent gives the index of the first of the messages that are always kept.
// They begin with a turn.
func (p *Past) Recent() int {
	for i := len(p.Messages) - p.Budget.Recent(); i > 0; i-- {
		if p.startsTurn(i) {
			return i
		}
	}
	return 0
}

// Old estimates the tokens of the messages before the recent ones.
func (p *Past) Old() int { return messagesSize(p.Messages[:p.Recent()]) }

// Shrink gives the boundary that brings the past down to goal tokens. The
// recent messages go only if they do not fit in room, and the last turn never.
func (p *Past) Shrink(goal, room int) Boundary {
	to, recent := p.Boundary, p.Recent()
	sizes, left := make([]int, len(p.Messages)), messagesSize(p.Kept)+messagesSize(p.summary())
	for i, m := range p.Messages {
		if p.Budget.Strategy == chat.ByImportance && i < recent {
			if short := elided(m.Parts); partsSize(short) < partsSize(m.Parts) {
				m.Parts, to.Outputs = short, m.Depth+1
			}
		}
		sizes[i] = partsSize(m.Parts)
		left += sizes[i]
	}
	most := len(p.Messages)
	if most > MaxHistory {
		most = trimTo * MaxHistory
	}
	for i, m := range p.Messages {
		if i == 0 || p.startsTurn(i) {
			if i > 0 {
				to.Messages = m.Depth
			}
			if left <= goal && len(p.Messages)-i <= most || i >= recent && left <= room {
				break
			}
		}
		left -= sizes[i]
	}
	return to
}

// shed frees tokens in this request alone, from what is shown besides the
// messages, when the window cannot hold both that and the question.
func (p *Past) shed(tokens int) {
	for tokens > 0 && len(p.Kept) > 0 {
		tokens, p.Kept = tokens-partsSize(p.Kept[0].Parts), p.Kept[1:]
	}
	if tokens > 0 {
		tokens, p.Files = tokens-partsSize(p.Files), nil
	}
	if tokens > 0 {
		p.Summary = p.Summary[:BytesWithin(p.Summary, Estimate(p.Summary)-tokens)]
	}
}
