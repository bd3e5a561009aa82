package config

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"

	"github.com/parley-chat/parley/internal/llm"
	"github.com/parley-chat/parley/internal/secret"
)

// The ways to title a conversation.
const (
	TitlesByModel      = "model"
	TitlesFromFirstMsg = "first-message"
)

var (
	validID      = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$`)
	validSubPath = regexp.MustCompile(`^(/[A-Za-z0-9_~-][A-Za-z0-9_.~-]*)*/?$`)
)

// checker collects all that is wrong with a file, so that one start shows it all.
type checker struct {
	root     ast.Node
	problems []error
}

// require notes a problem at a place such as agents[0].model, unless ok.
func (c *checker) require(ok bool, place, format string, args ...any) {
	if ok {
		return
	}
	problem := fmt.Errorf("%s: %s", strings.TrimPrefix(place, "."), fmt.Sprintf(format, args...))
	// A key that is missing has no line, so its nearest parent stands in.
	for at := strings.NewReplacer("$..", "$.", "$.[", "$[").Replace("$." + place); strings.Contains(at, "."); at = at[:strings.LastIndexByte(at, '.')] {
		if path, err := yaml.PathString(at); err == nil {
			if node, err := path.FilterNode(c.root); err == nil && node != nil {
				problem = fmt.Errorf("line %d: %w", node.GetToken().Position.Line, problem)
				break
			}
		}
	}
	c.problems = append(c.problems, problem)
}

// notEmpty refuses a key that is there with no value, where a default would do harm.
func (c *checker) notEmpty(place, value string) {
	if path, err := yaml.PathString("$." + place); err == nil && value == "" {
		node, _ := path.FilterNode(c.root)
		c.require(node == nil, place, "is empty; give it a value, or leave it out")
	}
}

func (c *checker) file(f File) {
	c.notEmpty("secret_key", f.SecretKey)
	c.require(f.SecretKey == "" || len(f.SecretKey) >= secret.MinKeyLength, "secret_key", "must have at least %d characters", secret.MinKeyLength)
	c.require(slices.Contains([]string{"", TitlesByModel, TitlesFromFirstMsg}, f.Titles), "titles", "must be model or first-message")
	if f.PublicURL != "" {
		u, ok := WebAddress(f.PublicURL)
		c.require(ok && u.RawQuery == "" && validSubPath.MatchString(u.Path), "public_url", "must be an address such as https://example.test/ai/")
	}
	if p := f.Auth.Proxy; p != nil {
		c.require(p.Header != "", "auth.proxy.header", "is required")
		c.require(p.Secret != "", "auth.proxy.secret", "is required, or anyone who reaches the server could send the header")
	}
	for i, email := range f.Auth.Admins {
		c.require(strings.Contains(email, "@"), fmt.Sprintf("auth.admins[%d]", i), "must be an email address")
	}

	if f.Search != nil {
		key, problem := f.Search.Problem()
		c.require(problem == "", "search."+key, "%s", problem)
	}

	known := map[string]bool{}
	place := func(list string, i int, id string) string {
		at := fmt.Sprintf("%s[%d]", list, i)
		c.require(validID.MatchString(id), at+".id", "must be 1 to 64 letters, digits, dots, dashes or underscores")
		c.require(!known[list+" "+id], at+".id", "%q is used twice", id)
		known[list+" "+id] = true
		return at
	}
	for i, p := range f.Providers {
		at := place("providers", i, p.ID)
		c.notEmpty(at+".base_url", p.BaseURL)
		c.require(len(p.Models) > 0, at+".models", "must list at least one model")
		for j, m := range p.Models {
			c.require(m.ID != "", fmt.Sprintf("%s.models[%d].id", at, j), "is required")
			c.require(m.ContextWindow >= 0 && m.MaxOutput >= 0, fmt.Sprintf("%s.models[%d]", at, j), "token counts cannot be negative")
			c.require(slices.Contains([]llm.ModelKind{"", llm.ChatModel, llm.EmbeddingModel, llm.ImageModel}, m.Kind),
				fmt.Sprintf("%s.models[%d].kind", at, j), "must be chat, embedding or image")
			known["models "+p.ID+"/"+m.ID] = true
		}
	}
	for i, t := range f.Toolkits {
		c.toolkit(place("toolkits", i, t.ID), t)
	}
	for i, a := range f.Agents {
		c.agent(place("agents", i, a.ID), a, known)
	}
}

// WebAddress parses an absolute http or https URL.
func WebAddress(raw string) (*url.URL, bool) {
	u, err := url.Parse(raw)
	return u, err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}
