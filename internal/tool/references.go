package tool

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// maxFollowed is far more than any real schema needs.
const maxFollowed = 10_000

// references follows a schema's $refs as a validator would, but gives up. A
// schema comes from a tool's server, and one that applies itself to the same
// value would overflow the validator's stack, which ends the process.
type references struct {
	root     map[string]any
	followed int
}

// referencesEnd reports whether all references are known to lead to an end.
func referencesEnd(schema *jsonschema.Schema) bool {
	var r references
	data, err := json.Marshal(schema)
	if err != nil || json.Unmarshal(data, &r.root) != nil {
		return false
	}
	delete(r.root, "$id")
	return r.allEnd(r.root)
}

func (r *references) allEnd(node any) bool {
	if object, ok := node.(map[string]any); ok {
		// These two change what a reference means.
		_, id := object["$id"].(string)
		_, dynamic := object["$dynamicRef"].(string)
		if id || dynamic || object["$ref"] != nil && !r.ends(object) {
			return false
		}
	}
	return every(children(node), r.allEnd)
}

// ends follows the keywords that apply a schema to the same value, and not to a part of it.
func (r *references) ends(node any) bool {
	object, ok := node.(map[string]any)
	if !ok {
		return true
	}
	if r.followed++; r.followed > maxFollowed {
		return false
	}
	next := []any{object["not"], object["if"], object["then"], object["else"]}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf", "dependentSchemas", "dependencies"} {
		next = append(next, children(object[keyword])...)
	}
	if ref, ok := object["$ref"].(string); ok {
		target := r.lookUp(ref)
		if target == nil {
			return false
		}
		next = append(next, target)
	}
	return every(next, r.ends)
}

// lookUp gives nil for anything but a JSON Pointer into the schema.
func (r *references) lookUp(ref string) any {
	pointer, err := url.PathUnescape(ref)
	steps := strings.Split(pointer, "/")
	if err != nil || steps[0] != "#" {
		return nil
	}
	var node any = r.root
	for _, step := range steps[1:] {
		object, _ := node.(map[string]any)
		list, _ := node.([]any)
		node = object[strings.NewReplacer("~1", "/", "~0", "~").Replace(step)]
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(list) {
			node = list[i]
		}
	}
	return node
}

func children(node any) []any {
	if object, ok := node.(map[string]any); ok {
		return slices.Collect(maps.Values(object))
	}
	list, _ := node.([]any)
	return list
}

func every(nodes []any, holds func(any) bool) bool {
	return !slices.ContainsFunc(nodes, func(node any) bool { return !holds(node) })
}
