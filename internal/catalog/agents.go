package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/slug"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// DefaultStepLimit is the step limit of an agent that sets none.
const DefaultStepLimit = 25

// AgentSpec is one version of an agent.
type AgentSpec struct {
	Name         string   `json:"name" minLength:"1" maxLength:"100"`
	Description  string   `json:"description" maxLength:"500"`
	Model        string   `json:"model,omitempty" doc:"provider/model. Empty means the server's default."`
	Fallback     []string `json:"fallback" maxItems:"10" doc:"Models to try, in order, when it fails."`
	Instructions string   `json:"instructions" maxLength:"200000" doc:"Shown only to those who can edit the agent."`
	Toolkits     []string `json:"toolkits" maxItems:"100"`
	Preapproved  []string `json:"preapproved" maxItems:"2000" doc:"Tools that run without asking, as toolkit/tool."`
	StepLimit    int      `json:"stepLimit" minimum:"0" maximum:"999" doc:"Model calls in one answer. 0 means one, with no tools."`
}

// AgentInput is what an editor saves.
type AgentInput struct {
	AgentSpec
	Shared bool `json:"shared" doc:"Every user may use it. Only an admin can set this."`
}

// Agent is an agent's current version, as one user sees it.
type Agent struct {
	ID string `json:"id"`
	AgentInput
	Version  int64  `json:"version"`
	Source   string `json:"source" enum:"builtin,config,user"`
	Editable bool   `json:"editable"`
	Scripted bool   `json:"scripted" doc:"It follows a script, and uses no model."`
}

func agentResource(row db.Agent) access.Resource {
	return access.Resource{Kind: "agent", ProjectID: row.ProjectID, Shared: row.Shared}
}

// findAgent reads an agent if the check, which is the actor's Use or Edit, allows it.
func findAgent(ctx context.Context, q *db.Queries, id string, check func(access.Resource) error) (db.AgentRow, error) {
	row, err := q.Agent(ctx, id)
	if store.Missing(err) || row.Agent.Deleted {
		return row, fault.NotFound("agent")
	}
	return row, cmp.Or(err, check(agentResource(row.Agent)))
}

func (c *Service) agentView(actor access.Actor, row db.AgentRow) (Agent, error) {
	r := row.Agent
	a := Agent{ID: r.ID, Version: r.Version, Source: r.Source, Editable: actor.Edit(agentResource(r)) == nil}
	_, a.Scripted = c.script(r)
	a.Shared = r.Shared
	err := json.Unmarshal([]byte(row.Spec), &a.AgentSpec)
	if !a.Editable {
		a.Instructions = ""
	}
	return a, err
}

// Agent gives one agent.
func (c *Service) Agent(ctx context.Context, actor access.Actor, id string) (Agent, error) {
	row, err := findAgent(ctx, c.store.Queries, id, actor.Use)
	if err != nil {
		return Agent{}, err
	}
	return c.agentView(actor, row)
}

// Agents lists the agents that the actor may use.
func (c *Service) Agents(ctx context.Context, actor access.Actor) (list []Agent, err error) {
	rows, err := c.store.AgentsFor(ctx, actor.UserID)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		if actor.Use(agentResource(row.Agent)) == nil {
			a, err := c.agentView(actor, db.AgentRow(row))
			if err != nil {
				return nil, err
			}
			list = append(list, a)
		}
	}
	return list, nil
}

// SaveAgent stores a new version of the agent id, or a new agent if id is empty.
func (c *Service) SaveAgent(ctx context.Context, actor access.Actor, id string, in AgentInput) (Agent, error) {
	in.Name = strings.TrimSpace(in.Name)
	row := db.AgentRow{Agent: db.Agent{ID: slug.ID(in.Name, "agent"), ProjectID: actor.ProjectID, Source: fromUser}}
	err := c.store.Write(ctx, func(tx *store.Tx) (err error) {
		if id != "" {
			if err := tx.Lock(ctx, id); err != nil {
				return err
			}
			if row, err = findAgent(ctx, tx.Queries, id, actor.Edit); err != nil {
				return err
			}
		}
		row.Agent.Shared = in.Shared
		if err := c.checkAgent(ctx, tx.Queries, actor, row.Agent, in.AgentSpec); err != nil {
			return err
		}
		return putAgent(ctx, tx, &row, in.AgentSpec)
	})
	if err != nil {
		return Agent{}, err
	}
	return c.agentView(actor, row)
}

func (c *Service) checkAgent(ctx context.Context, q *db.Queries, actor access.Actor, row db.Agent, spec AgentSpec) error {
	models := c.models.Load()
	if spec.Name == "" {
		return fault.Invalid("name", "Give the agent a name.")
	}
	if err := actor.Share(); row.Shared && err != nil {
		return err
	}
	if err := models.require("model", spec.Model); spec.Model != "" && err != nil {
		return err
	}
	for _, id := range spec.Toolkits {
		if _, err := c.toolkits.Name(ctx, q, id, access.Grants(agentResource(row))); err != nil {
			return err
		}
	}
	for _, ref := range spec.Preapproved {
		if toolkit, name, _ := strings.Cut(ref, "/"); name == "" || !slices.Contains(spec.Toolkits, toolkit) {
			return fault.Invalid("preapproved", "%q must be toolkit/tool, for one of the agent's toolkits.", ref)
		}
	}
	return models.require("fallback", spec.Fallback...)
}

// putAgent saves an agent, as a new version if spec differs from the one in row.
func putAgent(ctx context.Context, tx *store.Tx, row *db.AgentRow, spec AgentSpec) error {
	for _, list := range []*[]string{&spec.Fallback, &spec.Toolkits, &spec.Preapproved} {
		*list = append([]string{}, *list...)
	}
	data, err := json.Marshal(spec)
	if err != nil {
		return err
	}
	changed := row.Spec != string(data)
	if changed {
		row.Spec = string(data)
		row.Agent.Version++
	}
	if err := tx.SaveAgent(ctx, db.SaveAgentParams(row.Agent)); err != nil || !changed {
		return err
	}
	return tx.InsertAgentVersion(ctx, db.InsertAgentVersionParams{
		AgentID: row.Agent.ID, Version: row.Agent.Version, Spec: row.Spec, CreatedAt: time.Now().UnixMilli(),
	})
}

// DeleteAgent removes an agent. Its conversations stay.
func (c *Service) DeleteAgent(ctx context.Context, actor access.Actor, id string) error {
	return c.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, id); err != nil {
			return err
		}
		row, err := findAgent(ctx, tx.Queries, id, actor.Edit)
		if err != nil {
			return err
		}
		row.Agent.Deleted = true
		return tx.SaveAgent(ctx, db.SaveAgentParams(row.Agent))
	})
}
