package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/config"
)

func TestValuesKeepTheirSpellingAndAnAnchorCanBeOverridden(t *testing.T) {
	f, err := config.Parse([]byte(`
toolkits:
  - &first {id: 007, kind: mcp, command: [x, 1.10, 0755, True], env: {V: 3.10, Z: 012345}}
  - {<<: *first, id: second}
`))
	if err != nil {
		t.Fatal(err)
	}
	first := f.Toolkits[0]
	if got := fmt.Sprint(first.ID, first.Command, first.Env, f.Toolkits[1].ID); got != "007[x 1.10 0755 True] map[V:3.10 Z:012345]second" {
		t.Error(got)
	}
}

func TestMistakesThatWouldChooseADefaultAreRefused(t *testing.T) {
	t.Setenv("EMPTY", "")
	const provider = "providers:\n  - id: a\n    kind: openai-chat\n    models: [{id: m}]\n"
	for file, want := range map[string]string{
		provider + "    base_url: ${EMPTY}":                         "line 5: providers[0].base_url: is empty",
		provider + "    base_url: ${UNSET:-http://127.0.0.1:1}":     "line 5: only ${UNSET} is understood",
		"secret_key: ${EMPTY}":                                      "line 1: secret_key: is empty",
		"providers: [{id: a, models: [{context_window: 128k}]}]":    "whole number",
		"toolkits: [{id: a, kind: mcp, command: npx -y something}]": "must be a list",
		"toolkits: [{id: a, kind: mcp, command: [x, ${EMPTY}]}]":    "needs quotes",
		"titles: model\ntitles: model":                              "line 2",
	} {
		if _, err := config.Parse([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", file, err, want)
		}
	}
}
