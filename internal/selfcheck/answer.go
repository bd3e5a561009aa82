package selfcheck

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/agent"
	"github.com/parley-chat/parley/internal/chat"
)

var (
	code        = regexp.MustCompile("(?s)```.*?(```|$)|`[^`\n]*`|\\$\\$.*?\\$\\$")
	placeholder = regexp.MustCompile(`\{\{[^{}\n]{1,40}\}\}|\bTODO\b|\bFIXME\b|(?i:lorem ipsum|[\[<](insert|your|placeholder|enter|add)\b[^\]>\n]{0,40}[\]>]([^(]|$))`)
	admission   = regexp.MustCompile(`(?i)error|fail|could ?n[o'’]t|can ?n[o'’]?t|unable|unavailable|unknown|n[o'’]t (able|work|possible|succeed)|problem|went wrong|timed out`)
	citation    = regexp.MustCompile(`\B\[\^?(\d{1,3})\]`)
	link        = regexp.MustCompile(`https?://[^\s<>()\[\]"']+`)
)

// beforeAnswer holds the final text against the rules.
func (c Checker) beforeAnswer(turn agent.Turn, text string, round int) (findings []finding) {
	add := func(repair, format string, args ...any) {
		findings = append(findings, finding{fmt.Sprintf(format, args...), repair})
	}
	if strings.TrimSpace(text) == "" {
		add("Answer the user.", "The answer is empty.")
	}
	prose, asked := code.ReplaceAllString(text, ""), agent.Question(turn).Text()
	if found := strings.TrimSpace(placeholder.FindString(prose)); found != "" && !strings.Contains(asked, found) && !strings.Contains(strings.ToLower(asked), "template") {
		add("Put the real content in its place.", "It still has the placeholder `%s`.", found)
	}

	var calls []*chat.Call
	for _, p := range turn.Parts() {
		if p.Call != nil && !p.Abandoned {
			calls = append(calls, p.Call)
		}
	}
	// Only once, since an admission in another language than English cannot be recognised.
	if name := lastingFailure(calls); name != "" && round == 0 && !admission.MatchString(prose) {
		add("Say what went wrong, and what it means for the answer.", "The tool `%s` failed, and the answer does not say so.", name)
	}
	for _, name := range c.Required {
		name = name[strings.IndexByte(name, '/')+1:]
		// A person's no is not for the agent to repair.
		settled := func(c *chat.Call) bool { return c.Status != chat.CallFailed && (c.Tool == name || c.Name == name) }
		if !slices.ContainsFunc(calls, settled) {
			add("Call it before you answer.", "The required tool `%s` was not called.", name)
		}
	}
	if found := danglingCitation(prose, c.sources(turn), len(calls) > 0); found != "" {
		add("Cite only what you were given, or leave the claim out.", "The citation `%s` points nowhere.", found)
	}
	return findings
}

// lastingFailure names a tool whose last call did not work.
func lastingFailure(calls []*chat.Call) string {
	later := map[string]bool{}
	for _, c := range slices.Backward(calls) {
		if !later[c.Name] && (c.Status == chat.CallFailed || c.Status == chat.CallUnknown) {
			return toolName(c)
		}
		later[c.Name] = true
	}
	return ""
}

// sources is all that the model was given, without what it said itself.
func (c Checker) sources(turn agent.Turn) string {
	texts := []string{c.Agent.Instructions}
	for p := range agent.Shown(turn) {
		if p.Call != nil {
			texts = append(texts, strings.ReplaceAll(p.Call.Result, `\/`, "/"))
		} else if p.Step == 0 && !strings.HasPrefix(p.Text, "<self-check>") {
			texts = append(texts, p.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// danglingCitation finds a number that neither the sources nor a list in the
// answer has or, in an answer that rests on tools, a link that no source gave.
func danglingCitation(prose, sources string, researched bool) string {
	for _, m := range citation.FindAllStringSubmatch(prose, 100) {
		listed := regexp.MustCompile(`(?m)^[\s*-]*(\[\^?` + m[1] + `\]:?\s+\S|` + m[1] + `\.\s.*https?://)`)
		if !strings.Contains(sources, "["+m[1]+"]") && !listed.MatchString(prose) {
			return "[" + m[1] + "]"
		}
	}
	for _, address := range link.FindAllString(prose, 100) {
		page, _, _ := strings.Cut(strings.TrimRight(address, ".,;:!?*_/"), "#")
		if researched && !strings.Contains(sources, page) {
			return page
		}
	}
	return ""
}
