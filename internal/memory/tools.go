package memory

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/auth"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/conversation"
	"github.com/parley-chat/parley/internal/tool"
	"github.com/parley-chat/parley/internal/words"
)

const (
	recalledFacts       = 10
	recalledPreferences = 20
)

// Toolkit lets an agent remember, recall, and search the user's other chats.
func (s *Service) Toolkit(users *auth.Service, chats *conversation.Service) agent.Builtin {
	return agent.Builtin{
		ID: "memory", Name: "Memory", Description: "Remembers facts and preferences, and searches your earlier chats.",
		Preapproved: []string{"remember"}, Hooks: agent.Hooks{Begin: s.recall, Word: s.word},
		Unavailable: func(ctx context.Context, userID string) (string, error) {
			if p, err := users.Preferences(ctx, access.Actor{UserID: userID}); err != nil || !p.MemoryOff {
				return "", err
			}
			return "you have switched memory off in Settings", nil
		},
		Tools: tool.List{{
			Name: "remember", Idempotent: true,
			Description: "Save one lasting fact about the user, or a preference for how to answer, for later chats. " +
				"Save only what the user said themselves, and no passwords or keys.",
			Schema: json.RawMessage(`{"type":"object","properties":{"text":{"type":"string","maxLength":1000},"preference":{"type":"boolean"}},"required":["text"],"additionalProperties":false}`),
			Call:   tool.Typed(s.remember),
		}, {
			Name: "forget", Description: "Delete a memory that is wrong or out of date.", Idempotent: true, Destructive: true,
			Schema: json.RawMessage(`{"type":"object","properties":{"text":{"type":"string","description":"The memory, word for word"}},"required":["text"]}`),
			Call:   tool.Typed(s.forget),
		}, {
			Name: "search_chats", Description: "Search the user's earlier chats for messages that have all of a few keywords.", ReadOnly: true,
			Schema: json.RawMessage(`{"type":"object","properties":{"query":{"type":"string","maxLength":500}},"required":["query"]}`),
			Call: tool.Typed(func(ctx context.Context, in tool.Input, args struct{ Query string }) (tool.Result, error) {
				return s.searchChats(ctx, chats, in, args.Query)
			}),
		}},
	}
}

// recall gives the model the user's preferences and the facts that bear on the
// question, unless it has them from an earlier turn.
func (s *Service) recall(ctx context.Context, turn agent.Turn) error {
	question := agent.Question(turn)
	all, err := s.List(ctx, access.Actor{UserID: question.AuthorID})
	var recalled, facts []string
	for _, m := range all {
		if m.Preference && len(recalled) < recalledPreferences {
			recalled = append(recalled, m.Text)
		} else {
			facts = append(facts, m.Text)
		}
	}
	if len(facts) <= recalledFacts { // so few cost little, and words alone miss much that is relevant
		recalled = append(recalled, facts...)
	} else {
		for _, i := range words.Rank(chat.Clip(question.Text(), 8000), facts, recalledFacts) {
			recalled = append(recalled, facts[i])
		}
	}
	for p := range agent.Shown(turn) {
		recalled = slices.DeleteFunc(recalled, func(text string) bool { return slices.Contains(p.Recalled, text) })
	}
	if len(recalled) > 0 {
		turn.Add(chat.Part{Type: chat.ContextPart, Recalled: recalled})
	}
	return err
}

// word tells a model only those recalled memories that the asking user still has.
func (s *Service) word(ctx context.Context, turn agent.Turn) (_ func(chat.Part) string, err error) {
	var all []Memory
	for p := range agent.Shown(turn) {
		if p.Recalled != nil {
			all, err = s.List(ctx, access.Actor{UserID: agent.Question(turn).AuthorID})
			break
		}
	}
	gone := func(text string) bool {
		return !slices.ContainsFunc(all, func(m Memory) bool { return m.Text == text })
	}
	return func(p chat.Part) string {
		left := slices.DeleteFunc(slices.Clone(p.Recalled), gone)
		if len(left) == 0 {
			return ""
		}
		return "<what you remember of the user>\n- " + strings.Join(left, "\n- ") + "\n</what you remember>"
	}, err
}

func (s *Service) remember(ctx context.Context, in tool.Input, memory MemoryInput) (tool.Result, error) {
	row, err := s.store.Conversation(ctx, in.ConversationID)
	if err != nil {
		return tool.JSON(nil, err)
	}
	if row.Fleeting {
		return tool.Failed("This chat is temporary, so nothing of it is remembered."), nil
	}
	saved, err := s.Save(ctx, access.Actor{UserID: in.UserID}, "", memory)
	if err != nil {
		return tool.JSON(nil, err)
	}
	return tool.Result{Text: "Saved.", Output: chat.Output{Remembered: saved.Text}}, nil
}

func (s *Service) forget(ctx context.Context, in tool.Input, args struct{ Text string }) (tool.Result, error) {
	actor := access.Actor{UserID: in.UserID}
	all, err := s.List(ctx, actor)
	i := slices.IndexFunc(all, func(m Memory) bool { return strings.EqualFold(m.Text, strings.TrimSpace(args.Text)) })
	if err == nil && i < 0 {
		return tool.Failed("No memory says exactly that."), nil
	} else if err == nil {
		err = s.Delete(ctx, actor, all[i].ID)
	}
	return tool.JSON("Forgotten.", err)
}

func (s *Service) searchChats(ctx context.Context, chats *conversation.Service, in tool.Input, query string) (tool.Result, error) {
	actor, err := s.store.Actor(ctx, in.UserID)
	if err != nil {
		return tool.JSON(nil, err)
	}
	hits, err := chats.Search(ctx, actor, query)
	var found []string
	for _, hit := range hits {
		if c := hit.Conversation; c.ID != in.ConversationID && len(found) < 15 {
			text := c.Preview
			if m, err := chats.Message(ctx, actor, c.ID, hit.MessageID); err == nil {
				text = string(m.Role) + ": " + chat.Clip(m.Text(), 1500)
			}
			found = append(found, fmt.Sprintf("In %q, %s\n%s", c.Title, time.UnixMilli(c.UpdatedAt).UTC().Format(time.DateOnly), text))
		}
	}
	if found == nil {
		return tool.Result{Text: "No results. Try fewer or other words."}, err
	}
	return tool.Result{Text: strings.Join(found, "\n\n")}, err
}
