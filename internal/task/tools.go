package task

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/tool"
)

const fields = `"title":{"type":"string","maxLength":300},"description":{"type":"string","maxLength":10000},` +
	`"priority":{"type":"string","enum":["low","medium","high","urgent"]},"due":{"type":"string","description":"YYYY-MM-DD"},` +
	`"assignee":{"type":"string","description":"A member's name or email, or me"},` +
	`"status":{"type":"string","enum":["open","in_progress","done","cancelled"]}`

type arguments struct {
	TaskChange
	ID       string
	Assignee *string
}

// Toolkit lets an agent work with the tasks of its conversation's project.
func (s *Service) Toolkit() agent.Builtin {
	return agent.Builtin{
		ID: "tasks", Name: "Tasks", Description: "Creates and updates the project's tasks when asked.",
		Tools: tool.List{{
			Name: "create_task",
			Description: "Add a lasting task to the user's project. Do so only when the user asks for a task; " +
				"the steps of your own work are not tasks. It is theirs unless you name an assignee.",
			Schema: json.RawMessage(`{"type":"object","properties":{` + fields + `},"required":["title"],"additionalProperties":false}`),
			Call:   tool.Typed(s.write),
		}, {
			Name: "update_task", Description: "Change the given fields of a task.", Idempotent: true,
			Schema: json.RawMessage(`{"type":"object","properties":{"id":{"type":"string","minLength":1},` + fields + `},"required":["id"],"additionalProperties":false}`),
			Call:   tool.Typed(s.write),
		}, {
			Name: "list_tasks", Description: "List the project's tasks, soonest first. Without a status, those that are open or in progress.", ReadOnly: true,
			Schema: json.RawMessage(`{"type":"object","properties":{"status":{"type":"string","enum":["open","in_progress","done","cancelled"]},` +
				`"mine":{"type":"boolean"},"cursor":{"type":"string"}}}`),
			Call: tool.Typed(s.read),
		}},
	}
}

func (s *Service) read(ctx context.Context, in tool.Input, f Filter) (tool.Result, error) {
	actor, err := s.store.ActorIn(ctx, in.UserID, in.ConversationID)
	if err != nil {
		return tool.JSON(nil, err)
	}
	if f.Status == "" {
		f.Status = "active"
	}
	list, next, err := s.List(ctx, actor, f)
	return tool.JSON(map[string]any{"tasks": append([]Task{}, list...), "cursor": next}, err)
}

func (s *Service) write(ctx context.Context, in tool.Input, args arguments) (tool.Result, error) {
	actor, err := s.store.ActorIn(ctx, in.UserID, in.ConversationID)
	if err == nil && args.Assignee != nil {
		args.AssigneeID, err = s.member(ctx, actor, strings.TrimSpace(*args.Assignee))
	} else if args.ID == "" {
		args.AssigneeID = &actor.UserID
	}
	if err != nil {
		return tool.JSON(nil, err)
	}
	return tool.JSON(s.save(ctx, actor, args.ID, in.ConversationID, args.TaskChange))
}

// member gives the id of the one person whom a name stands for.
func (s *Service) member(ctx context.Context, actor access.Actor, name string) (*string, error) {
	if name == "" {
		return &name, nil
	} else if strings.EqualFold(name, "me") {
		return &actor.UserID, nil
	}
	members, err := s.People(ctx, actor)
	var found, names []string
	for _, p := range members {
		first, _, _ := strings.Cut(p.Name, " ")
		if names = append(names, p.Name); strings.EqualFold(name, p.Name) || strings.EqualFold(name, p.Email) || strings.EqualFold(name, first) {
			found = append(found, p.ID)
		}
	}
	if err != nil {
		return nil, err
	}
	if len(found) != 1 {
		return nil, fault.Invalid("", "%q is not exactly one of the project's members, who are: %s.", name, strings.Join(names, ", "))
	}
	return &found[0], nil
}
