package toolkit

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/slug"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/tool"
	"github.com/parley-chat/parley/internal/tool/mcp"
)

// Toolkit is an MCP server as one user sees it.
type Toolkit struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Kind        string   `json:"kind" enum:"mcp"`
	URL         string   `json:"url,omitempty" doc:"Shown only to those who can edit the toolkit."`
	Local       bool     `json:"local" doc:"It is a command from the config file."`
	HeaderNames []string `json:"headerNames"`
	Shared      bool     `json:"shared"`
	Source      string   `json:"source" enum:"config,user"`
	Editable    bool     `json:"editable"`
}

// Endpoint is where a toolkit's server is, as a user gives it.
type Endpoint struct {
	URL     string   `json:"url" maxLength:"2000"`
	Headers []Header `json:"headers" maxItems:"20"`
}

// Header is sent, as typed, with every request to a toolkit's server.
type Header struct {
	Name  string `json:"name" maxLength:"200"`
	Value string `json:"value" maxLength:"8000" doc:"Never returned. Empty keeps the saved value."`
}

// ToolkitInput is what an editor saves.
type ToolkitInput struct {
	Name string `json:"name" minLength:"1" maxLength:"100"`
	Endpoint
	Shared bool `json:"shared" doc:"Every user may add it to their agents. Only an admin can set this."`
}

// ToolInfo describes one of a toolkit's tools.
type ToolInfo struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	ReadOnly    bool   `json:"readOnly" doc:"It runs without asking."`
}

// toolkit is a row, or a definition from the config file, with its connection opened.
type toolkit struct {
	db.Toolkit
	server mcp.Server
}

// sealedEndpoint is what a row's connection holds.
type sealedEndpoint struct {
	URL     string
	Headers map[string]string
}

func toolkitResource(row db.Toolkit) access.Resource {
	return access.Resource{Kind: "toolkit", ProjectID: row.ProjectID, Shared: row.Shared}
}

func configuredToolkit(t config.Toolkit) toolkit {
	return toolkit{db.Toolkit{ID: t.ID, Name: cmp.Or(t.Name, t.ID), Shared: true, Trusted: true}, mcp.Server{
		URL: t.URL, Headers: t.Headers, Client: outbound.Trusted, Command: t.Command, Env: t.Env, Trusted: true,
		Timeout: time.Duration(t.Timeout),
	}}
}

func (e sealedEndpoint) server(trusted bool) mcp.Server {
	return mcp.Server{URL: e.URL, Headers: e.Headers, Client: outbound.For(trusted), Trusted: trusted}
}

func (c *Service) openToolkit(row db.Toolkit) (toolkit, error) {
	var e sealedEndpoint
	err := c.box.Open(row.ID, row.Connection, &e)
	return toolkit{row, e.server(row.Trusted)}, err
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

func (t toolkit) view(actor access.Actor) Toolkit {
	v := Toolkit{
		ID: t.ID, Name: t.Name, Kind: "mcp", Local: t.server.URL == "", HeaderNames: []string{}, Shared: t.Shared, Source: "user",
		Editable: actor.Edit(toolkitResource(t.Toolkit)) == nil,
	}
	if t.ProjectID == "" {
		v.Source = "config"
	}
	if v.Editable {
		v.URL, v.HeaderNames = t.server.URL, append(v.HeaderNames, slices.Sorted(maps.Keys(t.server.Headers))...)
	}
	return v
}

// Toolkits lists the toolkits that the actor may use.
func (c *Service) Toolkits(ctx context.Context, actor access.Actor) (list []Toolkit, err error) {
	for _, t := range c.configured {
		list = append(list, configuredToolkit(t).view(actor))
	}
	rows, err := c.store.ToolkitsFor(ctx, actor.UserID)
	for _, row := range rows {
		if actor.Use(toolkitResource(row)) == nil {
			t, err := c.openToolkit(row)
			if err != nil {
				return nil, err
			}
			list = append(list, t.view(actor))
		}
	}
	return list, err
}

// edited gives the toolkit id, or a new one if id is empty, with the endpoint that the actor gave.
func (c *Service) edited(ctx context.Context, q *db.Queries, actor access.Actor, id string, in Endpoint) (t toolkit, err error) {
	if id != "" {
		if t, err = c.findToolkit(ctx, q, id, actor.Edit); err != nil {
			return t, err
		}
	}
	e := sealedEndpoint{URL: strings.TrimSpace(in.URL), Headers: map[string]string{}}
	if u, ok := config.WebAddress(e.URL); !ok {
		return t, fault.Invalid("url", "Enter the server's address, starting with https:// or http://.")
	} else if u.User != nil {
		return t, fault.Invalid("url", "Put the password in an Authorization header, not in the address.")
	}
	for _, h := range in.Headers {
		name, value := http.CanonicalHeaderKey(strings.TrimSpace(h.Name)), strings.TrimSpace(h.Value)
		if value == "" && outbound.SameServer(t.server.URL, e.URL) {
			value = t.server.Headers[name] // a saved value never goes to another server
		}
		if value == "" || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return t, fault.Invalid("headers", "The header %q needs a name without spaces, and a value on one line.", name)
		}
		e.Headers[name] = value
	}
	t.Trusted = actor.Trusted()
	t.server = e.server(t.Trusted)
	return t, nil
}

