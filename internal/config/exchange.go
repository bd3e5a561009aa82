package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
)

// ParseAgents reads the agents of a config file, a list of agents, or one agent.
// It is for files from users, so ${NAME} stays as it is written.
func ParseAgents(data []byte) (agents []Agent, err error) {
	root, err := document(data)
	if err != nil || root == nil {
		return nil, cmp.Or(err, errors.New("there is no agent in it"))
	}
	for _, node := range ast.Filter(ast.StringType, root) {
		text := node.(*ast.StringNode)
		text.Value = variable.ReplaceAllStringFunc(text.Value, func(match string) string { return strings.Replace(match, "$$", "$", 1) })
	}
	// A few aliases can stand for billions of values.
	if aliases := ast.Filter(ast.AliasType, root); len(aliases) > 0 {
		return nil, fmt.Errorf("line %d: write the value out in place of the alias", aliases[0].GetToken().Position.Line)
	}
	if inside, _ := (&yaml.PathBuilder{}).Root().Child("agents").Build().FilterNode(root); inside != nil {
		root = inside
	}
	at := func(i int) string { return fmt.Sprintf("[%d]", i) }
	if root.Type() == ast.SequenceType {
		err = yaml.NodeToValue(root, &agents, yaml.Strict())
	} else {
		agents, at = make([]Agent, 1), func(int) string { return "" }
		err = yaml.NodeToValue(root, &agents[0], yaml.Strict())
	}
	if err != nil {
		return nil, describe(err)
	}
	c := checker{root: root}
	for i, a := range agents {
		c.require(a.Name != "", at(i)+".name", "is required")
		c.agent(at(i), a, nil)
	}
	if len(agents) == 0 {
		return nil, errors.New("there is no agent in it")
	}
	return agents, errors.Join(c.problems...)
}

// FormatAgent writes an agent so that it can be pasted into the config file.
func FormatAgent(a Agent) ([]byte, error) {
	escape := func(data []byte) []byte {
		return variable.ReplaceAllFunc(data, func(match []byte) []byte { return append([]byte("$"), match...) })
	}
	// YAML's block style cannot hold every text, and JSON's quoting, which is YAML too, can.
	file := struct {
		Agents []Agent `yaml:"agents"`
	}{[]Agent{a}}
	data, err := yaml.MarshalWithOptions(file, yaml.IndentSequence(true), yaml.UseLiteralStyleIfMultiline(true))
	if back, _ := ParseAgents(escape(data)); err == nil && (len(back) != 1 || !slices.Equal(back[0].texts(), a.texts())) {
		data, err = yaml.MarshalWithOptions(file, yaml.IndentSequence(true), yaml.CustomMarshaler(func(text string) ([]byte, error) { return json.Marshal(text) }))
	}
	return escape(data), err
}

func (s AgentSpec) texts() []string {
	return append([]string{s.Name, s.Description, s.Icon, s.Greeting, s.Instructions}, s.Starters...)
}
