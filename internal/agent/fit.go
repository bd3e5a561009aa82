package agent

import (
	"cmp"
	"context"
	"fmt"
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
	// leastShown is what stays of a result however little room there is.
	leastShown = 200

	// The most in one request: Anthropic's count, and what fits in Gemini's 20 MB as base64.
	maxPictures     = 100
	maxPictureBytes = 14 << 20

	partOverhead = 4
	callOverhead = 20
)

// fit builds the request for one step, within window tokens. It gives up what
// is old first, then the ends of this turn's results, and never the question.
// If even that is too long, it is for the provider to say so.
func (a *Agent) fit(ctx context.Context, turn Turn, target llm.Target, window int, offers []tool.Offer) (*prompt, error) {
	p, fixed := a.frame(target, window, offers)
	room := window - fixed - p.reserve
	budget := a.settings.Context.Within(window-p.reserve) - fixed

	turn.Past().cutOversized(room)
	// No one result may crowd out the rest of the conversation.
	shorten(turn, func(chat.Part) int { return room / 2 })
	if len(offers) > 0 && (anyShortened(turn) || size(turn) > budget) {
		cost := p.offer(readResult(turn))
		fixed, room, budget = fixed+cost, room-cost, budget-cost
	}
	if past := turn.Past(); size(turn) > budget || len(past.Messages) > MaxHistory {
		answer := partsSize(turn.Parts())
		if to := past.Shrink(int(trimTo*float64(budget-answer)), room-answer); to != past.Boundary {
			NoteOnce(turn, chat.NoticeTrimmed, target.Ref, "")
			if err := turn.Trim(to); err != nil {
				return nil, err
			}
			turn.Past().cutOversized(room)
		}
		squeezeResults(turn, room)
	}
	past := new(*turn.Past())
	past.shed(size(turn) - room)
	if n := len(p.Tools); n > len(offers) && !anyShortened(turn) {
		p.Tools = p.Tools[:n-1] // trimming was enough
	}

	var err error
	if p.wordings, err = a.wordings(ctx, turn); err != nil {
		return nil, err
	}
	p.open = a.opener(ctx, target, slices.Concat(past.all(), []chat.Message{{Parts: turn.Parts()}}))
	for _, m := range past.all() {
		p.add(m.Role, m.Parts)
		if m.Status == chat.MessageInterrupted { // or the model would take up the stopped request again
			p.push(llm.Message{Role: chat.Assistant, Parts: []llm.Part{{Type: chat.TextPart, Text: "[The user stopped this answer.]"}}})
		}
		// Said on the person's side, or the model would start labelling its own answers.
		if m.Role == chat.Assistant && m.AuthorID != a.ID && a.NameOf != nil {
			p.tell(said(fmt.Sprintf("<context>The answer above was not yours, but from the agent %q.</context>", a.NameOf(m.AuthorID))))
		}
	}
	p.add(chat.Assistant, turn.Parts())
	p.tokens = fixed + messagesSize(past.all()) + partsSize(turn.Parts())
	// Some providers refuse a request whose input and output limit together pass the window.
	if free, most := window-p.tokens, cmp.Or(p.MaxOutput, target.Model.MaxOutput); most > free*3/4 {
		p.MaxOutput = min(most, max(free*3/4, p.reserve, leastShown))
	}
	return p, nil
}

// opener gives what opens the files of messages, in their order. Of too many pictures, the oldest are not shown.
func (a *Agent) opener(ctx context.Context, target llm.Target, messages []chat.Message) func(chat.Reading) []llm.Part {
	excess, bytes := -maxPictures, -maxPictureBytes
	for _, m := range messages {
		for _, p := range m.Parts {
			if p.Reading != nil {
				excess, bytes = excess+p.Reading.Pictures(), bytes+p.Reading.Bytes
			}
		}
	}
	return func(r chat.Reading) []llm.Part {
		reader := target
		reader.Model.Vision = target.Model.Vision && excess <= 0 && bytes <= 0
		excess, bytes = excess-r.Pictures(), bytes-r.Bytes
		return a.Open(ctx, r, reader)
	}
}

