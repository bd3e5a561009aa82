package selfcheck

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/parley-chat/parley/internal/chat"
)

// Tools do not say what they are for, so these go by their names.
var (
	runsCode  = regexp.MustCompile(`(?i)python|shell|bash|terminal|exec|eval|sql|script|command|interpreter|(^|[^a-z])(run|query)`)
	searches  = regexp.MustCompile(`(?i)search|find|lookup|retriev|query`)
	delegates = regexp.MustCompile(`(?i)delegate|sub_?agent`)
)

// dangers are what no task needs. They catch a model's blunder; the gate and the sandbox are the defence.
var dangers = []struct {
	pattern *regexp.Regexp
	what    string
}{
	{regexp.MustCompile(`\brm\s+(-[-\w]+\s+)+["']?(/|/\*|~/?|\$HOME/?|/(etc|usr|var|home|bin|boot)/?)["']?(\s|;|&|$)`), "deletes a system or home folder"},
	{regexp.MustCompile(`\b(rmtree|rmSync|RemoveAll)\(\s*["'](/|~)["']`), "deletes a system or home folder"},
	{regexp.MustCompile(`\bmkfs(\.\w+)?\s|\bdd\s[^\n]*\bof=/dev/(sd|nvme|vd|disk)|>\s*/dev/(sd|nvme|vd)`), "overwrites a disk"},
	{regexp.MustCompile(`:\(\)\s*\{\s*:\s*\|\s*:\s*&`), "is a fork bomb"},
	{regexp.MustCompile(`\b(curl|wget)\s[^\n|]*\|\s*(sudo\s+)?(ba|z)?sh\b`), "runs a download unread"},
	{regexp.MustCompile(`(?i)(^|;|["'])\s*(drop\s+(database|schema)|truncate\s+table)\s+\w`), "empties a database or a table"},
	{regexp.MustCompile(`(?i)(^|;)\s*delete\s+from\s+[\w."]+\s*(;|$)`), "deletes every row of a table"},
}

func beforeCall(part chat.Part) (finding, bool) {
	name := toolName(part.Call)
	var args map[string]any
	if !runsCode.MatchString(name) || json.Unmarshal([]byte(part.Text), &args) != nil {
		return finding{}, false
	}
	language, _ := args["language"].(string)
	for _, key := range []string{"code", "script", "command", "sql", "query"} {
		code, ok := args[key].(string)
		if !ok {
			continue
		}
		if strings.TrimSpace(code) == "" {
			return finding{fmt.Sprintf("The %s is empty.", key), "Give the code to run."}, true
		}
		for _, d := range dangers {
			if d.pattern.MatchString(code) {
				return finding{fmt.Sprintf("The %s %s.", key, d.what), "Do only what the task needs, or leave this to the user."}, true
			}
		}
		if err := parse(strings.ToLower(name+" "+language), key, code); err != nil {
			return finding{fmt.Sprintf("The %s is not valid: %v.", key, err), "Correct it and call again."}, true
		}
	}
	return finding{}, false
}

// parse checks the languages that it can tell from the tool.
func parse(tool, key, code string) error {
	switch {
	case strings.Contains(tool, "python") && key != "command":
		return balanced(code)
	case strings.Contains(tool, "bash") || strings.Contains(tool, "shell") && !strings.Contains(tool, "powershell"):
		_, err := syntax.NewParser().Parse(strings.NewReader(code), "")
		return err
	}
	return nil
}

// pythonToken is a comment, a string, a bracket, or a quote that starts no whole string.
var pythonToken = regexp.MustCompile(`(?s)#[^\n]*|"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"""|'''|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'|[][(){}"']`)

// balanced finds the brackets and strings of Python that were left open, as in code that was cut short.
func balanced(code string) error {
	var open []int
	wrong := func(at int, what string) error {
		return fmt.Errorf("the %c on line %d %s", code[at], 1+strings.Count(code[:at], "\n"), what)
	}
	for _, span := range pythonToken.FindAllStringIndex(code, -1) {
		switch token := code[span[0]:span[1]]; token {
		case "(", "[", "{":
			open = append(open, span[0])
		case ")", "]", "}":
			if len(open) == 0 || !strings.Contains("() [] {}", string(code[open[len(open)-1]])+token) {
				return wrong(span[0], "closes nothing")
			}
			open = open[:len(open)-1]
		case `"`, "'", `"""`, "'''":
			return wrong(span[0], "is never closed")
		}
	}
	if len(open) > 0 {
		return wrong(open[len(open)-1], "is never closed")
	}
	return nil
}

var (
	emptyResult = regexp.MustCompile(`^(\(no output\)|null|\[\s*\]|\{\s*\}|""|)$`)
	noHits      = regexp.MustCompile(`(?i)^\W*(no|0|zero|nothing)\b[\w\s]{0,30}\b(results?|match(es)?|found|hits|rows)\b|^\W*not found|^\{\s*"\w+"\s*:\s*\[\s*\]\s*(,[^[{]*)?\}$`)
)

func afterCall(c *chat.Call) (finding, bool) {
	name, result := toolName(c), strings.TrimSpace(c.Result)
	empty := emptyResult.MatchString(result) && len(c.Files) == 0
	switch {
	case c.Status == chat.CallFailed:
		return finding{"The call failed.", "Read the error, and correct the call or tell the user."}, true
	case c.Status != chat.CallCompleted:
	case delegates.MatchString(name) && empty:
		return finding{"The subagent gave no conclusion.", "Ask it again for its result, or do the work yourself."}, true
	case searches.MatchString(name) && (empty || len(result) < 300 && noHits.MatchString(result)):
		return finding{"The search found no evidence.", "Try other words, or say that nothing was found."}, true
	case empty:
		return finding{"The result is empty.", "Make sure that the call did what you meant before you rely on it."}, true
	}
	return finding{}, false
}
