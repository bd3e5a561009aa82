package tool

import (
	"fmt"
	"strings"
	"testing"
)

const keywords = `"type": "object", "required": ["city"], "additionalProperties": false,
	"properties": {"city": {"type": "string"}, "days": {"$ref": "#/definitions/days"}},
	"definitions": {"days": {"type": "integer", "maximum": 7}}`

func TestCheckSaysWhatIsWrongWhateverDraftTheSchemaNames(t *testing.T) {
	for _, draft := range []string{
		"", "http://json-schema.org/draft-04/schema#", "http://json-schema.org/draft-07/schema#", "https://json-schema.org/draft-07/schema",
		"https://json-schema.org/draft/2019-09/schema", "https://json-schema.org/draft/2020-12/schema",
	} {
		weather := Tool{Schema: fmt.Appendf(nil, `{"$schema": %q, %s}`, draft, keywords)}
		if err := weather.Check(`{"city": "Oslo", "days": 7}`); err != nil {
			t.Errorf("%s: %v", draft, err)
		}
		for arguments, want := range map[string]string{
			`{"city": "Os`:                  "not valid JSON",
			`["Oslo"]`:                      "must be a JSON object",
			`null`:                          "must be a JSON object",
			`{}`:                            "city",
			`{"city": 5}`:                   "string",
			`{"city": "Oslo", "days": 8}`:   "maximum",
			`{"city": "Oslo", "days": 1.5}`: "integer",
			`{"city": "Oslo", "when": 1}`:   "when",
		} {
			if err := weather.Check(arguments); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %s gave %v, want %q", draft, arguments, err, want)
			}
		}
	}
}

func TestAnUnusableSchemaLetsAnyObjectThrough(t *testing.T) {
	for _, schema := range []string{
		``,
		`{"required": true}`,
		`{"properties": {"a": {"$ref": "#/nowhere"}}}`,
		`{"properties": {"a": {"$ref": "other.json"}}}`,
		`{"properties": {"a": {"pattern": "^(?!b)"}}}`, // Go has no lookahead
	} {
		unusable := Tool{Schema: []byte(schema)}
		if object, number := unusable.Check(`{"a": "b"}`), unusable.Check(`1`); object != nil || number == nil {
			t.Errorf("%s: an object gave %v, and a number %v", schema, object, number)
		}
	}
}

// A stack overflow cannot be recovered from, so this would end the server.
func TestASchemaThatOnlyRefersToItselfIsUnusable(t *testing.T) {
	for _, schema := range []string{
		`{"$ref": "#"}`,
		`{"$anchor": "self", "if": {"$ref": "#self"}}`,
		`{"$dynamicAnchor": "self", "$dynamicRef": "#self"}`,
		`{"dependentSchemas": {"a": {"oneOf": [{"$ref": "#/dependentSchemas/a/oneOf/0"}]}}}`,
		`{"properties": {"a": {"$ref": "#/$defs/x"}}, "$defs": {"x": {"allOf": [{"$ref": "#/$defs/y"}]}, "y": {"not": {"$ref": "#/$defs/x"}}}}`,
	} {
		if err := (Tool{Schema: []byte(schema)}).Check(`{"a": 1}`); err != nil {
			t.Errorf("%s: %v", schema, err)
		}
	}
}

func TestARecursiveSchemaIsStillChecked(t *testing.T) {
	tree := Tool{Schema: []byte(`{"properties": {"name": {"type": "string"}, "child": {"anyOf": [{"$ref": "#"}]}}}`)}
	if good, bad := tree.Check(`{"child": {"child": {"name": "a"}}}`), tree.Check(`{"child": {"child": {"name": 1}}}`); good != nil || bad == nil {
		t.Errorf("got %v and %v", good, bad)
	}
}