// Room gives the tokens that are left of the budget beside the instructions and the question.
func (a *Agent) Room(turn Turn) int {
	window := a.Models[0].Model.ContextWindow
	p, fixed := a.frame(a.Models[0], window, nil)
	return a.settings.Context.Within(window-p.reserve) - fixed - partsSize(Question(turn).Parts)
}

// temperatures are for the creativity levels 1 to 5. Not every provider takes more than 1.
var temperatures = [...]float64{0, 0.3, 0.6, 0.8, 1}

// frame starts a request with all but its messages, and gives what that costs.
// It sets only what the model supports.
func (a *Agent) frame(target llm.Target, window int, offers []tool.Offer) (p *prompt, tokens int) {
	model, s := target.Model, a.settings
	p = &prompt{Request: llm.Request{Model: model, System: a.Instructions}, target: target, callIDs: map[string]bool{}}
	p.MaxOutput = min(s.MaxOutput, cmp.Or(model.MaxOutput, window))
	if model.Reasoning {
		p.Effort = s.Effort
	}
	if s.Creativity > 0 {
		p.Temperature = &temperatures[s.Creativity-1]
	}
	tokens = Estimate(p.System)
	for _, o := range offers {
		tokens += p.offer(o)
	}
	p.reserve = min(cmp.Or(model.MaxOutput, window), window/8, (window-tokens)/4)
	p.reserve = max(0, p.reserve, min(p.MaxOutput, (window-tokens)/2))
	return p, tokens
}

// offer adds a tool to the request and gives its cost.
func (p *prompt) offer(o tool.Offer) int {
	p.Tools = append(p.Tools, llm.Tool{Name: o.Alias, Description: o.Description, Schema: o.Schema})
	return partOverhead + Estimate(o.Alias) + Estimate(o.Description) + Estimate(string(o.Schema))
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
			share, results = share+Estimate(shownResult(p.Call)), results+1
		}
	}
	shorten(turn, func(chat.Part) int { return share / max(results, 1) })
}

// shorten cuts each of the answer's results to its limit in tokens. The cut is
// stored with the call, where the reader sees it and later prompts repeat it.
func shorten(turn Turn, limit func(chat.Part) int) {
	for i, p := range turn.Parts() {
		if p.Call == nil || p.Abandoned || Estimate(shownResult(p.Call)) <= limit(p) {
			continue
		}
		shown := max(BytesWithin(p.Call.Result, limit(p)-markerTokens), len(chat.Clip(p.Call.Result, leastShown)))
		if shown+4*markerTokens < len(shownResult(p.Call)) && shown != p.Call.Shown {
			turn.Set(i, p.WithCall(func(c *chat.Call) { c.Shown = shown }))
		}
	}
}

func anyShortened(turn Turn) bool {
	return slices.ContainsFunc(calls(turn), func(c *chat.Call) bool { return c.Shown > 0 })
}

// size estimates the tokens of the past and the answer.
func size(turn Turn) int { return messagesSize(turn.Past().all()) + partsSize(turn.Parts()) }

func messagesSize(messages []chat.Message) (tokens int) {
	for _, m := range messages {
		tokens += partsSize(m.Parts)
	}
	return tokens
}

func partsSize(parts []chat.Part) (tokens int) {
	for _, p := range parts {
		if !p.ForModel() {
			continue
		}
		tokens += partOverhead + Estimate(p.Text)
		for _, text := range p.Recalled {
			tokens += partOverhead + Estimate(text)
		}
		if p.Reading != nil {
			tokens += callOverhead + p.Reading.Tokens
		}
		if p.Call != nil {
			tokens += callOverhead + Estimate(p.Call.Name) + Estimate(shownResult(p.Call))
		}
	}
	return tokens
}

// Estimate counts four ASCII characters, or one of any other kind, as a token.
// No one tokenizer fits all providers, and ask corrects a guess that was too low.
func Estimate(text string) int {
	quarters := 0
	for _, r := range text {
		quarters += quartersOf(r)
	}
	return (quarters + 3) / 4
}

// BytesWithin gives the length of the longest start of text that fits in tokens.
func BytesWithin(text string, tokens int) int {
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
