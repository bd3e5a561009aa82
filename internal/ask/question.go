// Package ask has the built-in toolkits by which an agent asks the user: in words, or with a form.
package ask

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/tool"
)

// Questions lets an agent ask and wait.
var Questions = agent.Builtin{
	ID: "questions", Name: "Questions", Description: "Stops to ask when it needs a decision.",
	Tools: tool.List{{
		Name: "ask_user", Own: true, ReadOnly: true,
		Description: "Ask the user one question and wait for the answer, when you cannot go on well without it. " +
			"Give options if there are a few likely answers; the user can always write another.",
		Schema: json.RawMessage(`{"type":"object","properties":{"question":{"type":"string","minLength":1,"maxLength":4000},` +
			`"options":{"type":"array","maxItems":12,"items":{"type":"string","minLength":1,"maxLength":300}},` +
			`"multiple":{"type":"boolean","description":"Several options may be chosen."}},"required":["question"]}`),
		Call: tool.Typed(askUser),
	}},
}

type question struct {
	Question string
	Options  []string
	Multiple bool
}

func askUser(_ context.Context, in tool.Input, q question) (tool.Result, error) {
	switch a := in.Answer; {
	case a == nil:
		return tool.Result{Pause: &chat.Pause{Kind: chat.Question, Message: q.Question, Options: q.Options, Multiple: q.Multiple}}, nil
	case !a.Approved:
		return tool.Result{Text: strings.TrimSpace("The user skipped the question. Go on as well as you can without the answer. " + a.Text)}, nil
	default:
		return tool.Result{Text: "The user answered: " + a.Text}, nil
	}
}
