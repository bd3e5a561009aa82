package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/knowledge"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/skill"
	"github.com/parley-chat/parley/internal/slug"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const versionsPerPage = 20

// AgentInput is what an editor publishes.
type AgentInput struct {
	config.AgentSpec
	Shared bool `json:"shared" required:"false" doc:"Every user may use it. Only an admin can set this, and a draft does not change it."`
}

// edit changes the agent id, or a new one if id is empty, and gives it as its editor then has it.
func (c *Service) edit(ctx context.Context, actor access.Actor, id, name string, change func(*store.Tx, *db.AgentRow) error) (Agent, error) {
	var row db.AgentRow
	err := c.store.Write(ctx, func(tx *store.Tx) (err error) {
		row = db.AgentRow{Agent: db.Agent{ID: slug.ID(name, "agent"), ProjectID: actor.ProjectID, Source: fromUser, CreatedBy: actor.UserID}}
		if id != "" {
			if err := tx.Lock(ctx, id); err != nil {
				return err
			}
			if row, err = findAgent(ctx, tx.Queries, id, actor.Edit); err != nil {
				return err
			}
		}
		if err := change(tx, &row); err != nil {
			return err
		}
		return tx.SaveAgent(ctx, db.SaveAgentParams(row.Agent))
	})
	if err != nil {
		return Agent{}, err
	}
	return c.draftView(ctx, actor, row)
}

func (c *Service) draftView(ctx context.Context, actor access.Actor, row db.AgentRow) (Agent, error) {
	row.Spec = cmp.Or(row.Agent.Draft, row.Spec)
	a, err := c.view(ctx, actor, row)
	a.Revision = revision(row.Agent)
	return a, err
}

func revision(row db.Agent) string {
	return secret.Hash(fmt.Sprint(row.Version, row.Shared, row.Draft))[:12]
}

// unchanged refuses a save that was based on another revision than the agent has.
func unchanged(row db.Agent, basedOn string) error {
	if basedOn != "" && basedOn != revision(row) {
		return fault.Conflict("This agent was changed in another tab, or by someone else, since you opened it.")
	}
	return nil
}

// Draft gives an agent as its editors have it: its draft if there is one.
func (c *Service) Draft(ctx context.Context, actor access.Actor, id string) (Agent, error) {
	row, err := findAgent(ctx, c.store.Queries, id, actor.Edit)
	if err != nil {
		return Agent{}, err
	}
	return c.draftView(ctx, actor, row)
}

// Publish stores a new version of the agent id, or a new agent if id is empty. It ends the draft.
func (c *Service) Publish(ctx context.Context, actor access.Actor, id, basedOn string, in AgentInput) (Agent, error) {
	return c.edit(ctx, actor, id, in.Name, func(tx *store.Tx, row *db.AgentRow) error {
		if err := actor.Share(); in.Shared && err != nil {
			return err
		}
		if err := unchanged(row.Agent, basedOn); err != nil {
			return err
		}
		row.Agent.Shared, row.Agent.Draft = in.Shared, ""
		if err := cmp.Or(checkSpec(in.AgentSpec), c.checkReferences(ctx, tx.Queries, row.Agent, in.AgentSpec)); err != nil {
			return err
		}
		return putVersion(ctx, tx, row, in.AgentSpec, actor.UserID)
	})
}

// SaveDraft keeps changes that only the agent's editors get to use. What a
// draft refers to may be gone, so that an old version can be restored and mended.
func (c *Service) SaveDraft(ctx context.Context, actor access.Actor, id, basedOn string, spec config.AgentSpec) (Agent, error) {
	return c.edit(ctx, actor, id, spec.Name, func(_ *store.Tx, row *db.AgentRow) error {
		err := cmp.Or(unchanged(row.Agent, basedOn), checkSpec(spec))
		setDraft(row, encodeSpec(spec))
		return err
	})
}

func setDraft(row *db.AgentRow, spec string) {
	if row.Agent.Draft = spec; spec == row.Spec {
		row.Agent.Draft = ""
	}
}

// Restore makes a version the draft. The current one discards the draft.
func (c *Service) Restore(ctx context.Context, actor access.Actor, id string, version int64) (Agent, error) {
	return c.edit(ctx, actor, id, "", func(tx *store.Tx, row *db.AgentRow) error {
		spec, err := tx.AgentSpec(ctx, id, version)
		setDraft(row, spec)
		return store.OrNotFound(err, "version")
	})
}

