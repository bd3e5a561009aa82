package knowledge

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/tool"
)

const (
	toolkitName = "Knowledge"
	neighbours  = 2 // passages on each side that read_knowledge gives
)

// Give lets an agent search those of its collections that the user may read. The agent grants none of them.
func (s *Service) Give(ctx context.Context, a *agent.Agent, user access.Actor, ids []string) error {
	if len(ids) == 0 || a.StepLimit == 0 {
		return nil
	}
	collections, err := s.readable(ctx, user, ids)
	if err != nil {
		return err
	}
	if len(collections) == 0 {
		a.Toolkits = append(a.Toolkits, tool.Source{Name: toolkitName, Toolkit: closed{}})
		a.Instruct("This user has no access to your collections of documents. If a question needs them, say so and do not guess.")
		return nil
	}
	lines := []string{"Before you answer a question that these collections may cover, call search_knowledge. If they do not hold the answer, say so."}
	for _, c := range collections {
		lines = append(lines, strings.TrimSuffix("- "+c.Name+": "+c.Description, ": "))
	}
	a.Instruct(strings.Join(lines, "\n"))
	a.Hooks = append(a.Hooks, agent.Hooks{Equip: func(turn agent.Turn, kit *agent.Kit) {
		kit.Add(toolkitName, s.searchTool(user, ids))
		kit.Add(toolkitName, s.readTool(user, ids, cited(turn)))
	}})
	return nil
}

// closed fails as a broken toolkit does, so that the conversation shows it.
type closed struct{}

func (closed) Tools(context.Context) ([]tool.Tool, error) {
	return nil, errors.New("you have no access to this agent's collections, or they were deleted")
}

// cited gives the passage that each source's number stands for.
func cited(turn agent.Turn) map[int]int64 {
	passages := map[int]int64{}
	for p := range agent.Shown(turn) {
		if p.Call != nil {
			for _, source := range p.Call.Sources {
				passages[source.Number] = source.PassageID
			}
		}
	}
	return passages
}

func (s *Service) searchTool(user access.Actor, ids []string) tool.Tool {
	return tool.Tool{
		Name: "search_knowledge", ReadOnly: true,
		Description: "Find passages in the collections. Ask a whole question, or give keywords, in the documents' language. If nothing fits, try other words.",
		Schema:      json.RawMessage(`{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}`),
		Call: tool.Typed(func(ctx context.Context, _ tool.Input, args struct{ Query string }) (tool.Result, error) {
			found, err := s.Search(ctx, user, ids, args.Query)
			if err != nil {
				return tool.JSON(nil, err)
			}
			result := tool.Result{Text: found.Note, Output: chat.Output{Sources: found.Sources, Caveat: found.Note}}
			if len(found.Sources) == 0 {
				result.Text = strings.TrimSpace("No passage matches. " + found.Note)
			}
			return result, nil
		}),
	}
}

func (s *Service) readTool(user access.Actor, ids []string, passages map[int]int64) tool.Tool {
	return tool.Tool{
		Name: "read_knowledge", ReadOnly: true,
		Description: "Read the passages before and after one that you have found. Give the last one's number to read on.",
		Schema:      json.RawMessage(`{"type":"object","properties":{"source":{"type":"integer","description":"The passage's number."}},"required":["source"]}`),
		Call: tool.Typed(func(ctx context.Context, _ tool.Input, args struct{ Source int }) (result tool.Result, err error) {
			middle, err := s.source(ctx, user.UserID, passages[args.Source])
			if store.Missing(err) || err == nil && !slices.Contains(ids, middle.CollectionID) {
				return tool.Failed("[%d] is not a passage of the collections, or its document has changed. Search again.", args.Source), nil
			}
			if err == nil {
				result.Sources, err = s.around(ctx, user.UserID, middle)
			}
			if err != nil {
				return tool.JSON(nil, err)
			}
			return result, nil
		}),
	}
}

func (s *Service) around(ctx context.Context, userID string, middle chat.Source) (sources []chat.Source, err error) {
	first, err := s.back(ctx, middle.DocumentID, middle.PassageID, neighbours)
	if err != nil {
		return nil, err
	}
	rows, err := s.store.PassagesFrom(ctx, middle.DocumentID, first, 2*neighbours+1)
	for _, row := range rows {
		source, err := s.source(ctx, userID, row.ID)
		if err != nil {
			return nil, store.OrNotFound(err, "passage")
		}
		sources = append(sources, source)
	}
	return sources, err
}
