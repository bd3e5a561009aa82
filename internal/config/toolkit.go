package config

import (
	"fmt"
	"time"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
)

// Toolkit is an MCP server, at a URL or started by a command.
type Toolkit struct {
	ID      string            `yaml:"id"`
	Name    string            `yaml:"name"`
	Kind    string            `yaml:"kind"`
	URL     string            `yaml:"url"`
	Headers map[string]string `yaml:"headers"`
	Command []string          `yaml:"command"`
	Env     map[string]string `yaml:"env"`
	Timeout Duration          `yaml:"timeout"`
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
	c.require(t.Kind == "mcp", at+".kind", "must be mcp")
	c.require((t.URL == "") != (len(t.Command) == 0), at, "needs either url or command")
	_, ok := WebAddress(t.URL)
	c.require(t.URL == "" || ok, at+".url", "must start with http:// or https://")
	c.require(t.URL != "" || len(t.Headers) == 0, at+".headers", "is for a url; a command takes env")
	c.require(t.URL == "" || len(t.Env) == 0, at+".env", "is for a command; a url takes headers")
	c.require(t.Timeout >= 0, at+".timeout", "cannot be negative")
}
