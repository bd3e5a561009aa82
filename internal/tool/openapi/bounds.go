package openapi

import (
	"encoding/json"
	"fmt"

	"go.yaml.in/yaml/v4"
)

const (
	maxNesting = 200
	maxRefs    = 100_000
	maxValues  = 5_000_000
)

// checkBounds refuses a document that would exhaust memory or the stack. The
// library follows YAML's aliases without counting them.
func checkBounds(data []byte) error {
	var root yaml.Node
	if yaml.Unmarshal(data, &root) != nil {
		return nil // the library says what is wrong, or reads it as JSON
	}
	left := min(maxValues, 10_000+2*len(data))
	var walk func(n *yaml.Node, depth int) error
	walk = func(n *yaml.Node, depth int) error {
		if left--; left < 0 || depth > maxNesting {
			return fmt.Errorf("line %d: with its aliases written out, it has too many values or is nested too deeply", n.Line)
		}
		if n.Alias != nil {
			return walk(n.Alias, depth+1)
		}
		for _, child := range n.Content {
			if err := walk(child, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	return walk(&root, 0)
}

// shallowJSON reports whether data is JSON that the library can read as such in
// good time. It decodes each byte once for every object around it.
func shallowJSON(data []byte) bool {
	depth, work, inString := 0, 0, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case c == '{' && !inString:
			depth++
		case c == '}' && !inString:
			depth--
		}
		work += depth
	}
	return work < 8*MaxSpecBytes && json.Valid(data)
}