// SaveToolkit replaces the toolkit id, or adds one if id is empty.
func (c *Service) SaveToolkit(ctx context.Context, actor access.Actor, id string, in ToolkitInput) (Toolkit, error) {
	var t toolkit
	err := c.store.Write(ctx, func(tx *store.Tx) (err error) {
		if t, err = c.edited(ctx, tx.Queries, actor, id, in.Endpoint); err != nil {
			return err
		}
		if t.Name, t.Shared = strings.TrimSpace(in.Name), in.Shared; t.Name == "" {
			return fault.Invalid("name", "Give the toolkit a name.")
		}
		if err := actor.Share(); t.Shared && err != nil {
			return err
		}
		if id == "" {
			t.ID, t.ProjectID = slug.ID(t.Name, "tools"), actor.ProjectID
		}
		if t.Connection, err = c.box.Seal(t.ID, sealedEndpoint{t.server.URL, t.server.Headers}); err != nil {
			return err
		}
		return tx.SaveToolkit(ctx, db.SaveToolkitParams(t.Toolkit))
	})
	return t.view(actor), err
}

// DeleteToolkit removes a toolkit. Agents that had it go on without it, and say so.
func (c *Service) DeleteToolkit(ctx context.Context, actor access.Actor, id string) error {
	err := c.store.Write(ctx, func(tx *store.Tx) error {
		if _, err := c.findToolkit(ctx, tx.Queries, id, actor.Edit); err != nil {
			return err
		}
		return tx.DeleteToolkit(ctx, id)
	})
	if err == nil {
		c.pool.drop(id)
	}
	return err
}

// Tools lists a saved toolkit's tools.
func (c *Service) Tools(ctx context.Context, actor access.Actor, id string) ([]ToolInfo, error) {
	t, err := c.findToolkit(ctx, c.store.Queries, id, actor.Use)
	if err != nil {
		return nil, err
	}
	return describe(ctx, c.pool.get(t))
}

// TestToolkit connects to an endpoint that is not saved yet. With an id, it
// uses that toolkit's saved header values.
func (c *Service) TestToolkit(ctx context.Context, actor access.Actor, id string, in Endpoint) ([]ToolInfo, error) {
	t, err := c.edited(ctx, c.store.Queries, actor, id, in)
	if err != nil {
		return nil, err
	}
	trial := mcp.New(t.server)
	defer c.pool.closing.Go(trial.Close)
	return describe(ctx, trial)
}

func describe(ctx context.Context, kit tool.Toolkit) (list []ToolInfo, err error) {
	tools, err := kit.Tools(ctx)
	if err != nil {
		return nil, fault.Invalid("", "The MCP server could not be used: %v.", err)
	}
	for _, t := range tools {
		list = append(list, ToolInfo{t.Name, t.Description, t.ReadOnly})
	}
	return list, nil
}
