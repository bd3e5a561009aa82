package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/tool"
)

const (
	readResultName = "read_result"
	pageBytes      = 32 << 10
	markerTokens   = 50 // at least what marker takes
)

// shownResult is a call's result as the model reads it.
func shownResult(c *chat.Call) string {
	text := c.Result
	if c.Shown > 0 {
		text = c.Result[:c.Shown] + marker(c, c.Shown)
	}
	if c.Note != "" {
		text += "\n[" + c.Note + "]"
	}
	return text
}

func marker(c *chat.Call, offset int) string {
	return fmt.Sprintf("\n[Shortened: %d more bytes. To read on, call %s with {\"id\":%q,\"offset\":%d}.]",
		len(c.Result)-offset, readResultName, c.ID, offset)
}

// readResult is the tool that pages through a shortened result.
func readResult(turn Turn) tool.Offer {
	return tool.Offer{Alias: readResultName, Toolkit: "Parley", Tool: tool.Tool{
		Name: readResultName, Description: "Read more of a shortened tool result.", ReadOnly: true, Own: true,
		Schema: json.RawMessage(`{"type":"object","properties":{"id":{"type":"string"},"offset":{"type":"integer","minimum":0}},"required":["id","offset"]}`),
		Call: func(_ context.Context, in tool.Input) (tool.Result, error) {
			var args struct {
				ID     string
				Offset float64
			}
			if json.Unmarshal(in.Arguments, &args) == nil {
				for _, c := range calls(turn) {
					if c.ID == args.ID && args.Offset < float64(len(c.Result)) {
						return tool.Result{Text: page(c, int(args.Offset))}, nil
					}
				}
			}
			return tool.Result{Text: "There is no result with that id, or it ends before that offset.", IsError: true}, nil
		},
	}}
}

func page(c *chat.Call, offset int) string {
	for offset > 0 && !utf8.RuneStart(c.Result[offset]) {
		offset--
	}
	text := chat.Clip(c.Result[offset:], pageBytes)
	if end := offset + len(text); end < len(c.Result) {
		text += marker(c, end)
	}
	return text
}

// calls lists the tool calls in the history and the answer.
func calls(turn Turn) (all []*chat.Call) {
	collect := func(parts []chat.Part) {
		for _, p := range parts {
			if p.Call != nil && !p.Abandoned {
				all = append(all, p.Call)
			}
		}
	}
	for _, m := range turn.Past().all() {
		collect(m.Parts)
	}
	collect(turn.Parts())
	return all
}
