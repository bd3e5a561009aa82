package api

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/parley-chat/parley/internal/catalog"
	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/llm/providers"
)

// Discovery is what a provider offers.
type Discovery struct {
	Models      []llm.Model `json:"models"`
	Recommended string      `json:"recommended,omitempty" doc:"The id of a good chat model among them."`
}

// ModelTest is a model to try.
type ModelTest struct {
	Connection catalog.Connection `json:"connection"`
	Model      llm.Model          `json:"model"`
}

// Pull is a model for Ollama to download.
type Pull struct {
	Connection catalog.Connection `json:"connection"`
	Model      string             `json:"model" minLength:"1" maxLength:"300"`
}

// PullLine reports on a download.
type PullLine struct {
	providers.PullProgress
	Error string `json:"error,omitempty"`
}

// ModelRef names a model.
type ModelRef struct {
	Ref string `json:"ref" doc:"provider/model"`
}

func (s *Server) providerRoutes() {
	reply(s, operation("GET /api/models", "listModels", "List the models"),
		func(context.Context, caller, *nothing) (List[catalog.ModelChoice], error) {
			return list(s.Catalog.Models(), nil)
		})
	act(s, adminOperation("PUT /api/models/default", "setDefaultModel", "Choose the default model"),
		func(ctx context.Context, who caller, in *withBody[ModelRef]) error {
			return s.Catalog.SetDefaultModel(ctx, who.Actor, in.Body.Ref)
		})
	reply(s, adminOperation("GET /api/model-jobs", "listModelJobs", "Show the vision, embedding and image models"),
		func(_ context.Context, who caller, _ *nothing) (List[catalog.JobChoice], error) {
			return list(s.Catalog.Jobs(who.Actor))
		})
	act(s, adminOperation("PUT /api/model-jobs", "setModelJob", "Choose the vision, embedding or image model"),
		func(ctx context.Context, who caller, in *withBody[catalog.JobInput]) error {
			return s.Catalog.SetJob(ctx, who.Actor, in.Body)
		})
	reply(s, adminOperation("GET /api/settings", "getSettings", "Show the server's settings"),
		func(_ context.Context, who caller, _ *nothing) (catalog.ServerSettings, error) {
			return s.Catalog.Settings(who.Actor)
		})
	act(s, adminOperation("PUT /api/settings", "saveSettings", "Change the server's settings"),
		func(ctx context.Context, who caller, in *withBody[catalog.SettingsChange]) error {
			return s.Catalog.SaveSettings(ctx, who.Actor, in.Body)
		})

	reply(s, adminOperation("GET /api/provider-presets", "listPresets", "List the known providers"),
		func(_ context.Context, who caller, _ *nothing) (List[catalog.Preset], error) {
			return list(s.Catalog.Presets(who.Actor))
		})
	reply(s, adminOperation("GET /api/providers", "listProviders", "List the connected providers"),
		func(_ context.Context, who caller, _ *nothing) (List[catalog.Provider], error) {
			return list(s.Catalog.Providers(who.Actor))
		})
	reply(s, adminOperation("POST /api/providers", "createProvider", "Connect a provider"),
		func(ctx context.Context, who caller, in *withBody[catalog.ProviderInput]) (catalog.Provider, error) {
			return s.Catalog.SaveProvider(ctx, who.Actor, "", in.Body)
		})
	reply(s, adminOperation("PUT /api/providers/{id}", "saveProvider", "Change a provider"),
		func(ctx context.Context, who caller, in *byIDWith[catalog.ProviderInput]) (catalog.Provider, error) {
			return s.Catalog.SaveProvider(ctx, who.Actor, in.ID, in.Body)
		})
	act(s, adminOperation("DELETE /api/providers/{id}", "deleteProvider", "Remove a provider"),
		func(ctx context.Context, who caller, in *byID) error {
			return s.Catalog.DeleteProvider(ctx, who.Actor, in.ID)
		})

	reply(s, adminOperation("POST /api/providers/discover", "discoverModels", "List the models behind a connection"),
		func(ctx context.Context, who caller, in *withBody[catalog.Connection]) (Discovery, error) {
			models, recommended, err := s.Catalog.Discover(ctx, who.Actor, in.Body)
			return Discovery{append([]llm.Model{}, models...), recommended}, err
		})
	act(s, adminOperation("POST /api/providers/test", "testModel", "Ask a model for one short reply"),
		func(ctx context.Context, who caller, in *withBody[ModelTest]) error {
			return s.Catalog.TestModel(ctx, who.Actor, in.Body.Connection, in.Body.Model)
		})
	stream[PullLine](s, adminOperation("POST /api/providers/pull", "pullModel", "Have Ollama download a model"), "application/x-ndjson", s.pull)
}

func (s *Server) pull(ctx context.Context, who caller, in *withBody[Pull]) (http.HandlerFunc, error) {
	pull, err := s.Catalog.Puller(who.Actor, in.Body.Connection, in.Body.Model)
	return func(w http.ResponseWriter, _ *http.Request) {
		// A reader that has gone ends ctx, and so the download.
		send := func(line PullLine) {
			_ = json.NewEncoder(w).Encode(line)
			_ = http.NewResponseController(w).Flush()
		}
		if err := pull(ctx, func(p providers.PullProgress) { send(PullLine{PullProgress: p}) }); err != nil {
			send(PullLine{Error: err.Error()})
		}
	}, err
}
