package openapi

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// styles are OpenAPI's ways to write a value, most of them from RFC 6570.
var styles = map[string]struct {
	prefix   string
	named    bool
	joined   string // between the items of one value
	exploded string // between items that stand by themselves
}{
	"simple":         {"", false, ",", ","},
	"label":          {".", false, ",", "."},
	"matrix":         {";", true, ",", ";"},
	"form":           {"", true, ",", "&"},
	"spaceDelimited": {"", true, "%20", "&"},
	"pipeDelimited":  {"", true, "%7C", "&"},
}

func (p Parameter) write(value any, escape func(string) string) string {
	if p.JSON {
		data, _ := json.Marshal(value) // it was decoded from JSON
		value = string(data)
	}
	if p.Style == "deepObject" {
		return joinPairs(deep(p.Name, value))
	}
	style, name := styles[p.Style], ""
	if style.named {
		name = escape(p.Name) + "="
	}
	var joined, exploded []string
	add := func(item any) {
		joined, exploded = append(joined, escape(text(item))), append(exploded, name+escape(text(item)))
	}
	switch v := value.(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			joined, exploded = append(joined, escape(key), escape(text(v[key]))), append(exploded, escape(key)+"="+escape(text(v[key])))
		}
	case []any:
		for _, item := range v {
			add(item)
		}
	default:
		add(v)
	}
	if p.Explode {
		return style.prefix + strings.Join(exploded, style.exploded)
	}
	return style.prefix + name + strings.Join(joined, style.joined)
}

// deep writes name[key]=value. OpenAPI leaves further levels open; this is what services expect of them.
func deep(name string, value any) (pairs []string) {
	switch v := value.(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			pairs = append(pairs, deep(name+"["+key+"]", v[key])...)
		}
	case []any:
		for i, item := range v {
			pairs = append(pairs, deep(name+"["+strconv.Itoa(i)+"]", item)...)
		}
	default:
		pairs = []string{escape(name) + "=" + escape(text(v))}
	}
	return pairs
}

func text(value any) string {
	if s, ok := value.(string); ok || value == nil {
		return s
	}
	data, _ := json.Marshal(value) // it was decoded from JSON
	return string(data)
}

// escape leaves nothing that has a meaning in a path or a query.
func escape(s string) string { return strings.ReplaceAll(url.QueryEscape(s), "+", "%20") }
