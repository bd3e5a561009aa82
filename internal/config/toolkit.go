package config

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"

	"github.com/parley-chat/parley/internal/oauth"
	"github.com/parley-chat/parley/internal/tool/sql"
)

// The kinds of toolkit.
const (
	KindMCP     = "mcp"
	KindOpenAPI = "openapi"
	KindSQL     = "sql"
)

// Toolkit is an MCP server, an OpenAPI service or a database.
type Toolkit struct {
	ID       string            `yaml:"id"`
	Name     string            `yaml:"name"`
	Kind     string            `yaml:"kind"`
	URL      string            `yaml:"url"`
	Headers  map[string]string `yaml:"headers"`
	OAuth    *oauth.App        `yaml:"oauth"`
	Timeout  Duration          `yaml:"timeout"`
	ReadOnly []string          `yaml:"read_only"`

	Command []string          `yaml:"command"`
	Env     map[string]string `yaml:"env"`

	Spec       string   `yaml:"spec"` // a file or a URL
	Operations []string `yaml:"operations"`

	Password string `yaml:"password"`
	RowLimit int    `yaml:"row_limit"`
}

// Duration is a length of time, written as 30s or 5m.
type Duration time.Duration

// UnmarshalYAML names the line of a mistake, which the decoder does not for a time.Duration.
func (d *Duration) UnmarshalYAML(node ast.Node) error {
	var text string
	err := yaml.NodeToValue(node, &text)
	parsed, bad := time.ParseDuration(text)
	if err != nil || bad != nil {
		return fmt.Errorf("line %d: a length of time needs its unit, as in 30s or 5m", node.GetToken().Position.Line)
	}
	*d = Duration(parsed)
	return nil
}

func (c *checker) toolkit(at string, t Toolkit) {
	only := func(given bool, key string, kinds ...string) {
		c.require(!given || slices.Contains(kinds, t.Kind), at+"."+key, "is not for the kind %s", t.Kind)
	}
	c.require(slices.Contains([]string{KindMCP, KindOpenAPI, KindSQL}, t.Kind), at+".kind", "must be mcp, openapi or sql")
	if t.Kind != KindOpenAPI && t.Kind != KindSQL {
		t.Kind = KindMCP // so that its other mistakes show too
	}
	switch t.Kind {
	case KindMCP:
		c.require((t.URL == "") != (len(t.Command) == 0), at, "needs either url or command")
		c.require(t.URL != "" || len(t.Headers) == 0, at+".headers", "is for a url; a command takes env")
		c.require(t.URL != "" || t.OAuth == nil, at+".oauth", "is for a url; a command takes env")
		c.require(t.URL == "" || len(t.Env) == 0, at+".env", "is for a command; a url takes headers")
	case KindOpenAPI:
		c.require(t.URL != "", at+".url", "is required: the address that the operations' paths follow")
		c.require(t.Spec != "", at+".spec", "is required: the OpenAPI document's file or URL")
	case KindSQL:
		_, err := sql.ParseAddress(t.URL)
		c.require(err == nil, at+".url", "%v", err)
		c.require(t.RowLimit >= 0 && t.RowLimit <= sql.MaxRowLimit, at+".row_limit", "must be from 1 to %d", sql.MaxRowLimit)
	}
	_, ok := WebAddress(t.URL)
	c.require(t.URL == "" || t.Kind == KindSQL || ok, at+".url", "must start with http:// or https://")
	c.require(t.Timeout >= 0, at+".timeout", "cannot be negative")
	only(len(t.Headers) > 0, "headers", KindMCP, KindOpenAPI)
	only(t.OAuth != nil, "oauth", KindMCP, KindOpenAPI)
	only(len(t.Command) > 0, "command", KindMCP)
	only(len(t.Env) > 0, "env", KindMCP)
	only(t.Spec != "", "spec", KindOpenAPI)
	only(len(t.Operations) > 0, "operations", KindOpenAPI)
	only(t.Password != "", "password", KindSQL)
	only(t.RowLimit != 0, "row_limit", KindSQL)
	if t.OAuth != nil {
		err := CheckOAuth(t.Kind, *t.OAuth)
		c.require(err == nil, at+".oauth", "%v", err)
	}
}

// CheckOAuth says what a kind of toolkit lacks to sign users in.
func CheckOAuth(kind string, s oauth.App) error {
	_, auth := WebAddress(s.AuthURL)
	_, token := WebAddress(s.TokenURL)
	discovered := kind == KindMCP && s.AuthURL == "" && s.TokenURL == ""
	switch {
	case !discovered && (!auth || !token):
		return errors.New("needs both the authorisation address and the token address, starting with https:// or http://")
	case s.ClientID == "" && (!discovered || s.ClientSecret != ""):
		return errors.New("needs a client id")
	}
	return nil
}
