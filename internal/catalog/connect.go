package catalog

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/providers"
	"github.com/parley-chat/parley/internal/outbound"
)

// A local model may first have to be loaded from disk.
const (
	discoverLimit = 30 * time.Second
	testLimit     = 2 * time.Minute
)

// Connection is a provider's address and key, as an admin gives them.
type Connection struct {
	llm.Config
	EnvKey     string `json:"envKey,omitempty" doc:"Use the key in this environment variable, which a preset has named."`
	ProviderID string `json:"providerId,omitempty" doc:"Where no key is given, keep this saved provider's."`
}

// Preset is a known provider, for the form that connects one.
type Preset struct {
	providers.Preset
	EnvKey        string `json:"envKey,omitempty" doc:"An environment variable in which the server found a key."`
	SuggestedPull string `json:"suggestedPull,omitempty" doc:"For Ollama, a model to pull when it has none."`
}

// Presets lists the known providers.
func (c *Service) Presets(actor access.Actor) (list []Preset, err error) {
	if err := actor.ManageServer(); err != nil {
		return nil, err
	}
	for _, known := range providers.Presets() {
		p := Preset{Preset: known}
		if i := slices.IndexFunc(known.EnvKeys, func(name string) bool { return os.Getenv(name) != "" }); i >= 0 {
			p.EnvKey = known.EnvKeys[i]
		}
		if p.Kind == "ollama" {
			p.SuggestedPull = providers.SuggestedPull
		}
		list = append(list, p)
	}
	return list, nil
}

// resolve fills in a connection's key. A key that the admin cannot read must
// not be sent to an address of their choosing, which would let them read it.
func (c *Service) resolve(actor access.Actor, in Connection) (llm.Config, error) {
	cfg := in.Config
	cfg.BaseURL, cfg.APIKey = strings.TrimSpace(cfg.BaseURL), strings.TrimSpace(cfg.APIKey)
	if err := actor.ManageServer(); err != nil {
		return cfg, err
	}
	if u, ok := config.WebAddress(cfg.BaseURL); ok && u.User != nil {
		return cfg, fault.Invalid("baseUrl", "Leave the user and password out of the address.")
	}
	switch {
	case cfg.APIKey != "":
	case in.EnvKey != "":
		if !slices.ContainsFunc(providers.Presets(), func(p providers.Preset) bool { return slices.Contains(p.EnvKeys, in.EnvKey) && atHome(p, cfg) }) {
			return cfg, fault.Invalid("apiKey", "The key in %s goes only to its provider's own address. Paste a key for this one.", in.EnvKey)
		}
		cfg.APIKey = strings.TrimSpace(os.Getenv(in.EnvKey))
	case in.ProviderID != "":
		saved, err := c.models.Load().provider(in.ProviderID)
		if err != nil {
			return cfg, err
		}
		was := saved.connection
		if was.APIKey != "" && (was.Kind != cfg.Kind || !outbound.SameServer(was.BaseURL, cfg.BaseURL)) {
			return cfg, fault.Invalid("apiKey", "The address has changed, so enter the key again.")
		}
		cfg.APIKey = was.APIKey
	}
	return cfg, nil
}

// atHome reports whether cfg points at the service that the preset stands for.
func atHome(p providers.Preset, cfg llm.Config) bool {
	if p.Kind != cfg.Kind {
		return false
	}
	if u, ok := config.WebAddress(cfg.BaseURL); ok && p.Kind == "azure" {
		return u.Scheme == "https" && strings.HasSuffix(u.Hostname(), ".azure.com")
	}
	return cfg.BaseURL == "" || outbound.SameServer(p.BaseURL, cfg.BaseURL)
}

func withoutPassword(address string) string {
	if u, err := url.Parse(address); err == nil {
		return u.Redacted()
	}
	return ""
}

// Discover lists the models behind a connection, and recommends one for chat.
func (c *Service) Discover(ctx context.Context, actor access.Actor, in Connection) ([]llm.Model, string, error) {
	cfg, err := c.resolve(actor, in)
	if err != nil {
		return nil, "", err
	}
	ctx, cancel := context.WithTimeout(ctx, discoverLimit)
	defer cancel()
	list, recommended, err := providers.Discover(ctx, cfg, outbound.Trusted)
	return list, recommended, asCause(ctx, err)
}

// TestModel asks a model for a few tokens, or for an embedding or a picture, to prove that it works.
func (c *Service) TestModel(ctx context.Context, actor access.Actor, in Connection, model llm.Model) error {
	cfg, err := c.resolve(actor, in)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, testLimit)
	defer cancel()
	return asCause(ctx, try(ctx, cfg, model))
}

func try(ctx context.Context, cfg llm.Config, model llm.Model) error {
	client, err := providers.New(cfg, outbound.Trusted)
	if err != nil {
		return err
	}
	services, err := providers.NewServices(cfg, outbound.Trusted)
	if err := cmp.Or(err, provider{connection: cfg}.serves(model)); err != nil {
		return err
	}
	switch model.Kind {
	case llm.EmbeddingModel:
		_, err = services.Embed(ctx, model.ID, []string{"OK"})
	case llm.ImageModel:
		_, err = services.Paint(ctx, model.ID, "A blue circle.", llm.Square)
	default:
		_, err = client.Stream(ctx, llm.Request{Model: model, MaxOutput: 32, Messages: []llm.Message{
			{Role: chat.User, Parts: []llm.Part{{Type: chat.TextPart, Text: "Reply with the word OK."}}},
		}}, func(llm.Delta) {})
	}
	return err
}

// Puller checks a connection, and gives the function that has Ollama download a model.
func (c *Service) Puller(actor access.Actor, in Connection, model string) (func(context.Context, func(providers.PullProgress)) error, error) {
	cfg, err := c.resolve(actor, in)
	return func(ctx context.Context, progress func(providers.PullProgress)) error {
		return providers.Pull(ctx, cfg, outbound.Trusted, model, progress)
	}, err
}

// asCause passes on why a service that the user is setting up did not work.
func asCause(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fault.Invalid("", "It did not answer in time.")
	}
	return fault.Invalid("", "%v", err)
}
