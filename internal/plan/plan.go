// Package plan is Plan mode, and the to-dos that an agent works through.
// Both are read from the conversation's calls, so they follow its branches.
package plan

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/tool"
)

const instructions = `You are in Plan mode. Answer a simple question directly. For work that takes several steps or changes anything, ` +
	`first read what you need, then call propose_plan and wait. Until the user accepts a plan, only tools that read will run.`

const reviewSchema = `{"type":"object","properties":{"steps":{"type":"array","minItems":1,"maxItems":8,"items":{"type":"object",
"properties":{"text":{"type":"string","pattern":"\\S","maxLength":500},"skip":{"type":"boolean"}},"required":["text"]}}}}`

var propose = tool.Tool{
	Name: "propose_plan", Own: true, ReadOnly: true,
	Description: "Show the user a plan of 3 to 8 short steps, and wait until they accept, edit or reject it.",
	Schema: json.RawMessage(`{"type":"object","properties":{"goal":{"type":"string","maxLength":500},` +
		`"steps":{"type":"array","minItems":3,"maxItems":8,"items":{"type":"string","minLength":1,"maxLength":500}}},"required":["goal","steps"]}`),
	Call: tool.Typed(review),
}

type proposal struct {
	Goal  string
	Steps []string
}

func review(_ context.Context, in tool.Input, p proposal) (tool.Result, error) {
	switch a := in.Answer; {
	case a == nil:
		return tool.Result{Pause: &chat.Pause{Kind: chat.PlanReview, Message: p.Goal, Options: p.Steps, Schema: json.RawMessage(reviewSchema)}}, nil
	case !a.Approved && strings.TrimSpace(a.Text) != "":
		return tool.Result{Text: "The user wants the plan revised: " + a.Text + "\nPropose it again."}, nil
	case !a.Approved:
		return tool.Result{Text: "The user cancelled the plan. Do none of it and propose no other; just say that you have stopped."}, nil
	}
	var edited struct {
		Steps []struct {
			Text string
			Skip bool
		}
	}
	_ = json.Unmarshal(in.Answer.Values, &edited) // they fit reviewSchema, or there are none
	var todos []chat.Todo
	for _, step := range edited.Steps {
		if todos = append(todos, chat.Todo{Text: step.Text, Status: chat.TodoPending}); step.Skip {
			todos[len(todos)-1].Status = chat.TodoSkipped
		}
	}
	if todos == nil {
		for _, text := range p.Steps {
			todos = append(todos, chat.Todo{Text: text, Status: chat.TodoPending})
		}
	}
	if len(left(todos)) == 0 {
		return tool.Result{Text: "The user unticked every step. Do none of it."}, nil
	}
	return tool.Result{Output: chat.Output{Todos: todos, Plan: true}, Text: "The user accepted this plan, which is now the to-do list:\n" +
		chat.ListTodos(todos) + "\nCarry it out as written here, leave out the skipped steps, and keep the list current with update_todos."}, nil
}

// Require puts an agent in Plan mode. It needs the to-dos too.
func Require(a *agent.Agent) {
	a.Instruct(instructions)
	a.Hooks = append(a.Hooks, agent.Hooks{Equip: func(turn agent.Turn, kit *agent.Kit) {
		kit.Add("Plan", propose)
		if !accepted(turn) {
			kit.Gate.ReadsOnly = "The tool was not run: in Plan mode nothing may be changed until the user has accepted a plan. Call propose_plan first."
		}
	}})
}

// accepted reports whether the user accepted the last plan that was put to them
// in this run. A message that joins the run does not undo that.
func accepted(turn agent.Turn) bool {
	parts, past := turn.Parts(), turn.Past().Messages
	for _, m := range slices.Backward(past) {
		if m.RunID == "" || m.RunID != past[len(past)-1].RunID {
			break
		}
		parts = slices.Concat(m.Parts, parts)
	}
	for _, p := range slices.Backward(parts) {
		if c := p.Call; c != nil && c.Replied != nil && c.Replied.Kind == chat.PlanReview {
			return c.Plan
		}
	}
	return false
}
