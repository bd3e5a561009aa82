package openapi

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/parley-chat/parley/internal/chat"
)

// What a model is shown of one operation's schemas. Beyond it, anything passes and the service judges.
const (
	maxDepth       = 8
	maxSchemas     = 500
	maxDescription = 400
)

type object = map[string]any

// inliner writes JSON Schema without references, which not every provider follows.
type inliner struct {
	left  int
	above []*openapi3.Schema
	err   error // the first flaw
}

func newInliner() *inliner { return &inliner{left: maxSchemas} }

func checkSchema(ref *openapi3.SchemaRef) error {
	w := newInliner()
	w.inline(ref)
	return w.err
}

func (w *inliner) inline(ref *openapi3.SchemaRef) object {
	if ref == nil || ref.Value == nil {
		return object{}
	}
	s := ref.Value
	out := w.own(s)
	if w.left--; w.left < 0 || len(w.above) == maxDepth || slices.Contains(w.above, s) {
		return out
	}
	w.above = append(w.above, s)
	defer func() { w.above = w.above[:len(w.above)-1] }()

	properties, required := object{}, slices.Clone(s.Required)
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if p := s.Properties[name]; p != nil && p.Value != nil && p.Value.ReadOnly { // it is for responses
			required = slices.DeleteFunc(required, func(other string) bool { return other == name })
			continue
		}
		sound := w.err == nil
		if properties[name] = w.inline(s.Properties[name]); sound && w.err != nil {
			w.err = fmt.Errorf("properties.%s: %w", name, w.err)
		}
	}
	if len(properties) > 0 {
		out["properties"] = properties
	}
	if len(required) > 0 {
		out["required"] = required
	}
	if s.Items != nil {
		out["items"] = w.inline(s.Items)
	}
	if more := s.AdditionalProperties.Schema; more != nil && more.Value != nil && more.Value.Always == nil {
		out["additionalProperties"] = w.inline(more)
	}
	// Schemas that were cut short may overlap, which oneOf would refuse.
	for _, group := range []struct {
		key  string
		refs openapi3.SchemaRefs
	}{{"allOf", s.AllOf}, {"anyOf", slices.Concat(s.AnyOf, s.OneOf)}} {
		var list []object
		for _, ref := range group.refs {
			list = append(list, w.inline(ref))
		}
		if list != nil {
			out[group.key] = list
		}
	}
	if s.Nullable && (out["allOf"] != nil || out["anyOf"] != nil) {
		return object{"anyOf": []object{out, {"type": "null"}}}
	}
	return out
}

// own gives the keywords that hold no schema.
func (w *inliner) own(s *openapi3.Schema) object {
	out, types := object{}, slices.Clone(s.Type.Slice())
	for _, name := range types {
		if !slices.Contains([]string{"string", "number", "integer", "boolean", "array", "object", "null"}, name) && w.err == nil {
			w.err = fmt.Errorf("type: there is no type %q", name)
		}
	}
	if s.Nullable && len(types) == 1 {
		types = append(types, "null")
	}
	if len(types) == 1 {
		out["type"] = types[0]
	} else if len(types) > 1 {
		out["type"] = types
	}
	if slices.Contains(types, "array") {
		out["items"] = object{} // providers insist on it
	}
	pattern := s.Pattern
	if _, err := regexp.Compile(pattern); err != nil {
		pattern = ""
	}
	for key, value := range (object{
		"description": chat.Clip(s.Description, maxDescription), "format": s.Format, "pattern": pattern, "enum": s.Enum, "const": s.Const,
		"default": s.Default, "minimum": s.Min, "maximum": s.Max, "maxLength": s.MaxLength, "maxItems": s.MaxItems,
	}) {
		if data, err := json.Marshal(value); err == nil && len(data) < 8000 && !slices.Contains([]string{"null", `""`, "[]"}, string(data)) {
			out[key] = json.RawMessage(data)
		}
	}
	return out
}
