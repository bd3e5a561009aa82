package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/providers"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/slug"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// Provider is a saved connection, without its key.
type Provider struct {
	ID       string      `json:"id"`
	Name     string      `json:"name"`
	Kind     string      `json:"kind" enum:"openai-chat,openai-responses,anthropic,gemini,ollama,openrouter,azure,bedrock,vertex"`
	BaseURL  string      `json:"baseUrl,omitempty"`
	Region   string      `json:"region,omitempty"`
	Project  string      `json:"project,omitempty"`
	HasKey   bool        `json:"hasKey"`
	Models   []llm.Model `json:"models"`
	ReadOnly bool        `json:"readOnly" doc:"It is defined in the config file."`
}

func (p provider) view() Provider {
	c := p.connection
	return Provider{p.id, p.name, c.Kind, withoutPassword(c.BaseURL), c.Region, c.Project, c.APIKey != "", p.models, p.readOnly}
}

// ProviderInput is what an admin saves.
type ProviderInput struct {
	Name         string      `json:"name" minLength:"1" maxLength:"100"`
	Connection   Connection  `json:"connection"`
	Models       []llm.Model `json:"models" minItems:"1" maxItems:"2000"`
	DefaultModel string      `json:"defaultModel,omitempty" doc:"The id of one of the models, to make it the server's default."`
}

// Providers lists the connections.
func (c *Service) Providers(actor access.Actor) (list []Provider, err error) {
	if err := actor.ManageServer(); err != nil {
		return nil, err
	}
	for _, p := range c.models.Load().providers {
		list = append(list, p.view())
	}
	return list, nil
}

// SaveProvider replaces the provider id, or adds one if id is empty.
func (c *Service) SaveProvider(ctx context.Context, actor access.Actor, id string, in ProviderInput) (Provider, error) {
	in.Connection.ProviderID = cmp.Or(in.Connection.ProviderID, id)
	connection, err := c.resolve(actor, in.Connection)
	if err != nil {
		return Provider{}, err
	}
	if _, err := providers.New(connection, outbound.Trusted); err != nil {
		return Provider{}, fault.Invalid("connection", "%v", err)
	}
	seen := map[string]bool{}
	for _, m := range in.Models {
		if seen[m.ID] {
			return Provider{}, fault.Invalid("models", "The model %s is listed twice.", m.ID)
		}
		if err := (provider{connection: connection}).serves(m); err != nil {
			return Provider{}, err
		}
		seen[m.ID] = true
	}
	if in.DefaultModel != "" && !slices.ContainsFunc(in.Models, func(m llm.Model) bool { return m.ID == in.DefaultModel && m.Is(llm.ChatModel) }) {
		return Provider{}, fault.Invalid("defaultModel", "The default model must be one of the provider's chat models.")
	}

	p := provider{id: id, name: strings.TrimSpace(in.Name), connection: connection, models: in.Models}
	err = c.changeModels(ctx, actor, func(tx *store.Tx, m *models) error {
		if id == "" {
			p.id = m.freeID(p.name)
		} else if err := m.editable(id); err != nil {
			return err
		}
		sealed, err := c.box.Seal(p.id, connection)
		if err != nil {
			return err
		}
		list, err := json.Marshal(p.models)
		if err != nil {
			return err
		}
		// The default is otherwise the first model there is, which this provider might displace.
		chosen := m.defaultRef
		if in.DefaultModel != "" {
			chosen = p.id + "/" + in.DefaultModel
		}
		if err := tx.SaveSetting(ctx, defaultModelSetting, chosen); err != nil {
			return err
		}
		// Likewise for embeddings, where a change would have every collection indexed again.
		if now := m.jobs[EmbeddingJob]; now.ref != "" && !now.readOnly {
			if err := tx.SaveSetting(ctx, EmbeddingJob.setting(), now.ref); err != nil {
				return err
			}
		}
		return tx.SaveProvider(ctx, db.SaveProviderParams{ID: p.id, Name: p.name, Connection: sealed, Models: string(list)})
	})
	return p.view(), err
}

// DeleteProvider removes a connection and its models.
func (c *Service) DeleteProvider(ctx context.Context, actor access.Actor, id string) error {
	return c.changeModels(ctx, actor, func(tx *store.Tx, m *models) error {
		if err := m.editable(id); err != nil {
			return err
		}
		return tx.DeleteProvider(ctx, id)
	})
}

func (m *models) editable(id string) error {
	p, err := m.provider(id)
	if p.readOnly {
		return fault.Conflict("This provider is defined in the config file. Change it there.")
	}
	return err
}

func (m *models) freeID(name string) string {
	base := slug.Of(name, "provider")
	id := base
	for n := 2; slices.ContainsFunc(m.providers, func(p provider) bool { return p.id == id }); n++ {
		id = fmt.Sprintf("%s-%d", base, n)
	}
	return id
}
