package agent

import (
	"context"
	"iter"
	"slices"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/tool"
)

// Hooks are how a feature takes part in the loop. Any may be nil. Like the loop,
// they keep no state: each may be called again for the same answer, and reads
// from its parts what it has done already.
type Hooks struct {
	// Begin comes before an answer's first step. The context parts that it adds go with the question.
	Begin func(context.Context, Turn) error
	// Equip adjusts the tools and the gate, before each step and before its calls. It reads only Past and Parts.
	Equip func(Turn, *Kit)
	// Word gives, for one request, what words the context parts that have no text of their own. One that nothing words is left out.
	Word func(context.Context, Turn) (func(chat.Part) string, error)
	// Send sees each request on its way to a model.
	Send func(ctx context.Context, turn Turn, step int, req llm.Request)
	// Vet may object to the call at index, before anyone is asked about it. The objection becomes its result.
	Vet func(turn Turn, index int) (objection string)
	// Review follows each step, once its calls have their results. After a final
	// one, a context part that it adds is put to the model, and the answer goes on.
	Review func(context.Context, Turn) error
}

// Kit is the tools as they stand at one point of an answer.
type Kit struct {
	Offers []tool.Offer
	Gate   tool.Gate
	Models []llm.Target // the agent's, to read
}

// Add offers one of Parley's own tools, unless its name is taken.
func (k *Kit) Add(toolkit string, t tool.Tool) {
	if !slices.ContainsFunc(k.Offers, func(o tool.Offer) bool { return o.Alias == t.Name }) {
		k.Offers = append(k.Offers, tool.Offer{Tool: t, Alias: t.Name, Toolkit: toolkit, Builtin: true})
	}
}

func (a *Agent) equip(turn Turn, offers []tool.Offer) Kit {
	kit := Kit{slices.Clone(offers), a.Gate, a.Models}
	for _, h := range a.Hooks {
		if h.Equip != nil && a.StepLimit > 0 {
			h.Equip(turn, &kit)
		}
	}
	return kit
}

func listed(offers []tool.Offer) []tool.Offer {
	return slices.DeleteFunc(slices.Clone(offers), func(o tool.Offer) bool { return o.Hidden })
}

func (a *Agent) begin(ctx context.Context, turn Turn) (err error) {
	for _, h := range a.Hooks {
		if h.Begin != nil && err == nil {
			err = h.Begin(ctx, turn)
		}
	}
	return err
}

func (a *Agent) wordings(ctx context.Context, turn Turn) (all []func(chat.Part) string, err error) {
	for _, h := range a.Hooks {
		if h.Word != nil && err == nil {
			var word func(chat.Part) string
			word, err = h.Word(ctx, turn)
			all = append(all, word)
		}
	}
	return all, err
}

func (a *Agent) review(ctx context.Context, turn Turn) (err error) {
	for _, h := range a.Hooks {
		if h.Review != nil && err == nil {
			err = h.Review(ctx, turn)
		}
	}
	return err
}

// SinceStep gives the parts that follow the last finished step.
func SinceStep(parts []chat.Part) []chat.Part {
	i := len(parts)
	for i > 0 && parts[i-1].Done == nil {
		i--
	}
	return parts[i:]
}

// Finished reports whether the model has had its last word, and nothing has been put to it since.
func Finished(parts []chat.Part) bool {
	last := lastStep(parts)
	return last != nil && last.Final && !slices.ContainsFunc(SinceStep(parts), func(p chat.Part) bool { return p.Type == chat.ContextPart })
}

// Shown gives the parts of all that the model is shown, ending with the answer's.
func Shown(turn Turn) iter.Seq[chat.Part] {
	return func(yield func(chat.Part) bool) {
		each := func(parts []chat.Part) bool {
			return !slices.ContainsFunc(parts, func(p chat.Part) bool { return !yield(p) })
		}
		for _, m := range turn.Past().all() {
			if !each(m.Parts) {
				return
			}
		}
		each(turn.Parts())
	}
}

// Question gives what the person asked in this turn, which may be several messages.
func Question(turn Turn) (q chat.Message) {
	messages := turn.Past().Messages
	first := len(messages)
	for first > 0 && messages[first-1].Role == chat.User {
		first--
	}
	for _, m := range messages[first:] {
		q.Role, q.AuthorID, q.Parts = m.Role, m.AuthorID, append(q.Parts, m.Parts...)
	}
	return q
}
