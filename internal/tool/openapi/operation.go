package openapi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/parley-chat/parley/internal/chat"
)

const formType = "application/x-www-form-urlencoded"

// Operation is all that a call needs, so that the document is read only when a toolkit is saved.
type Operation struct {
	Name, Method, Path, Description string

	Schema     json.RawMessage
	Parameters []Parameter
	BodyType   string               // empty if it has no body; the argument is "body"
	Fields     map[string]Parameter // how a form's fields are written, where the document says
}

// Parameter says where an argument goes, and how it is written.
type Parameter struct {
	Argument, Name, In, Style string
	Explode                   bool
	JSON                      bool
}

var (
	placeholder = regexp.MustCompile(`\{([^{}]*)\}`)
	// A model may not set the headers that say who is asking, or what the request is.
	ownHeader = regexp.MustCompile(`(?i)^(accept(-encoding)?|authorization|connection|content-(type|length|encoding)|cookie|forwarded|host|` +
		`transfer-encoding|upgrade|proxy-.*|x-forwarded-.*|x-(http-)?method.*|x-(original|rewrite)-url)$`)
)

// parameters gives the operation's own, and those of its path that it does not replace.
func (c Candidate) parameters() (list []*openapi3.Parameter) {
	for _, ref := range slices.Concat(c.item.GetOperation(c.Method).Parameters, c.item.Parameters) {
		p := ref.Value
		if p.In == "cookie" || p.In == "header" && ownHeader.MatchString(p.Name) {
			continue
		}
		if !slices.ContainsFunc(list, func(other *openapi3.Parameter) bool { return other.Name == p.Name && other.In == p.In }) {
			list = append(list, p)
		}
	}
	return list
}

// body gives the request body in the first media type that can be written.
func (c Candidate) body() (mediaType string, media *openapi3.MediaType, required bool) {
	ref := c.item.GetOperation(c.Method).RequestBody
	if ref == nil {
		return "", nil, false
	}
	for _, suffix := range []string{"application/json", "+json", formType, "text/plain", "*/*"} {
		for _, name := range slices.Sorted(maps.Keys(ref.Value.Content)) {
			if bare, _, _ := strings.Cut(name, ";"); strings.HasSuffix(bare, suffix) {
				if strings.Contains(bare, "*") {
					bare = "application/json"
				}
				return bare, cmp.Or(ref.Value.Content[name], &openapi3.MediaType{}), ref.Value.Required
			}
		}
	}
	return "", nil, ref.Value.Required
}

func (c Candidate) check() error {
	if !strings.HasPrefix(c.Path, "/") {
		return errors.New("the path must start with /")
	}
	unfilled := c.Path
	for _, p := range c.parameters() {
		bare := *p // its schema is judged below, by what matters here
		bare.Schema, bare.Content, bare.Example, bare.Examples, bare.Extensions = openapi3.NewStringSchema().NewRef(), nil, nil, nil, nil
		bare.Required = bare.Required || p.In == "path"
		if err := cmp.Or(bare.Validate(context.Background()), checkSchema(schemaOf(p))); err != nil {
			return fmt.Errorf("parameters.%s: %w", p.Name, err)
		}
		if p.In == "path" {
			unfilled = strings.ReplaceAll(unfilled, "{"+p.Name+"}", "")
		}
	}
	if missing := placeholder.FindString(unfilled); missing != "" {
		return fmt.Errorf("parameters: none describes the path's %s", missing)
	}
	_, media, required := c.body()
	if media == nil && required {
		return errors.New("requestBody: Parley sends only JSON, URL-encoded forms and plain text")
	}
	if media != nil {
		if err := checkSchema(media.Schema); err != nil {
			return fmt.Errorf("requestBody: %w", err)
		}
	}
	return nil
}

func schemaOf(p *openapi3.Parameter) *openapi3.SchemaRef {
	for _, media := range p.Content { // there is at most one
		if media != nil {
			return media.Schema
		}
	}
	return p.Schema
}

func (c Candidate) compile() Operation {
	op := c.item.GetOperation(c.Method)
	words := strings.TrimSpace(op.Summary + "\n" + op.Description)
	o := Operation{Name: c.Name, Method: c.Method, Path: c.Path, Description: chat.Clip(cmp.Or(words, c.Method+" "+c.Path), 1000)}
	properties, required, w := object{}, []string{}, newInliner()
	add := func(argument, description string, schema *openapi3.SchemaRef, needed bool) {
		inlined := w.inline(schema)
		if properties[argument] = inlined; description != "" {
			inlined["description"] = chat.Clip(description, maxDescription)
		}
		if needed {
			required = append(required, argument)
		}
	}
	mediaType, media, needed := c.body()
	taken := map[string]bool{"body": media != nil}
	for _, p := range c.parameters() {
		how, _ := p.SerializationMethod()                                             // check has passed its place
		argument := unique(taken, cmp.Or(chat.Clip(nameOf(p.Name), 60), "parameter")) // providers refuse other names
		o.Parameters = append(o.Parameters, Parameter{argument, p.Name, p.In, how.Style, how.Explode, p.Content.Get("application/json") != nil})
		add(argument, p.Description, schemaOf(p), p.Required || p.In == "path")
	}
	if media != nil {
		o.BodyType, o.Fields = mediaType, map[string]Parameter{}
		add("body", op.RequestBody.Value.Description, media.Schema, needed)
		for name, encoding := range media.Encoding {
			if encoding != nil && (encoding.Style != "" || encoding.Explode != nil) {
				how := encoding.SerializationMethod()
				o.Fields[name] = Parameter{Name: name, Style: how.Style, Explode: how.Explode}
			}
		}
	}
	o.Schema, _ = json.Marshal(object{"type": "object", "properties": properties, "required": required, "additionalProperties": false}) // inline keeps only what can be encoded
	return o
}
