package plan

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/tool"
)

// Todos is the built-in toolkit that keeps the list.
var Todos = agent.Builtin{
	ID: "todos", Name: "To-dos", Description: "Keeps a list of its steps while it works.",
	Tools: tool.List{{
		Name: "update_todos", Own: true, ReadOnly: true,
		Description: "Replace the to-do list that the user sees in this chat. Use it for work of three or more steps: mark a step " +
			"in_progress before you start it and completed when it is done. In your final answer, name what remains.",
		Schema: json.RawMessage(`{"type":"object","properties":{"todos":{"type":"array","minItems":1,"maxItems":50,"items":{"type":"object",` +
			`"properties":{"text":{"type":"string","minLength":1,"maxLength":500},` +
			`"status":{"type":"string","enum":["pending","in_progress","completed","skipped"]}},"required":["text","status"]}}},"required":["todos"]}`),
		Call: tool.Typed(func(_ context.Context, _ tool.Input, list struct{ Todos []chat.Todo }) (tool.Result, error) {
			text := fmt.Sprintf("The list is updated: %d of %d left.", len(left(list.Todos)), len(list.Todos))
			return tool.Result{Text: text, Output: chat.Output{Todos: list.Todos}}, nil
		}),
	}},
	Hooks: agent.Hooks{Review: func(_ context.Context, turn agent.Turn) error {
		// The model is told to name what remains. This does not depend on its doing so.
		if parts := turn.Parts(); agent.Finished(parts) && len(left(chat.Todos(parts))) > 0 {
			agent.NoteOnce(turn, chat.NoticeTodosLeft, "", strings.Join(left(chat.Todos(parts)), "\n"))
		}
		return nil
	}},
}

func left(todos []chat.Todo) (texts []string) {
	for _, t := range todos {
		if t.Status == chat.TodoPending || t.Status == chat.TodoInProgress {
			texts = append(texts, strings.Join(strings.Fields(t.Text), " "))
		}
	}
	return texts
}
