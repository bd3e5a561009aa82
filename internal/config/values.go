package config

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
)

// notText are the keys whose values are numbers or switches.
var notText = []string{
	"context_window", "max_output", "step_limit", "input", "output", "cached_input", "cache_write", "tools", "vision", "reasoning",
	"primary", "plan_first", "todos", "memory", "turn_summary", "enabled", "rounds", "row_limit",
}

// keepSpelling has every other value read as it is written. YAML would turn the
// argument 0755 into 493, and the version 3.10 into 3.1.
func keepSpelling(root ast.Node) {
	asText := func(node ast.Node) ast.Node {
		if slices.Contains([]ast.NodeType{ast.IntegerType, ast.FloatType, ast.BoolType}, node.Type()) {
			return ast.String(node.GetToken())
		}
		return node
	}
	for _, node := range ast.Filter(ast.MappingValueType, root) {
		if pair := node.(*ast.MappingValueNode); !slices.Contains(notText, pair.Key.GetToken().Value) {
			pair.Value = asText(pair.Value)
		}
	}
	for _, node := range ast.Filter(ast.SequenceType, root) {
		for i, value := range node.(*ast.SequenceNode).Values {
			node.(*ast.SequenceNode).Values[i] = asText(value)
		}
	}
}

var variable = regexp.MustCompile(`\$?\$\{([A-Za-z_][A-Za-z0-9_]*)(:?[-?=+][^}]*)?\}`)

// expand fills in ${NAME} after parsing, so that a value stays one value
// whatever it holds. $${NAME} is the text ${NAME}.
func expand(root ast.Node) error {
	var problems []error
	for _, node := range ast.Filter(ast.StringType, root) {
		text := node.(*ast.StringNode)
		text.Value = variable.ReplaceAllStringFunc(text.Value, func(match string) string {
			if strings.HasPrefix(match, "$$") {
				return match[1:]
			}
			found := variable.FindStringSubmatch(match)
			value, ok := os.LookupEnv(found[1])
			if found[2] != "" {
				problems = append(problems, fmt.Errorf("line %d: only ${%s} is understood, without a default", text.Token.Position.Line, found[1]))
			} else if !ok {
				problems = append(problems, fmt.Errorf("line %d: the environment variable %s is not set", text.Token.Position.Line, found[1]))
			}
			return value
		})
	}
	return errors.Join(problems...)
}
