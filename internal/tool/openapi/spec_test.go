package openapi

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/parley-chat/parley/internal/tool"
)

const head = "openapi: 3.0.3\ninfo: {title: Test, version: '1'}\n"

func pick(t testing.TB, document string) []Operation {
	t.Helper()
	spec, err := Parse([]byte(document), "")
	if err != nil {
		t.Fatal(err)
	}
	operations, err := spec.Pick(nil)
	if err != nil {
		t.Fatal(err)
	}
	return operations
}

func TestAnInvalidDocumentsErrorNamesThePlace(t *testing.T) {
	var requests atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer other.Close()
	body := func(schema string) string {
		return head + "paths:\n  /a:\n    post:\n      requestBody: {content: {application/json: {schema: " + schema + "}}}"
	}
	for document, want := range map[string]string{
		head + "paths:\n  /a: {get: [}":                                              "4",
		head + "paths:\n  /a:\n    get: {parameters: 7}":                             "line 5",
		`{"openapi": "3.1.0",` + "\n" + `"paths": {"/a": {"get": 7}}}`:               "line 2",
		"swagger: '2.0'\npaths: {}":                                                  "swagger: this is Swagger 2",
		`{"openapi": "3.1.0",` + "\n" + `"paths": {"/a": {"$ref": "spec_test.go"}}}`: "line 2: ",
		"title: Not one":                       "openapi: ",
		head:                                   "paths: there is no operation",
		head + "paths: {'/a/{id}': {get: {}}}": "paths./a/{id}.get: parameters: none describes the path's {id}",
		head + "paths: {/a: {get: {parameters: [{name: q, in: body}]}}}": "paths./a.get: parameters.q: ",
		head + "paths: {'@other.test/a': {get: {}}}":                     "must start with /",
		body("{properties: {age: {type: whole}}}"):                       `paths./a.post: requestBody: properties.age: type: there is no type "whole"`,
		body("{$ref: '#/components/schemas/Gone'}"):                      "line 6: ",
		body("{$ref: '" + other.URL + "/x.yaml'}"):                       "line 6: ",
		body("{$ref: 'spec_test.go'}"):                                   "is in another file",
	} {
		if _, err := Parse([]byte(document), other.URL); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %v, want %s", document, err, want)
		}
	}
	if requests.Load() > 0 {
		t.Error("a $ref was fetched")
	}
}

func TestOneFlawedOperationSpoilsOnlyItself(t *testing.T) {
	spec, err := Parse([]byte(head+`
servers: [{url: "/{version}", variables: {version: {default: v2}}}]
paths:
  /a: {get: {operationId: issues/list}, put: {operationId: issues.list}, delete: {}}
  /b: {post: {operationId: upload, requestBody: {required: true, content: {multipart/form-data: {}}}}}
`), "https://example.test/docs/spec.yaml")
	if err != nil || spec.URL != "https://example.test/v2" {
		t.Fatalf("got %+v, %v", spec, err)
	}
	var names []string
	operations, _ := spec.Pick(nil)
	for _, tool := range (Service{}).Tools(operations) {
		names = append(names, tool.Name+" "+string(tool.Risk()))
	}
	if got := strings.Join(names, "; "); got != "issues_list read; issues_list_2 write; delete_a destructive" {
		t.Errorf("got %s", got)
	}
	if _, err := spec.Pick([]string{"upload"}); err == nil || !strings.Contains(err.Error(), "paths./b.post: requestBody") {
		t.Errorf("got %v", err)
	}
}

const tree = `
paths:
  /nodes/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    post:
      parameters: [{name: Authorization, in: header, schema: {type: string}}, {name: id, in: query, schema: {enum: [a, b]}}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Node"}}}}
components:
  schemas:
    Node:
      type: object
      required: [id, name]
      properties:
        id: {type: string, readOnly: true}
        name: NULLABLE
        children: {type: array, items: {$ref: "#/components/schemas/Node"}}
`

func TestBothVersionsSchemasBecomePlainJSONSchema(t *testing.T) {
	for version, nullable := range map[string]string{"3.0.3": "{type: string, nullable: true}", "3.1.0": "{type: [string, 'null']}"} {
		o := pick(t, "openapi: "+version+strings.Replace(tree, "NULLABLE", nullable, 1))[0]
		for arguments, fits := range map[string]bool{
			`{"id":"a","id_2":1,"body":{"name":null,"children":[{"any":1}]}}`: true,
			`{"id_2":1,"body":{"name":7}}`:                                    false,
			`{"id":"c","id_2":1,"body":{"name":""}}`:                          false,
			`{"id_2":1}`:                                                      false,
			`{"id_2":1,"body":{"name":""},"Authorization":"mine"}`:            false,
		} {
			if err := (tool.Tool{Schema: o.Schema}).Check(arguments); (err == nil) != fits {
				t.Errorf("%s: %s gave %v by %s", version, arguments, err, o.Schema)
			}
		}
	}
}

func TestASmallDocumentCannotGrowWithoutBound(t *testing.T) {
	refs, aliases := "components:\n  schemas:\n    S40: {type: string}\n", "components:\n  schemas:\n    S0: &s0 {type: string}\n"
	for i := range 40 {
		ref := fmt.Sprintf("{$ref: '#/components/schemas/S%d'}", i+1)
		refs += fmt.Sprintf("    S%d: {properties: {a: %[2]s, b: %[2]s, c: %[2]s, d: %[2]s}}\n", i, ref)
		aliases += fmt.Sprintf("    S%d: &s%[1]d {allOf: [*s%[2]d, *s%[2]d]}\n", i+1, i)
	}
	paths := head + "paths: {/a: {post: {requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/S0'}}}}}}}\n"
	if size := len(pick(t, paths+refs)[0].Schema); size > 50_000 {
		t.Errorf("the schema has %d bytes", size)
	}
	deep := `{"components":{"schemas":{"A":` + strings.Repeat(`{"items":`, 3000) + `{"title":"` + strings.Repeat("x", 100_000) + `"` + strings.Repeat("}", 3004)
	if _, err := Parse([]byte(deep), ""); err == nil || !strings.Contains(err.Error(), "nested too deeply") {
		t.Errorf("deep JSON gave %v", err)
	}
	for _, components := range []string{aliases, "components: {schemas: {S0: &self {items: *self}}}"} {
		if _, err := Parse([]byte(paths+components), ""); err == nil || !strings.Contains(err.Error(), "aliases") {
			t.Errorf("aliases gave %v", err)
		}
	}
}

func TestADamagedDocumentIsRefusedOrUsable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := strings.Split("openapi: 3.1.0"+strings.Replace(tree, "NULLABLE", "{}", 1), "\n")
		for range 2 {
			i := rapid.IntRange(0, len(lines)-1).Draw(t, "line")
			key, _, _ := strings.Cut(lines[i], ":")
			lines[i] = key + ": " + rapid.SampledFrom([]string{"", "null", "[null]", "{}", "true", "{a: null}", "{$ref: '#'}", "{default: .nan}", "[{}]"}).Draw(t, "value")
		}
		spec, err := Parse([]byte(strings.Join(lines, "\n")), "")
		if err != nil {
			return
		}
		if operations, err := spec.Pick(nil); err != nil || len(operations[0].Schema) == 0 {
			t.Fatalf("got %+v, %v", operations, err)
		}
	})
}
