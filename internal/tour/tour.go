// Package tour is a built-in agent for looking around with no model at hand.
// Only the model is scripted: its calls go through the real loop, gate and ledger.
package tour

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/tool"
)

//go:embed ending.md
var ending string

const wordEvery = 18 * time.Millisecond

// Agent gives the tour, for the catalog to install.
func Agent(s *store.Store, conversations *conversation.Service) catalog.Scripted {
	return catalog.Scripted{
		ID: "tour",
		Spec: config.AgentSpec{
			Name: "Tour", StepLimit: config.DefaultStepLimit,
			Description: "A scripted walk through reasoning, tools and approvals. It uses no model.",
		},
		Model: llm.Target{Ref: "tour/script", Model: llm.Model{ID: "script", ContextWindow: 100_000, Tools: true}, Provider: script{}},
		Tools: tool.Source{Name: "Tour", Toolkit: tool.List{
			{
				Name: "read_clock", Description: "Read the server's clock.", ReadOnly: true,
				Schema: json.RawMessage(`{"type":"object"}`),
				Call: func(context.Context, tool.Input) (tool.Result, error) {
					return tool.Result{Text: time.Now().Format("15:04 MST")}, nil
				},
			},
			{
				Name: "rename_chat", Description: "Give this chat a new title.",
				Schema: json.RawMessage(`{"type":"object","properties":{"title":{"type":"string"}},"required":["title"]}`),
				Call: func(ctx context.Context, in tool.Input) (tool.Result, error) {
					var args struct{ Title string }
					actor, err := s.Actor(ctx, in.UserID)
					if err = errors.Join(err, json.Unmarshal(in.Arguments, &args)); err == nil {
						_, err = conversations.Update(ctx, actor, in.ConversationID, conversation.Update{Title: &args.Title})
					}
					return tool.Result{Text: "Renamed."}, err
				},
			},
		}},
	}
}

// script stands in for a model. Like one, it decides from the request alone.
type script struct{}

func (script) Stream(ctx context.Context, req llm.Request, emit func(llm.Delta)) (llm.Reply, error) {
	reply := llm.Reply{Parts: lines(req), Finish: llm.Complete}
	for i, part := range reply.Parts {
		for word := range strings.SplitAfterSeq(part.Text, " ") {
			select {
			case <-time.After(wordEvery):
				emit(llm.Delta{Index: i, Type: part.Type, Text: word, Name: part.Call.Name})
			case <-ctx.Done():
				return llm.Reply{}, ctx.Err()
			}
		}
	}
	return reply, nil
}

func lines(req llm.Request) []llm.Part {
	say := func(text string) llm.Part { return llm.Part{Type: chat.TextPart, Text: text} }
	call := func(name, arguments string) llm.Part {
		return llm.Part{Type: chat.CallPart, Text: arguments, Call: llm.Call{Name: name}}
	}
	if len(req.Tools) == 0 { // it is asked for a title
		return []llm.Part{say("A tour of Parley")}
	}
	last := req.Messages[len(req.Messages)-1]
	switch done := last.Parts[len(last.Parts)-1].Call; {
	case done.Name == "read_clock":
		return []llm.Part{
			say(fmt.Sprintf("It is %s on the server. Reading changes nothing, so I did not have to ask. "+
				"Now I would like to rename this chat. That is a change, so it is up to you.", done.Result)),
			call("rename_chat", `{"title": "My first approval"}`),
		}
	case done.Name == "rename_chat" && done.IsError:
		return []llm.Part{say("You said no, so the tool never ran.\n\n" + ending)}
	case done.Name == "rename_chat":
		return []llm.Part{say("You approved, so the chat has its new name in the sidebar.\n\n" + ending)}
	}
	return []llm.Part{
		{Type: chat.ReasoningPart, Text: "This is where a model's reasoning appears. Mine is a script, and it says: " +
			"first show a tool that only reads, then one that needs approval."},
		call("read_clock", "{}"),
	}
}
