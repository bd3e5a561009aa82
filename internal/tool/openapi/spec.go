// Package openapi makes a toolkit of an HTTP service that an OpenAPI 3 document describes.
package openapi

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/outbound"
)

// The limits of a document, and of the operations that one toolkit takes from it.
const (
	MaxSpecBytes  = 20 << 20
	MaxOperations = 500
)

// Spec is what a document offers to choose from.
type Spec struct {
	Title      string      `json:"title"`
	URL        string      `json:"url" doc:"Its first server, if that is a whole address."`
	AuthURL    string      `json:"authUrl,omitempty" doc:"Set if it describes OAuth's authorisation code flow."`
	TokenURL   string      `json:"tokenUrl,omitempty"`
	Operations []Candidate `json:"operations"`
}

// Candidate is an operation that may become a tool.
type Candidate struct {
	Name    string `json:"name"`
	Method  string `json:"method"`
	Path    string `json:"path"`
	Summary string `json:"summary"`
	Problem string `json:"problem,omitempty" doc:"Why it cannot be picked, and where in the document."`

	item *openapi3.PathItem
}

// parsing lets one document at a time be read, since a large one takes many times its size.
var parsing sync.Mutex

// Parse reads JSON or YAML. from is the document's own address, if it has one.
// Few large documents are valid throughout, so a flaw in one operation spoils only that one.
func Parse(data []byte, from string) (spec Spec, err error) {
	if len(data) > MaxSpecBytes {
		return spec, fmt.Errorf("it is larger than %d MiB", MaxSpecBytes>>20)
	}
	if bytes.Count(data, []byte("$ref")) > maxRefs { // a chain of them is followed on the stack
		return spec, fmt.Errorf("it has more than %d $refs", maxRefs)
	}
	parsing.Lock()
	defer parsing.Unlock()
	defer func() {
		if recover() != nil { // the library trusts some of its input
			err = errors.New("it is not laid out as an OpenAPI document")
		}
	}()
	doc, err := load(bytes.TrimPrefix(data, []byte("\uFEFF")))
	switch {
	case err != nil:
		return spec, located(err, data)
	case doc.Extensions["swagger"] != nil:
		return spec, errors.New("swagger: this is Swagger 2; convert it to OpenAPI 3 first")
	case !strings.HasPrefix(doc.OpenAPI, "3."):
		return spec, errors.New("openapi: this key must give the version, such as 3.0.3 or 3.1.0")
	}
	spec.describe(doc, from)
	spec.list(doc)
	if len(spec.Operations) == 0 {
		return spec, errors.New("paths: there is no operation")
	}
	if !slices.ContainsFunc(spec.Operations, func(c Candidate) bool { return c.Problem == "" }) {
		return spec, errors.New(spec.Operations[0].Problem)
	}
	return spec, nil
}

func load(data []byte) (*openapi3.T, error) {
	loader := openapi3.NewLoader()
	loader.ReadFromURIFunc = func(_ *openapi3.Loader, ref *url.URL) ([]byte, error) {
		return nil, fmt.Errorf("$ref %q is in another file, and Parley reads only this one; bundle them first", ref)
	}
	// The loader reads JSON as YAML, which knows its lines but takes far more memory.
	if doc := new(openapi3.T); shallowJSON(data) && json.Unmarshal(data, doc) == nil {
		return doc, loader.ResolveRefsIn(doc, nil)
	}
	if err := checkBounds(data); err != nil {
		return nil, err
	}
	return loader.LoadFromData(data)
}

var quoted = regexp.MustCompile(`"([^"]+)"`)

// located adds a line to an error that only quotes a $ref.
func located(err error, data []byte) error {
	text := chat.Clip(strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "failed to unmarshal data: ")), " "), 600)
	for _, match := range quoted.FindAllStringSubmatch(text, -1) {
		ref := regexp.MustCompile(`\$ref["']?\s*:\s*["']?(\./)?` + regexp.QuoteMeta(strings.ToValidUTF8(match[1], "")) + `(\W|$)`)
		if at := ref.FindIndex(data); at != nil {
			return fmt.Errorf("line %d: %s", 1+bytes.Count(data[:at[0]], []byte("\n")), text)
		}
	}
	return errors.New(text)
}

func (s *Spec) describe(doc *openapi3.T, from string) {
	whole := func(address string) string {
		base, _ := url.Parse(from)
		if u, err := cmp.Or(base, &url.URL{}).Parse(address); err == nil && u.Host != "" {
			return u.String()
		}
		return ""
	}
	if doc.Info != nil {
		s.Title = chat.Clip(doc.Info.Title, 100)
	}
	server := "/"
	if len(doc.Servers) > 0 && doc.Servers[0] != nil {
		server = doc.Servers[0].URL
		for name, variable := range doc.Servers[0].Variables {
			server = strings.ReplaceAll(server, "{"+name+"}", variable.Default)
		}
	}
	if s.URL = whole(server); doc.Components == nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(doc.Components.SecuritySchemes)) {
		if flows := doc.Components.SecuritySchemes[name].Value.Flows; flows != nil && flows.AuthorizationCode != nil {
			s.AuthURL, s.TokenURL = whole(flows.AuthorizationCode.AuthorizationURL), whole(flows.AuthorizationCode.TokenURL)
		}
	}
}

var notName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

func (s *Spec) list(doc *openapi3.T) {
	taken, paths := map[string]bool{}, doc.Paths.Map()
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		for _, method := range []string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"} {
			if paths[path] == nil || paths[path].GetOperation(method) == nil {
				continue
			}
			op := paths[path].GetOperation(method)
			name := cmp.Or(nameOf(op.OperationID), nameOf(strings.ToLower(method)+path))
			c := Candidate{Name: unique(taken, name), Method: method, Path: path, Summary: chat.Clip(cmp.Or(op.Summary, op.Description), 200), item: paths[path]}
			if err := c.check(); err != nil {
				c.Problem = chat.Clip(fmt.Sprintf("paths.%s.%s: %v", path, strings.ToLower(method), err), 600)
			}
			s.Operations = append(s.Operations, c)
		}
	}
}

func nameOf(text string) string {
	return chat.Clip(strings.Trim(notName.ReplaceAllString(text, "_"), "_"), 100)
}

func unique(taken map[string]bool, name string) string {
	for base, n := name, 2; taken[name]; n++ {
		name = fmt.Sprintf("%s_%d", base, n)
	}
	taken[name] = true
	return name
}

// Pick makes ready the operations with these names, or with no names all that have no problem.
func (s Spec) Pick(names []string) (picked []Operation, err error) {
	for _, name := range names {
		if i := slices.IndexFunc(s.Operations, func(c Candidate) bool { return c.Name == name }); i < 0 {
			return nil, fmt.Errorf("it has no operation %q", name)
		} else if problem := s.Operations[i].Problem; problem != "" {
			return nil, errors.New(problem)
		}
	}
	for _, c := range s.Operations {
		if len(names) == 0 && c.Problem == "" || slices.Contains(names, c.Name) {
			if len(picked) == MaxOperations {
				return nil, fmt.Errorf("a toolkit can have %d operations; pick some", MaxOperations)
			}
			picked = append(picked, c.compile())
		}
	}
	return picked, nil
}

// Fetch downloads a document. It sends no credentials.
func Fetch(ctx context.Context, client *http.Client, address string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New(outbound.Explain(err))
	}
	resp, err := client.Do(req)
	if err != nil {
		return nil, errors.New(outbound.Explain(err))
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, errors.New("its address answered " + resp.Status)
	}
	return io.ReadAll(io.LimitReader(resp.Body, MaxSpecBytes+1))
}
