package web

import (
	"context"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/store"
)

const searchSetting = "web_search"

// SearchSettings say how the web is searched, without the key.
type SearchSettings struct {
	Engine   string `json:"engine" enum:"provider,searxng,brave,tavily,none"`
	URL      string `json:"url,omitempty"`
	HasKey   bool   `json:"hasKey"`
	ReadOnly bool   `json:"readOnly" doc:"The config file sets it."`
}

func (w *Service) load(ctx context.Context) error {
	search := &config.Search{Engine: config.SearchByProvider}
	rows, err := w.store.Settings(ctx)
	for _, row := range rows {
		if row.Name == searchSetting {
			err = w.box.Open(searchSetting, row.Value, search)
		}
	}
	w.search.Store(search)
	return err
}

// Settings gives the settings.
func (w *Service) Settings(actor access.Actor) (SearchSettings, error) {
	if err := actor.ManageServer(); err != nil {
		return SearchSettings{}, err
	}
	s := w.search.Load()
	return SearchSettings{s.Engine, s.URL, s.APIKey != "", w.readOnly}, nil
}

// resolve checks what an admin gave. The saved key goes only to the server that it was saved for.
func (w *Service) resolve(actor access.Actor, in config.Search) (config.Search, error) {
	if err := actor.ManageServer(); err != nil {
		return in, err
	}
	in.URL, in.APIKey = strings.TrimSpace(in.URL), strings.TrimSpace(in.APIKey)
	if saved := w.search.Load(); !in.NeedsKey() {
		in.APIKey = ""
	} else if in.APIKey == "" && saved.Engine == in.Engine && outbound.SameServer(saved.URL, in.URL) {
		in.APIKey = saved.APIKey
	}
	switch key, problem := in.Problem(); key {
	case "":
		return in, nil
	case "api_key":
		return in, fault.Invalid("apiKey", "Enter the API key.")
	case "url":
		return in, fault.Invalid(key, "The address %s.", problem)
	default:
		return in, fault.Invalid(key, "The engine %s.", problem)
	}
}

// SaveSettings replaces the settings.
func (w *Service) SaveSettings(ctx context.Context, actor access.Actor, in config.Search) error {
	w.saving.Lock()
	defer w.saving.Unlock()
	in, err := w.resolve(actor, in)
	if err != nil {
		return err
	}
	if w.readOnly {
		return fault.Conflict("This is set in the config file. Change it there.")
	}
	sealed, err := w.box.Seal(searchSetting, in)
	if err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx) // or it might be saved and not in force
	if err := w.store.Write(ctx, func(tx *store.Tx) error { return tx.SaveSetting(ctx, searchSetting, sealed) }); err != nil {
		return err
	}
	w.search.Store(&in)
	return nil
}
