// Package config reads the operator's config file.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/parley-chat/parley/internal/llm"
)

// File is the config file. Its zero value is a server without one.
type File struct {
	SecretKey string     `yaml:"secret_key"`
	Auth      Auth       `yaml:"auth"`
	PublicURL string     `yaml:"public_url"`
	Titles    string     `yaml:"titles"`
	Providers []Provider `yaml:"providers"`
	// Each of these is provider/model.
	VisionModel    string `yaml:"vision_model"`
	EmbeddingModel string `yaml:"embedding_model"`
	ImageModel     string `yaml:"image_model"`

	Search   *Search   `yaml:"search"`
	Toolkits []Toolkit `yaml:"toolkits"`
	Skills   []string  `yaml:"skills"` // folders, each with a SKILL.md
	Agents   []Agent   `yaml:"agents"`
}

// Auth says who is an admin, and whether a proxy signs users in.
type Auth struct {
	Admins []string `yaml:"admins"`
	Proxy  *Proxy   `yaml:"proxy"`
}

// Proxy is a reverse proxy that names the user in a header.
type Proxy struct {
	Header string `yaml:"header"`
	Secret string `yaml:"secret"`
}

// Provider is a connection to a model provider.
type Provider struct {
	ID      string  `yaml:"id"`
	Name    string  `yaml:"name"`
	Kind    string  `yaml:"kind"`
	BaseURL string  `yaml:"base_url"`
	APIKey  string  `yaml:"api_key"`
	Region  string  `yaml:"region"`
	Project string  `yaml:"project"`
	Models  []Model `yaml:"models"`
}

// Model overrides what the catalogue knows of a model.
type Model struct {
	ID            string        `yaml:"id"`
	Name          string        `yaml:"name"`
	Kind          llm.ModelKind `yaml:"kind"`
	ContextWindow int           `yaml:"context_window"`
	MaxOutput     int           `yaml:"max_output"`
	Tools         *bool         `yaml:"tools"`
	Vision        *bool         `yaml:"vision"`
	Reasoning     *bool         `yaml:"reasoning"`
	Prices        *llm.Prices   `yaml:"prices"`
}

// Load reads and checks the file at path. An empty path gives the defaults.
func Load(path string) (File, error) {
	if path == "" {
		return File{}, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return File{}, fmt.Errorf("read the config file: %w", err)
	}
	f, err := Parse(data)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// Parse is Load for the file's contents. Its errors name a line and never
// quote one, since the line may hold a credential.
func Parse(data []byte) (File, error) {
	var f File
	root, err := document(data)
	if err != nil || root == nil {
		return f, err
	}
	if err := expand(root); err != nil {
		return f, err
	}
	if err := yaml.NodeToValue(root, &f, yaml.Strict(), yaml.AllowDuplicateMapKey()); err != nil {
		return f, describe(err)
	}
	c := checker{root: root}
	c.file(f)
	return f, errors.Join(c.problems...)
}

// document parses YAML. An empty file gives no node.
func document(data []byte) (ast.Node, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	// After a comment, the parser would count CRLF as two lines.
	tree, err := parser.ParseBytes(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), 0)
	if err != nil {
		return nil, describe(err)
	}
	if len(tree.Docs) > 1 {
		return nil, errors.New("the file must hold one YAML document; remove the --- between its parts")
	}
	if len(tree.Docs) == 0 || tree.Docs[0].Body == nil {
		return nil, nil
	}
	keepSpelling(tree.Docs[0].Body)
	return tree.Docs[0].Body, nil
}

// hints put the library's messages in an operator's terms.
var hints = [][2]string{
	{"could not find alias", "a value that starts with * needs quotes, unless it names an anchor"}, // it would quote the value
	{"of type int", "this must be a whole number, written out, such as 128000"},
	{"where sequence is expected", "this must be a list, such as [one, two]"},
	{"must be specified", "a comma or a closing bracket is missing; inside [...] and {...}, ${NAME} needs quotes"},
}

func describe(err error) error {
	if e, ok := errors.AsType[yaml.Error](err); ok && e.GetToken() != nil {
		message := e.GetMessage()
		for _, h := range hints {
			if strings.Contains(message, h[0]) {
				message = h[1]
			}
		}
		return fmt.Errorf("line %d: %s", e.GetToken().Position.Line, message)
	}
	return err
}
