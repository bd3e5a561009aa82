package config

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAnyTextSurvivesExportAndImport(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", " ", "\n", "\r\n", "\t", ": ", "# ", "- ", "\"", "'", "\\", "${A}", "$${A}", "$", "é😀", "null", "1.10", "|", "*", "---", "<"})
	text := rapid.Map(rapid.SliceOf(pieces), func(list []string) string { return strings.Join(list, "") })
	rapid.Check(t, func(t *rapid.T) {
		a := Agent{"a", AgentSpec{Name: "A" + text.Draw(t, "name"), Instructions: text.Draw(t, "instructions"), Starters: []string{text.Draw(t, "starter")}}}
		data, err := FormatAgent(a)
		if err != nil {
			t.Fatal(err)
		}
		if back, err := ParseAgents(data); err != nil || !slices.Equal(back[0].texts(), a.texts()) {
			t.Fatalf("got %+v and %v from\n%s", back, err, data)
		}
	})
}

func TestAgentsAreReadInAnyOfThreeShapesAndMistakesNameTheirLine(t *testing.T) {
	for _, text := range []string{"id: a\nname: A\n", "- {name: A}\n", "\uFEFFtitles: model\r\nagents:\r\n  - id: A\r\n"} {
		if agents, err := ParseAgents([]byte(text)); err != nil || len(agents) != 1 || agents[0].Name != "A" || agents[0].StepLimit != DefaultStepLimit {
			t.Errorf("%q: got %+v and %v", text, agents, err)
		}
	}
	for text, want := range map[string]string{
		"":                                     "there is no agent",
		"name: A\nstep_limit: 1000\n":          "line 2: step_limit: must be from 0 to 999",
		"agents:\n- name: A\n  model: small\n": "line 3: [0].model: must be provider/model",
		"name: &a A\ndescription: *a\n":        "line 2: write the value out",
		"name: A\ntoolkits: crm\n":             "line 2: this must be a list",
	} {
		if _, err := ParseAgents([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
