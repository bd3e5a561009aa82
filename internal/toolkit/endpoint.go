package toolkit

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/config"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/oauth"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/tool/sql"
)

// Endpoint is where a toolkit's service is and how to sign in to it, as a user gives it.
type Endpoint struct {
	Kind    string     `json:"kind,omitempty" enum:"mcp,openapi,sql" doc:"mcp by default. It cannot be changed."`
	URL     string     `json:"url" maxLength:"2000" doc:"An MCP server, the base of an API's paths, or a database. A database's password is taken out of it and never returned."`
	Headers []Header   `json:"headers,omitempty" maxItems:"20"`
	Secret  *SecretUse `json:"secret,omitempty"`
	OAuth   *oauth.App `json:"oauth,omitempty" doc:"Each user connects their own account."`

	SpecSource
	Operations []string `json:"operations,omitempty" maxItems:"500" doc:"Names of an API's operations. Without any, it has them all."`

	RowLimit int `json:"rowLimit,omitempty" minimum:"0" maximum:"10000" doc:"For a database; 200 by default."`
}

// Header is sent, as typed, with every request to a toolkit's server.
type Header struct {
	Name  string `json:"name" maxLength:"200"`
	Value string `json:"value" maxLength:"8000" doc:"Never returned. Empty keeps the saved value."`
}

// editable gives the toolkit id, or a new one if id is empty.
func (c *Service) editable(ctx context.Context, actor access.Actor, id string) (toolkit, error) {
	if id == "" {
		return toolkit{Toolkit: db.Toolkit{ProjectID: actor.ProjectID}}, nil
	}
	return c.findToolkit(ctx, c.store.Queries, id, actor.Edit)
}

// edit gives a toolkit with the endpoint that the actor gave. No saved credential goes along to another server.
func (c *Service) edit(ctx context.Context, actor access.Actor, old toolkit, in Endpoint) (t toolkit, api spec, err error) {
	t = old
	t.Trusted = actor.Trusted()
	t.settings = settings{Kind: cmp.Or(in.Kind, old.Kind, config.KindMCP), URL: strings.TrimSpace(in.URL), Secret: in.Secret}
	switch {
	case old.Kind != "" && old.Kind != t.Kind:
		err = fault.Invalid("kind", "A toolkit keeps its kind. Add another one.")
	case t.Kind == config.KindSQL:
		err = t.setDatabase(old.settings, in)
	default:
		err = cmp.Or(t.setWeb(old.settings, in.Headers), t.setOAuth(old.settings, in.OAuth))
	}
	if err == nil && t.Secret != nil {
		_, err = c.secretFor(ctx, t)
	}
	if err == nil && t.Kind == config.KindOpenAPI {
		api, err = c.setSpec(ctx, &t, old.settings, in)
	}
	if t.address() != old.address() {
		t.said = map[string]bool{}
	}
	return t, api, err
}

func (s *settings) setWeb(old settings, headers []Header) error {
	if u, ok := config.WebAddress(s.URL); !ok {
		return fault.Invalid("url", "Enter the server's address, starting with https:// or http://.")
	} else if u.User != nil {
		return fault.Invalid("url", "Put the password in a secret or a header, not in the address.")
	}
	if s.Secret != nil && s.Secret.As == "header" && !httpguts.ValidHeaderFieldName(s.Secret.Header) {
		return fault.Invalid("secret.header", "Enter the header's name, without spaces.")
	}
	s.Headers = map[string]string{}
	for _, h := range headers {
		name, value := http.CanonicalHeaderKey(strings.TrimSpace(h.Name)), strings.TrimSpace(h.Value)
		if value == "" && outbound.SameServer(old.URL, s.URL) {
			value = old.Headers[name]
		}
		if value == "" || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return fault.Invalid("headers", "The header %q needs a name without spaces, and a value on one line.", name)
		}
		s.Headers[name] = value
	}
	return nil
}

func (s *settings) setOAuth(old settings, in *oauth.App) error {
	if in == nil {
		return nil
	}
	if s.Secret != nil {
		return fault.Invalid("oauth", "Sign in with a secret or with OAuth, not with both.")
	}
	s.OAuth = &oauth.App{
		ClientID: strings.TrimSpace(in.ClientID), ClientSecret: strings.TrimSpace(in.ClientSecret),
		AuthURL: strings.TrimSpace(in.AuthURL), TokenURL: strings.TrimSpace(in.TokenURL), Scopes: strings.Fields(strings.Join(in.Scopes, " ")),
	}
	if app, was := s.OAuth, old.OAuth; app.ClientSecret == "" && was != nil && was.ClientSecret != "" && was.ClientID == app.ClientID {
		// Without a token address, the server at the toolkit's own address names one.
		if was.TokenURL != app.TokenURL || app.TokenURL == "" && old.URL != s.URL {
			return fault.Invalid("oauth.clientSecret", "The address has changed, so enter the client secret again.")
		}
		app.ClientSecret = was.ClientSecret
	}
	if err := config.CheckOAuth(s.Kind, *s.OAuth); err != nil {
		return fault.Invalid("oauth", "OAuth %v.", err)
	}
	return nil
}

func (s *settings) setDatabase(old settings, in Endpoint) error {
	address, err := sql.ParseAddress(s.URL)
	if err != nil {
		return fault.Invalid("url", "This is not a database's address: %v.", err)
	}
	if in.OAuth != nil || len(in.Headers) > 0 {
		return fault.Invalid("", "A database signs in with a password, and takes no headers or OAuth.")
	}
	u, _ := url.Parse(s.URL) // it has just been parsed
	u.User = url.User(address.User)
	s.URL, s.Password, s.RowLimit = u.String(), address.Password, in.RowLimit
	if s.Password == "" && s.Secret == nil && outbound.SameServer(old.URL, s.URL) {
		s.Password = old.Password
	}
	return nil
}
