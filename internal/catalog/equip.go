package catalog

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/inspect"
	"github.com/parley-chat/parley/internal/plan"
	"github.com/parley-chat/parley/internal/recap"
	"github.com/parley-chat/parley/internal/run"
	"github.com/parley-chat/parley/internal/selfcheck"
	"github.com/parley-chat/parley/internal/shortlist"
	"github.com/parley-chat/parley/internal/skill"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/tool"
)

// windowForDefaults is the least in which the default agent's tools are a small part.
const windowForDefaults = 30_000

// casting is an agent as one request has it, for one user.
type casting struct {
	*Service
	user access.Actor
	row  db.Agent
	spec config.AgentSpec
	req  run.Request
}

func (c *Service) cast(ctx context.Context, user access.Actor, req run.Request) (casting, error) {
	check := user.Use
	if req.Draft != "" {
		check = user.Edit
	}
	row, err := findAgent(ctx, c.store.Queries, req.AgentID, check)
	if err == nil && req.Draft == "" && row.Agent.Version != req.AgentVersion {
		row.Spec, err = c.store.AgentSpec(ctx, req.AgentID, req.AgentVersion)
	}
	if err != nil {
		return casting{}, err
	}
	spec, err := decodeSpec(req.Draft, row.Spec)
	return casting{c, user, row.Agent, spec, req}, err
}

func (c casting) planning() bool {
	return c.req.Mode == chat.PlanMode || c.req.Mode == "" && c.spec.PlanFirst
}

// toolkitIDs gives the agent's toolkits that are on, then the conversation's.
func (c casting) toolkitIDs() []string {
	ids := slices.DeleteFunc(c.spec.ToolkitIDs(), func(id string) bool { return slices.Contains(c.req.Without, id) })
	for _, id := range c.req.Toolkits {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// source makes one toolkit ready. The agent grants its own, and the user must have the right to any other.
func (c casting) source(ctx context.Context, id string) (s tool.Source, err error) {
	toolsOf := func(refs []string) (names []string) {
		for _, ref := range refs {
			if name, ok := strings.CutPrefix(ref, id+"/"); ok {
				names = append(names, name)
			}
		}
		return names
	}
	check, granted := c.user.Use, slices.Contains(c.spec.ToolkitIDs(), id)
	if granted {
		check = access.Grants(agentResource(c.row))
	}
	if b, ok := c.builtin(id); ok {
		s = tool.Source{ID: id, Name: b.Name, Toolkit: b.Tools, Builtin: true, Preapproved: b.Preapproved}
	} else if s, err = c.Toolkits.Open(ctx, c.user.UserID, id, check); fault.Is(err, fault.KindNotFound) {
		return tool.Source{ID: id, Name: id, Toolkit: removed{}}, nil
	}
	s.Preapproved = slices.Concat(s.Preapproved, toolsOf(c.spec.Preapproved))
	if granted && !slices.Contains(c.spec.Toolkits, id) {
		s.Only = toolsOf(c.spec.Toolkits)
	}
	// The rest of a toolkit that the agent has a part of is for those who may use it anyway.
	if s.Only != nil && slices.Contains(c.req.Toolkits, id) && c.checkToolkit(ctx, c.store.Queries, id, c.user.Use) == nil {
		s.Only = nil
	}
	return s, err
}

// unavailable says why the user cannot have a built-in toolkit now.
func (c casting) unavailable(ctx context.Context, b agent.Builtin) (string, error) {
	if b.Unavailable == nil {
		return "", nil
	}
	return b.Unavailable(ctx, c.user.UserID)
}

// skills gives those of the agent's that are still there, and the ids of the rest.
func (c casting) skills(ctx context.Context) (own []skill.Skill, gone []string, err error) {
	for _, id := range c.spec.Skills {
		found, err := skill.Find(ctx, c.store.Queries, id, access.Grants(agentResource(c.row)))
		if fault.Is(err, fault.KindNotFound) {
			gone = append(gone, id)
		} else if own = append(own, found); err != nil {
			return nil, nil, err
		}
	}
	return own, gone, nil
}

// equip gives an agent its tools, and the features that its spec and the conversation switch on.
func (c casting) equip(ctx context.Context, a *agent.Agent) error {
	if len(c.req.Tools) > 0 { // first, so that they keep their own names
		a.Toolkits = append(a.Toolkits, frontendTools(c.req.Tools))
	}
	// First too: the other reviews are of the answer that it lets stand.
	if s := c.spec.SelfCheck; s.Enabled {
		checker := selfcheck.Checker{Agent: a, Rounds: *cmp.Or(s.Rounds, new(config.DefaultRounds)), Required: s.RequiredTools}
		if s.Judge != "" {
			checker.Judge = new(c.target(s.Judge))
		}
		a.Hooks = append(a.Hooks, checker.Hooks())
	}
	ids := c.toolkitIDs()
	chosen := ids
	if c.row.Source == fromBuiltin { // nobody chose its toolkits, so they must not get in the way
		chosen = c.req.Toolkits
		if m := a.Models[0].Model; !m.Tools || min(m.ContextWindow, cmp.Or(c.req.MaxTokens, m.ContextWindow)) < windowForDefaults {
			ids = slices.Clone(chosen)
		}
	}
	if len(chosen) >= shortlist.FromToolkits {
		a.Hooks = append(a.Hooks, shortlist.Hooks)
	}
	if c.planning() {
		plan.Require(a)
		if !slices.Contains(ids, plan.Todos.ID) {
			ids = append(ids, plan.Todos.ID)
		}
	}
	for _, id := range ids {
		if b, ok := c.builtin(id); ok {
			if why, err := c.unavailable(ctx, b); err != nil {
				return err
			} else if why != "" {
				continue
			}
			a.Hooks = append(a.Hooks, b.Hooks)
		}
		source, err := c.source(ctx, id)
		if err != nil {
			return err
		}
		a.Toolkits = append(a.Toolkits, source)
	}
	own, gone, err := c.skills(ctx)
	for _, id := range gone {
		a.Toolkits = append(a.Toolkits, tool.Source{Name: id, Toolkit: removed{}})
	}
	c.Skills.Give(a, c.user, own)
	if err := c.Knowledge.Give(ctx, a, c.user, c.spec.Collections); err != nil {
		return err
	}
	if c.spec.TurnSummary {
		a.Hooks = append(a.Hooks, recap.Hooks(a))
	}
	if c.user.Edit(agentResource(c.row)) == nil {
		a.Hooks = append(a.Hooks, inspect.Hooks(c.store))
	}
	return err
}

func (c *Service) builtin(id string) (agent.Builtin, bool) {
	i := slices.IndexFunc(c.builtins, func(b agent.Builtin) bool { return b.ID == id })
	if i < 0 {
		return agent.Builtin{}, false
	}
	return c.builtins[i], true
}
