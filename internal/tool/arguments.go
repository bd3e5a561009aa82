package tool

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/google/jsonschema-go/jsonschema"
)

// Check says what is wrong with a call's arguments, in words that let a model
// correct them. Where the schema itself is unusable, any object passes and the
// tool is left to judge.
func (t Tool) Check(arguments string) error {
	var value any
	if err := json.Unmarshal([]byte(arguments), &value); err != nil {
		return fmt.Errorf("the arguments are not valid JSON: %w", err)
	}
	if _, ok := value.(map[string]any); !ok {
		return errors.New("the arguments must be a JSON object")
	}
	schema, ok := compile(t.Schema)
	if !ok {
		return nil
	}
	if err := schema.Validate(value); err != nil {
		return fmt.Errorf("the arguments do not fit the tool's schema: %w", err)
	}
	return nil
}

func compile(raw json.RawMessage) (*jsonschema.Resolved, bool) {
	var schema jsonschema.Schema
	if json.Unmarshal(raw, &schema) != nil {
		return nil, false
	}
	// The validator refuses drafts that it does not know. Servers name all of
	// them, and mean the same by the keywords that they use.
	if schema.Schema != "http://json-schema.org/draft-07/schema#" {
		schema.Schema = ""
	}
	resolved, err := schema.Resolve(nil)
	return resolved, err == nil && referencesEnd(&schema)
}
