package openapi

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// request writes a call. Whatever the arguments hold, it goes to the operation's own path under base.
func (o Operation) request(ctx context.Context, base string, arguments []byte) (*http.Request, error) {
	var values object
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.UseNumber() // or a long id would lose digits
	if err := decoder.Decode(&values); err != nil {
		return nil, err
	}
	address, err := url.Parse(base)
	if err != nil {
		return nil, errors.New("the toolkit's address is not valid")
	}
	// Some documents tell operations on one path apart by a fragment or a query.
	path, _, _ := strings.Cut(o.Path, "#")
	path, fixed, _ := strings.Cut(path, "?")
	query, header := []string{address.RawQuery, fixed}, http.Header{"Accept": {"application/json, */*;q=0.5"}}
	for _, p := range o.Parameters {
		switch value := values[p.Argument]; {
		case p.In == "path":
			written := p.write(value, escape)
			if leavesItsPlace(written) {
				return nil, fmt.Errorf("%s cannot be empty, nor have . or .. as a part of a path", p.Argument)
			}
			path = strings.ReplaceAll(path, "{"+p.Name+"}", written)
		case value == nil:
		case p.In == "query":
			query = append(query, p.write(value, escape))
		default:
			if header.Set(p.Name, p.write(value, func(s string) string { return s })); !httpguts.ValidHeaderFieldValue(header.Get(p.Name)) {
				return nil, fmt.Errorf("%s must be on one line", p.Argument)
			}
		}
	}
	var body []byte
	if value := values["body"]; value != nil && o.BodyType != "" {
		header.Set("Content-Type", o.BodyType)
		if body, err = o.writeBody(value); err != nil {
			return nil, err
		}
	}
	root := address.Scheme + "://" + address.Host + strings.TrimSuffix(address.EscapedPath(), "/")
	req, err := http.NewRequestWithContext(ctx, o.Method, root+strings.ReplaceAll(path, " ", "%20"), bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("the operation's path is not valid")
	}
	req.URL.RawQuery, req.Header = joinPairs(query), header
	return req, nil
}

// leavesItsPlace also looks inside escapes, since some servers undo them before they route.
func leavesItsPlace(written string) bool {
	for range 3 {
		if plain, err := url.PathUnescape(written); err == nil {
			written = plain
		}
	}
	parts := strings.FieldsFunc(written, func(r rune) bool { return r == '/' || r == '\\' || r == ';' })
	return len(parts) == 0 || slices.Contains(parts, ".") || slices.Contains(parts, "..")
}

func (o Operation) writeBody(value any) ([]byte, error) {
	if o.BodyType == "text/plain" {
		return []byte(text(value)), nil
	}
	if o.BodyType != formType {
		return json.Marshal(value)
	}
	fields, ok := value.(object)
	if !ok {
		return nil, errors.New("body must be an object")
	}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		p, styled := o.Fields[name]
		if _, nested := fields[name].(object); !styled {
			p = Parameter{Name: name, Style: "form", Explode: true, JSON: nested}
		}
		if fields[name] != nil {
			pairs = append(pairs, p.write(fields[name], escape))
		}
	}
	return []byte(joinPairs(pairs)), nil
}

func joinPairs(pairs []string) string {
	return strings.Join(slices.DeleteFunc(pairs, func(pair string) bool { return pair == "" }), "&")
}
