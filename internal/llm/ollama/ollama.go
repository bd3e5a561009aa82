// Package ollama speaks Ollama's own chat format. Its OpenAI-style API cannot
// set the window, and drops old messages without a word when they do not fit.
package ollama

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/wire"
)

// firstHonest is the first release that reads truncate and shift.
var firstHonest = []int{0, 12, 6}

// New gives a provider for the Ollama server at conn's base URL.
func New(conn wire.Conn) llm.Provider {
	return wire.NewProvider(conn, wire.Adapter{
		Fixes: []wire.Fix{wire.NewFix(wire.NoEffort, `think`)},
		Call: func(ctx context.Context, req llm.Request, _ wire.Quirk, b *wire.Builder) error {
			body := newRequest(req)
			if body.mayOverflow() && truncatesAnyway(ctx, conn) {
				return &llm.Error{Overflow: true, Message: "The conversation may not fit the model's window, " +
					"and this Ollama would drop its start without saying so. Upgrade Ollama to 0.12.6 or later."}
			}
			res, err := conn.Do(ctx, "/api/chat", body)
			if err != nil {
				return err
			}
			content := &wire.ThinkSplitter{To: b} // for models whose thinking Ollama does not know
			defer content.Flush()
			return wire.Lines(res, func(line []byte) (bool, error) { return read(line, content, b) })
		},
	})
}

// truncatesAnyway reports a release that ignores the request not to. Builds from source say 0.0.0.
func truncatesAnyway(ctx context.Context, conn wire.Conn) bool {
	var answer struct{ Version string }
	if conn.JSON(ctx, "/api/version", nil, &answer) != nil {
		return false
	}
	version := make([]int, 3)
	_, err := fmt.Sscanf(answer.Version, "%d.%d.%d", &version[0], &version[1], &version[2])
	return err == nil && answer.Version != "0.0.0" && slices.Compare(version, firstHonest) < 0
}

type chunk struct {
	Message    message `json:"message"`
	Done       bool    `json:"done"`
	DoneReason string  `json:"done_reason"`
	Input      int     `json:"prompt_eval_count"`
	Cached     int     `json:"prompt_eval_cached_count"`
	Output     int     `json:"eval_count"`
}

func read(line []byte, content *wire.ThinkSplitter, b *wire.Builder) (done bool, err error) {
	var c chunk
	if err := json.Unmarshal(line, &c); err != nil {
		return true, wire.Unreadable(err)
	}
	b.Write(chat.ReasoningPart, c.Message.Thinking)
	content.Write(c.Message.Content)
	for _, call := range c.Message.ToolCalls {
		content.Flush()
		index := b.StartCall(call.ID, call.Function.Name)
		if arguments := string(call.Function.Arguments); arguments != "null" {
			b.Append(index, arguments)
		}
	}
	if !c.Done {
		return false, b.Err()
	}
	if c.Input+c.Output > 0 {
		b.Usage = &chat.Usage{Input: c.Input, Output: c.Output, CachedInput: c.Cached}
	}
	if c.DoneReason == "length" {
		b.Finish(llm.Length, c.DoneReason)
	} else {
		b.Finish(llm.Complete, c.DoneReason)
	}
	return true, nil
}
