package agent

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/tool"
)

const (
	// trimTo is how full the context is after trimming. A large step means
	// that the prompt then keeps its start, and its cache, for many turns.
	trimTo = 0.6
	// MaxHistory bounds the rows that a reply reads, however large the window.
	MaxHistory = 2000
	// leastShown is what stays of a result however little room there is.
	leastShown = 200

	partOverhead = 4
	callOverhead = 20
)

// fit builds the request for one step, within window tokens. It gives up
// old turns first, then the ends of this turn's results, and never the question.
// If even that is too long, it is for the provider to say so.
func (a *Agent) fit(turn Turn, target llm.Target, window int, offers []tool.Offer) (*prompt, error) {
	p := &prompt{Request: llm.Request{Model: target.Model, System: a.Instructions}, target: target, callIDs: map[string]bool{}}
	fixed := estimate(p.System)
	for _, o := range offers {
		fixed += p.offer(o)
	}
	p.reserve = max(0, min(cmp.Or(target.Model.MaxOutput, window), window/8, (window-fixed)/4))
	room := window - fixed - p.reserve

	// No one result may crowd out the rest of the conversation.
	shorten(turn, func(chat.Part) int { return room / 2 })
	if len(offers) > 0 && (anyShortened(turn) || size(turn) > room) {
		cost := p.offer(readResult(turn))
		fixed, room = fixed+cost, room-cost
	}
	if size(turn) > room || len(turn.History()) > MaxHistory {
		if err := trim(turn, int(trimTo*float64(room)), target.Ref); err != nil {
			return nil, err
		}
		squeezeResults(turn, room)
	}
	if n := len(p.Tools); n > len(offers) && !anyShortened(turn) {
		p.Tools = p.Tools[:n-1] // trimming was enough
	}

	for _, m := range turn.History() {
		p.add(m.Role, m.Parts)
		if m.Status == chat.MessageInterrupted { // or the model would take up the stopped request again
			p.push(llm.Message{Role: chat.Assistant, Parts: []llm.Part{{Type: chat.TextPart, Text: "[The user stopped this answer.]"}}})
		}
	}
	p.add(chat.Assistant, turn.Parts())
	p.tokens = fixed + size(turn)
	if free := window - p.tokens; target.Model.MaxOutput > free*3/4 {
		// Some providers refuse a request whose input and output limit together pass the window.
		p.MaxOutput = min(target.Model.MaxOutput, max(free*3/4, p.reserve, leastShown))
	}
	return p, nil
}

// offer adds a tool to the request and gives its cost.
func (p *prompt) offer(o tool.Offer) int {
	p.Tools = append(p.Tools, llm.Tool{Name: o.Alias, Description: o.Description, Schema: o.Schema})
	return partOverhead + estimate(o.Alias) + estimate(o.Description) + estimate(string(o.Schema))
}

// trim drops whole turns, oldest first, until the rest takes at most goal tokens.
func trim(turn Turn, goal int, model string) error {
	history, left, cut := turn.History(), size(turn), 0
	keep := len(history)
	if keep > MaxHistory {
		keep = trimTo * MaxHistory
	}
	for i, m := range history {
		if i > 0 && m.Role == chat.User && history[i-1].Role != chat.User {
			if cut = i; left <= goal && len(history)-i <= keep {
				break
			}
		}
		left -= partsSize(m.Parts)
	}
	if cut == 0 {
		return nil
	}
	noteOnce(turn, chat.NoticeTrimmed, model, "")
	return turn.Trim(cut)
}

// squeezeResults shortens this turn's results until everything fits: those of
// earlier steps to their start, and then the newest ones to equal shares.
func squeezeResults(turn Turn, room int) {
	if size(turn) <= room {
		return
	}
	newest := turn.NextStep() - 1
	shorten(turn, func(p chat.Part) int {
		if p.Step < newest {
			return 0
		}
		return room
	})
	if size(turn) <= room {
		return
	}
	share, results := room-size(turn), 0
	for _, p := range turn.Parts() {
		if p.Call != nil && p.Step == newest && !p.Abandoned {
			share, results = share+estimate(shownResult(p.Call)), results+1
		}
	}
	shorten(turn, func(chat.Part) int { return share / max(results, 1) })
}

// shorten cuts each of the answer's results to its limit in tokens. The cut is
// stored with the call, where the reader sees it and later prompts repeat it.
func shorten(turn Turn, limit func(chat.Part) int) {
	for i, p := range turn.Parts() {
		if p.Call == nil || p.Abandoned || estimate(shownResult(p.Call)) <= limit(p) {
			continue
		}
		shown := max(bytesWithin(p.Call.Result, limit(p)-markerTokens), len(chat.Clip(p.Call.Result, leastShown)))
		if shown+4*markerTokens < len(shownResult(p.Call)) && shown != p.Call.Shown {
			turn.Set(i, p.WithCall(func(c *chat.Call) { c.Shown = shown }))
		}
	}
}

func anyShortened(turn Turn) bool {
	return slices.ContainsFunc(calls(turn), func(c *chat.Call) bool { return c.Shown > 0 })
}

// size estimates the tokens of the history and the answer.
func size(turn Turn) int {
	tokens := partsSize(turn.Parts())
	for _, m := range turn.History() {
		tokens += partsSize(m.Parts)
	}
	return tokens
}

func partsSize(parts []chat.Part) (tokens int) {
	for _, p := range parts {
		if p.Abandoned || p.Notice != nil {
			continue
		}
		tokens += partOverhead + estimate(p.Text)
		if p.Call != nil {
			tokens += callOverhead + estimate(p.Call.Name) + estimate(shownResult(p.Call))
		}
	}
	return tokens
}

// estimate counts four ASCII characters, or one of any other kind, as a token.
// No one tokenizer fits all providers, and ask corrects a guess that was too low.
func estimate(text string) int {
	quarters := 0
	for _, r := range text {
		quarters += quartersOf(r)
	}
	return (quarters + 3) / 4
}

// bytesWithin gives the length of the longest start of text that fits in tokens.
func bytesWithin(text string, tokens int) int {
	quarters := 0
	for i, r := range text {
		if quarters += quartersOf(r); quarters > 4*tokens {
			return i
		}
	}
	return len(text)
}

func quartersOf(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	return 4
}
