package toolkit

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/oauth"
	"github.com/parley-chat/parley/internal/secret"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// Toolkit is a toolkit as one user sees it.
type Toolkit struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Kind     string `json:"kind" enum:"mcp,openapi,sql"`
	Local    bool   `json:"local" doc:"It is a command from the config file."`
	Personal bool   `json:"personal,omitempty" doc:"Each user connects their own account."`
	Shared   bool   `json:"shared"`
	Source   string `json:"source" enum:"config,user"`
	Editable bool   `json:"editable"`

	URL         string     `json:"url,omitempty" doc:"This and what follows are shown only to those who can edit the toolkit."`
	HeaderNames []string   `json:"headerNames"`
	Secret      *SecretUse `json:"secret,omitempty"`
	OAuth       *oauth.App `json:"oauth,omitempty"`
	SpecURL     string     `json:"specUrl,omitempty"`
	Operations  []string   `json:"operations,omitempty"`
	RowLimit    int        `json:"rowLimit,omitempty"`
}

// toolkit is a row with its connection opened, or a definition from the config file.
type toolkit struct {
	db.Toolkit
	settings
	said map[string]bool // whether tools are read-only, by an editor's word
	file config.Toolkit  // for what only the config file can set
}

// settings is what a row's connection holds.
type settings struct {
	Kind    string
	URL     string
	Headers map[string]string
	Secret  *SecretUse
	OAuth   *oauth.App

	SpecURL    string
	SpecSum    string
	Operations []string

	Password string
	RowLimit int
}

// address is what approvals and an editor's word are bound to. Another document may send a tool elsewhere.
func (s settings) address() string {
	if s.SpecSum != "" {
		return s.URL + "#" + s.SpecSum
	}
	return s.URL
}

func sum(values ...any) string {
	data, _ := json.Marshal(values) // they are plain data
	return secret.Hash(string(data))
}

func toolkitResource(row db.Toolkit) access.Resource {
	return access.Resource{Kind: "toolkit", ProjectID: row.ProjectID, Shared: row.Shared}
}

func configuredToolkit(f config.Toolkit) toolkit {
	t := toolkit{
		Toolkit:  db.Toolkit{ID: f.ID, Name: cmp.Or(f.Name, f.ID), Shared: true, Trusted: true},
		settings: settings{Kind: f.Kind, URL: f.URL, Headers: f.Headers, OAuth: f.OAuth, Password: f.Password, RowLimit: f.RowLimit},
		said:     map[string]bool{}, file: f,
	}
	for _, name := range f.ReadOnly {
		t.said[name] = true
	}
	return t
}

func (c *Service) openToolkit(row db.Toolkit) (toolkit, error) {
	t := toolkit{Toolkit: row}
	err := cmp.Or(c.box.Open(row.ID, row.Connection, &t.settings), json.Unmarshal([]byte(row.ReadOnly), &t.said))
	return t, err
}

// findToolkit reads a toolkit if check allows it.
func (c *Service) findToolkit(ctx context.Context, q *db.Queries, id string, check func(access.Resource) error) (toolkit, error) {
	if i := slices.IndexFunc(c.configured, func(t config.Toolkit) bool { return t.ID == id }); i >= 0 {
		t := configuredToolkit(c.configured[i])
		return t, check(toolkitResource(t.Toolkit))
	}
	row, err := q.Toolkit(ctx, id)
	if err := cmp.Or(store.OrNotFound(err, "toolkit"), check(toolkitResource(row))); err != nil {
		return toolkit{}, err
	}
	return c.openToolkit(row)
}

// usable reads the toolkits that the actor may use.
func (c *Service) usable(ctx context.Context, q *db.Queries, actor access.Actor) (list []toolkit, err error) {
	for _, t := range c.configured {
		list = append(list, configuredToolkit(t))
	}
	rows, err := q.ToolkitsFor(ctx, actor.UserID)
	for _, row := range rows {
		if actor.Use(toolkitResource(row)) == nil {
			t, err := c.openToolkit(row)
			if err != nil {
				return nil, err
			}
			list = append(list, t)
		}
	}
	return list, err
}

func (t toolkit) view(actor access.Actor) Toolkit {
	v := Toolkit{
		ID: t.ID, Name: t.Name, Kind: t.Kind, Local: t.URL == "", Personal: t.OAuth != nil, HeaderNames: []string{}, Shared: t.Shared,
		Source: "user", Editable: actor.Edit(toolkitResource(t.Toolkit)) == nil,
	}
	if t.ProjectID == "" {
		v.Source = "config"
	}
	if !v.Editable {
		return v
	}
	v.URL, v.HeaderNames = t.URL, append(v.HeaderNames, slices.Sorted(maps.Keys(t.Headers))...)
	v.Secret, v.SpecURL, v.Operations, v.RowLimit = t.Secret, t.SpecURL, t.Operations, t.RowLimit
	if t.OAuth != nil {
		v.OAuth = new(*t.OAuth)
		v.OAuth.ClientSecret = ""
	}
	return v
}

// Toolkits lists the toolkits that the actor may use.
func (c *Service) Toolkits(ctx context.Context, actor access.Actor) (list []Toolkit, err error) {
	all, err := c.usable(ctx, c.store.Queries, actor)
	for _, t := range all {
		list = append(list, t.view(actor))
	}
	return list, err
}