// DeleteAgent removes an agent. Its conversations stay.
func (c *Service) DeleteAgent(ctx context.Context, actor access.Actor, id string) error {
	_, err := c.edit(ctx, actor, id, "", func(_ *store.Tx, row *db.AgentRow) error {
		row.Agent.Deleted = true
		return nil
	})
	return err
}

func checkSpec(spec config.AgentSpec) (err error) {
	if strings.TrimSpace(spec.Name) == "" {
		return fault.Invalid("name", "Give the agent a name.")
	}
	spec.Check(func(key, message string) { err = cmp.Or(err, fault.Invalid(key, "%s: %s.", key, message)) })
	return err
}

// checkReferences refuses the first model, toolkit, skill or collection that the agent cannot have.
func (c *Service) checkReferences(ctx context.Context, q *db.Queries, row db.Agent, spec config.AgentSpec) error {
	models, grants := c.models.Load(), access.Grants(agentResource(row))
	for _, id := range spec.ToolkitIDs() {
		if err := c.checkToolkit(ctx, q, id, grants); err != nil {
			return err
		}
	}
	for _, id := range spec.Skills {
		if _, err := skill.Find(ctx, q, id, grants); err != nil {
			return err
		}
	}
	for _, id := range spec.Collections {
		if _, err := knowledge.Find(ctx, q, id, grants); err != nil {
			return err
		}
	}
	return cmp.Or(
		models.require("model", given(spec.Model)...), models.require("models", spec.Models...),
		models.require("fallback", spec.Fallback...), models.require("selfCheck.judge", given(spec.SelfCheck.Judge)...),
	)
}

func (c *Service) checkToolkit(ctx context.Context, q *db.Queries, id string, check func(access.Resource) error) (err error) {
	if _, ok := c.builtin(id); !ok {
		_, err = c.Toolkits.Name(ctx, q, id, check)
	}
	return err
}

// given leaves out what is blank.
func given(texts ...string) []string {
	return slices.DeleteFunc(append([]string{}, texts...), func(text string) bool { return strings.TrimSpace(text) == "" })
}

// encodeSpec gives the stored form, which is the same for two specs that mean the same.
func encodeSpec(spec config.AgentSpec) string {
	for _, list := range []*[]string{&spec.Fallback, &spec.Toolkits, &spec.Preapproved, &spec.Starters} {
		*list = given(*list...)
	}
	if spec.Name = strings.TrimSpace(spec.Name); spec.Listed() {
		spec.Primary = nil
	}
	if len(spec.SelfCheck.RequiredTools) == 0 {
		spec.SelfCheck.RequiredTools = nil
	}
	data, _ := json.Marshal(spec) // it holds nothing that JSON cannot
	return string(data)
}

// putVersion saves an agent, with a new version if spec differs from the one in row.
func putVersion(ctx context.Context, tx *store.Tx, row *db.AgentRow, spec config.AgentSpec, userID string) error {
	stored := encodeSpec(spec)
	changed := row.Spec != stored
	if changed {
		row.Spec = stored
		row.Agent.Version++
	}
	if err := tx.SaveAgent(ctx, db.SaveAgentParams(row.Agent)); err != nil || !changed {
		return err
	}
	return tx.InsertAgentVersion(ctx, db.InsertAgentVersionParams{
		AgentID: row.Agent.ID, Version: row.Agent.Version, Spec: stored, CreatedBy: userID, CreatedAt: time.Now().UnixMilli(),
	})
}

// AgentVersion is one entry of an agent's history.
type AgentVersion struct {
	Version   int64  `json:"version"`
	Author    string `json:"author"`
	CreatedAt int64  `json:"createdAt"`
	YAML      string `json:"yaml"`
}

// Versions gives a page of an agent's history, newest first.
func (c *Service) Versions(ctx context.Context, actor access.Actor, id string, before int64) (list []AgentVersion, next string, err error) {
	if _, err := findAgent(ctx, c.store.Queries, id, actor.Edit); err != nil {
		return nil, "", err
	}
	rows, err := c.store.AgentVersions(ctx, id, cmp.Or(before, math.MaxInt64), versionsPerPage)
	names := authors{}
	for _, row := range rows {
		v := AgentVersion{Version: row.Version, CreatedAt: row.CreatedAt}
		if v.YAML, err = formatSpec(id, row.Spec); err != nil {
			return nil, "", err
		}
		if v.Author, err = names.name(ctx, c.store.Queries, row.CreatedBy); err != nil {
			return nil, "", err
		}
		if list, next = append(list, v), ""; row.Version > 1 {
			next = strconv.FormatInt(row.Version, 10)
		}
	}
	return list, next, err
}
