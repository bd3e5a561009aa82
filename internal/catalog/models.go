package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/providers"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/store"
)

const defaultModelSetting = "default_model"

// models is every provider and model, with the settings about them, kept in
// memory since each turn needs them.
type models struct {
	providers    []provider
	targets      map[string]llm.Target // the chat models
	jobs         map[Job]assignment
	defaultRef   string
	titles       string
	publicShares bool
}

type provider struct {
	id, name   string
	connection llm.Config
	models     []llm.Model
	readOnly   bool
	services   llm.Services
}

func (m *models) provider(id string) (provider, error) {
	i := slices.IndexFunc(m.providers, func(p provider) bool { return p.id == id })
	if i < 0 {
		return provider{}, fault.NotFound("provider")
	}
	return m.providers[i], nil
}

func (p provider) serves(model llm.Model) error {
	if !providers.Serves(p.connection.Kind, model.Kind) {
		return fault.Invalid("models", "%s is an %s model, and Parley uses none of those through %s. If it is for chat, set its kind.", model.ID, model.Kind, p.connection.Kind)
	}
	return nil
}

func (m *models) add(p provider) error {
	client, err := providers.New(p.connection, outbound.Trusted)
	if err != nil {
		return fmt.Errorf("provider %s: %w", p.id, err)
	}
	if p.services, err = providers.NewServices(p.connection, outbound.Trusted); err != nil {
		return fmt.Errorf("provider %s: %w", p.id, err)
	}
	m.providers = append(m.providers, p)
	for _, model := range p.models {
		if err := p.serves(model); err != nil {
			return fmt.Errorf("provider %s: %w", p.id, err)
		}
		if !model.Is(llm.ChatModel) {
			continue
		}
		ref := p.id + "/" + model.ID
		target := llm.Target{Ref: ref, Model: model, Provider: client}
		if providers.Searches(p.connection.Kind) {
			target.Searcher = p.services
		}
		m.targets[ref], m.defaultRef = target, cmp.Or(m.defaultRef, ref)
	}
	return nil
}

func (c *Service) loadModels(ctx context.Context) error {
	m := &models{targets: map[string]llm.Target{}}
	for _, p := range c.config.Providers {
		if err := m.add(configuredProvider(p)); err != nil {
			return err
		}
	}
	rows, err := c.store.Providers(ctx)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if _, err := m.provider(row.ID); err == nil {
			continue // the config file's takes its place
		}
		p := provider{id: row.ID, name: row.Name}
		if err := cmp.Or(c.box.Open(row.ID, row.Connection, &p.connection), json.Unmarshal([]byte(row.Models), &p.models)); err != nil {
			return err
		}
		if err := m.add(p); err != nil {
			return err
		}
	}
	stored, err := c.store.Settings(ctx)
	if err != nil {
		return err
	}
	settings := map[string]string{}
	for _, s := range stored {
		settings[s.Name] = s.Value
	}
	if chosen, ok := m.targets[settings[defaultModelSetting]]; ok {
		m.defaultRef = chosen.Ref
	}
	m.titles = cmp.Or(c.config.Titles, settings[titlesSetting], config.TitlesByModel)
	m.publicShares = settings[publicSharesSetting] == "true"
	if err := m.assign(c.config, settings); err != nil {
		return err
	}
	if old := c.models.Swap(m); old != nil && old.jobs[EmbeddingJob].ref != m.jobs[EmbeddingJob].ref {
		for _, changed := range c.onEmbedding {
			changed()
		}
	}
	return nil
}

func configuredProvider(p config.Provider) provider {
	connection := llm.Config{Kind: p.Kind, BaseURL: p.BaseURL, APIKey: p.APIKey, Region: p.Region, Project: p.Project}
	out := provider{id: p.ID, name: cmp.Or(p.Name, p.ID), connection: connection, readOnly: true}
	for _, set := range p.Models {
		m := providers.DescribeAs(connection, set.ID, set.Kind)
		m.Name, m.Prices = cmp.Or(set.Name, m.Name), cmp.Or(set.Prices, m.Prices)
		m.ContextWindow, m.MaxOutput = cmp.Or(set.ContextWindow, m.ContextWindow), cmp.Or(set.MaxOutput, m.MaxOutput)
		m.Tools, m.Vision, m.Reasoning = *cmp.Or(set.Tools, &m.Tools), *cmp.Or(set.Vision, &m.Vision), *cmp.Or(set.Reasoning, &m.Reasoning)
		out.models = append(out.models, m)
	}
	return out
}

// changeModels makes a write that bears on the providers, as an admin.
func (c *Service) changeModels(ctx context.Context, actor access.Actor, write func(*store.Tx, *models) error) error {
	if err := actor.ManageServer(); err != nil {
		return err
	}
	c.changing.Lock()
	defer c.changing.Unlock()
	if err := c.store.Write(ctx, func(tx *store.Tx) error { return write(tx, c.models.Load()) }); err != nil {
		return err
	}
	return c.loadModels(context.WithoutCancel(ctx))
}

// ModelChoice is a model as a user picks it.
type ModelChoice struct {
	Ref           string `json:"ref" doc:"provider/model"`
	Name          string `json:"name"`
	Provider      string `json:"provider" doc:"The provider's name."`
	ContextWindow int    `json:"contextWindow"`
	Tools         bool   `json:"tools"`
	Vision        bool   `json:"vision"`
	Reasoning     bool   `json:"reasoning"`
	MaxOutput     int    `json:"maxOutput,omitempty"`
	Creativity    bool   `json:"creativity" doc:"Its creativity can be set."`
	Default       bool   `json:"default" doc:"Agents that name no model use this one."`
}

// Models lists the chat models that users can pick.
func (c *Service) Models() (list []ModelChoice) {
	all := c.models.Load()
	for _, p := range all.providers {
		for _, m := range p.models {
			if !m.Is(llm.ChatModel) {
				continue
			}
			ref := p.id + "/" + m.ID
			list = append(list, ModelChoice{ref, cmp.Or(m.Name, m.ID), p.name, m.ContextWindow, m.Tools, m.Vision, m.Reasoning, m.MaxOutput,
				providers.TakesTemperature(m), ref == all.defaultRef})
		}
	}
	return list
}

// DefaultModel gives the model of agents that name none. It is zero if there are no models.
func (c *Service) DefaultModel() llm.Target {
	m := c.models.Load()
	return m.targets[m.defaultRef]
}

// SetDefaultModel chooses the model of agents that name none.
func (c *Service) SetDefaultModel(ctx context.Context, actor access.Actor, ref string) error {
	return c.changeModels(ctx, actor, func(tx *store.Tx, m *models) error {
		if err := m.require("ref", ref); err != nil {
			return err
		}
		return tx.SaveSetting(ctx, defaultModelSetting, ref)
	})
}

// require refuses the named field unless each of refs is a model.
func (m *models) require(field string, refs ...string) error {
	for _, ref := range refs {
		if _, ok := m.targets[ref]; !ok {
			return fault.Invalid(field, "There is no model %q. Pick another one.", ref)
		}
	}
	return nil
}
