package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/knowledge"
	"github.com/parley-chat/parley/internal/skill"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/words"
)

const (
	cardsPerPage = 24
	recentCards  = 4
)

// Agent is an agent as one user sees it.
type Agent struct {
	ID string `json:"id"`
	AgentInput
	Version  int64  `json:"version" doc:"0 until it is published."`
	Status   string `json:"status" enum:"draft,published,changed" doc:"changed is published, with a draft beside it that only its editors see."`
	Source   string `json:"source" enum:"builtin,config,user"`
	Author   string `json:"author" doc:"The name of whoever made it in the web app."`
	Editable bool   `json:"editable"`
	Scripted bool   `json:"scripted" doc:"It follows a script, and uses no model."`

	Revision     string       `json:"revision,omitempty" doc:"For an editor: it changes with each save. Give it as basedOn to be told of someone else's."`
	Capabilities []Capability `json:"capabilities,omitempty" doc:"Given for one agent, not in lists."`
}

// Capability is something that an agent can use.
type Capability struct {
	Kind string `json:"kind" enum:"toolkit,builtin,skill,collection"`
	ID   string `json:"id"`
	Name string `json:"name"`
}

// agentResource keeps an agent to its editors until it is published.
func agentResource(row db.Agent) access.Resource {
	return access.Resource{Kind: "agent", ProjectID: row.ProjectID, Shared: row.Shared, Unpublished: row.Version == 0}
}

// findAgent reads an agent if the check, which is the actor's Use or Edit, allows it.
func findAgent(ctx context.Context, q *db.Queries, id string, check func(access.Resource) error) (db.AgentRow, error) {
	row, err := q.Agent(ctx, id)
	if store.Missing(err) || row.Agent.Deleted {
		return row, fault.NotFound("agent")
	}
	return row, cmp.Or(err, check(agentResource(row.Agent)))
}

// decodeSpec reads the first of stored that there is.
func decodeSpec(stored ...string) (spec config.AgentSpec, err error) {
	err = json.Unmarshal([]byte(cmp.Or(stored...)), &spec)
	return spec, err
}

// authors remembers the names that one request has read.
type authors map[string]string

func (a authors) name(ctx context.Context, q *db.Queries, userID string) (string, error) {
	if _, known := a[userID]; !known && userID != "" {
		user, err := q.User(ctx, userID)
		if err != nil && !store.Missing(err) {
			return "", err
		}
		a[userID] = user.Name
	}
	return a[userID], nil
}

// card is an agent as lists show it: what is published, or else its draft.
func (c *Service) card(ctx context.Context, actor access.Actor, row db.AgentRow, names authors) (a Agent, err error) {
	r := row.Agent
	a = Agent{ID: r.ID, Version: r.Version, Status: "published", Source: r.Source, Editable: actor.Edit(agentResource(r)) == nil}
	_, a.Scripted = c.script(r)
	if a.Shared = r.Shared; r.Version == 0 {
		a.Status = "draft"
	} else if a.Editable && r.Draft != "" {
		a.Status = "changed"
	}
	if a.AgentSpec, err = decodeSpec(row.Spec, r.Draft); err != nil {
		return a, err
	}
	if !a.Editable {
		a.Instructions = ""
	}
	a.Author, err = names.name(ctx, c.store.Queries, r.CreatedBy)
	return a, err
}

// view is card, with the agent's capabilities.
func (c *Service) view(ctx context.Context, actor access.Actor, row db.AgentRow) (Agent, error) {
	a, err := c.card(ctx, actor, row, authors{})
	if err != nil || a.Source == fromBuiltin {
		return a, err
	}
	grants := access.Grants(agentResource(row.Agent))
	add := func(capability Capability, failed error) {
		if failed == nil {
			a.Capabilities = append(a.Capabilities, capability)
		} else if !fault.Is(failed, fault.KindNotFound) {
			err = failed
		}
	}
	for _, id := range a.ToolkitIDs() {
		if b, ok := c.builtin(id); ok {
			add(Capability{"builtin", id, b.Name}, nil)
		} else {
			name, err := c.Toolkits.Name(ctx, c.store.Queries, id, grants)
			add(Capability{"toolkit", id, name}, err)
		}
	}
	for _, id := range a.Skills {
		found, err := skill.Find(ctx, c.store.Queries, id, grants)
		add(Capability{"skill", id, found.Name}, err)
	}
	for _, id := range a.Collections {
		found, err := knowledge.Find(ctx, c.store.Queries, id, actor.Use)
		add(Capability{"collection", id, found.Name}, err)
	}
	return a, err
}

// Agent gives one agent.
func (c *Service) Agent(ctx context.Context, actor access.Actor, id string) (Agent, error) {
	row, err := findAgent(ctx, c.store.Queries, id, actor.Use)
	if err != nil {
		return Agent{}, err
	}
	return c.view(ctx, actor, row)
}

// Agents lists the agents that the actor may use, with those of theirs that are not published.
func (c *Service) Agents(ctx context.Context, actor access.Actor) (list []Agent, err error) {
	rows, err := c.store.AgentsFor(ctx, actor.UserID)
	names := authors{}
	for _, row := range rows {
		if actor.Use(agentResource(row.Agent)) == nil {
			a, err := c.card(ctx, actor, db.AgentRow(row), names)
			if err != nil {
				return nil, err
			}
			list = append(list, a)
		}
	}
	return list, err
}

// Browse narrows the catalog.
type Browse struct {
	Query  string `query:"q" maxLength:"200" doc:"Words that the name, id, description or author must contain."`
	Recent bool   `query:"recent" doc:"Only the four that I used last."`
	Cursor string `query:"cursor"`
}

// Catalog gives a page of the agents that are published, primary and open to the actor: the built-in ones, then by name.
func (c *Service) Catalog(ctx context.Context, actor access.Actor, b Browse) (page []Agent, next string, err error) {
	all, err := c.Agents(ctx, actor)
	if err != nil {
		return nil, "", err
	}
	wanted := strings.Fields(words.Fold(b.Query))
	all = slices.DeleteFunc(all, func(a Agent) bool {
		text := words.Fold(a.Name + " " + a.ID + " " + a.Description + " " + a.Author)
		return a.Version == 0 || !a.Listed() || slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(text, word) })
	})
	if b.Recent {
		used, err := c.store.RecentAgents(ctx, actor.UserID)
		for _, id := range used {
			if i := slices.IndexFunc(all, func(a Agent) bool { return a.ID == id }); i >= 0 && len(page) < recentCards {
				page, all = append(page, all[i]), slices.Delete(all, i, i+1)
			}
		}
		return page, "", err
	}
	places := make(map[string]string, len(all))
	for _, a := range all {
		if places[a.ID] = "1" + words.Fold(a.Name) + " " + a.ID; a.Source == fromBuiltin {
			places[a.ID] = "0" + a.ID
		}
	}
	all = slices.DeleteFunc(all, func(a Agent) bool { return places[a.ID] <= b.Cursor })
	slices.SortFunc(all, func(x, y Agent) int { return cmp.Compare(places[x.ID], places[y.ID]) })
	if len(all) > cardsPerPage {
		return all[:cardsPerPage], places[all[cardsPerPage-1].ID], nil
	}
	return all, "", nil
}
