// Package rule holds the admin's rules, which mark tools as sensitive so that they ask in every mode.
package rule

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/tool"
)

const setting = "rules"

// Rule makes a call sensitive if all that it gives matches.
type Rule struct {
	Name      string   `json:"name" maxLength:"100"`
	Tools     string   `json:"tools" required:"false" maxLength:"2000" doc:"Patterns with *, between commas: a tool's name, or toolkit/tool."`
	Risks     []string `json:"risks" required:"false" enum:"read,write,destructive"`
	Condition string   `json:"condition" required:"false" maxLength:"4000" doc:"CEL, over args, tool, toolkit and risk."`
	Message   string   `json:"message" required:"false" maxLength:"1000" doc:"Shown on the approval card."`
}

// Override gives tools another risk than their hints or their HTTP method say.
type Override struct {
	Tools string    `json:"tools" maxLength:"2000"`
	Risk  chat.Risk `json:"risk" enum:"read,write,destructive"`
}

// Policy is all the rules.
type Policy struct {
	Rules     []Rule     `json:"rules" maxItems:"200"`
	Overrides []Override `json:"overrides" required:"false" maxItems:"200" doc:"The first that matches counts."`
}

type compiled struct {
	Policy
	rules     []matcher
	overrides []*regexp.Regexp
}

type matcher struct {
	Rule
	tools     *regexp.Regexp
	condition condition
}

// Service keeps the rules in memory, since each call needs them. It is a tool.Rules.
type Service struct {
	store  *store.Store
	saving sync.Mutex
	now    atomic.Pointer[compiled]
}

// Open loads the rules.
func Open(ctx context.Context, s *store.Store) (*Service, error) {
	settings, err := s.Settings(ctx)
	var p Policy
	for _, row := range settings {
		if row.Name == setting {
			err = json.Unmarshal([]byte(row.Value), &p)
		}
	}
	if err != nil {
		return nil, err
	}
	c, err := compile(p)
	service := &Service{store: s}
	service.now.Store(c)
	return service, err
}

// Policy gives the rules as they were saved.
func (s *Service) Policy(actor access.Actor) (Policy, error) {
	return s.now.Load().Policy, actor.ManageServer()
}

// Save replaces the rules. They count from the next call, in running answers too.
func (s *Service) Save(ctx context.Context, actor access.Actor, p Policy) (Policy, error) {
	c, err := compile(p)
	if err := cmp.Or(actor.ManageServer(), err); err != nil {
		return p, err
	}
	data, err := json.Marshal(c.Policy)
	if err != nil {
		return p, err
	}
	s.saving.Lock()
	defer s.saving.Unlock()
	if err := s.store.Write(ctx, func(tx *store.Tx) error { return tx.SaveSetting(ctx, setting, string(data)) }); err != nil {
		return p, err
	}
	s.now.Store(c)
	return c.Policy, nil
}

func compile(p Policy) (*compiled, error) {
	c := &compiled{Policy: Policy{[]Rule{}, append([]Override{}, p.Overrides...)}}
	for i, r := range p.Rules {
		at := fmt.Sprintf("rules[%d]", i)
		if r.Name, r.Risks = strings.TrimSpace(r.Name), append([]string{}, r.Risks...); r.Name == "" {
			return nil, fault.Invalid(at+".name", "Give the rule a name.")
		}
		m, err := newMatcher(at, r)
		if err != nil {
			return nil, err
		}
		c.Rules, c.rules = append(c.Rules, r), append(c.rules, m)
	}
	for i, o := range p.Overrides {
		if c.overrides = append(c.overrides, patterns(o.Tools)); c.overrides[i] == nil {
			return nil, fault.Invalid(fmt.Sprintf("overrides[%d].tools", i), "Name the tools, such as crm/export_*.")
		}
	}
	return c, nil
}

func newMatcher(at string, r Rule) (m matcher, err error) {
	m = matcher{Rule: r, tools: patterns(r.Tools)}
	if strings.TrimSpace(r.Condition) != "" {
		if m.condition, err = newCondition(r.Condition); err != nil {
			return m, fault.Invalid(at+".condition", "%v", err)
		}
	}
	if m.tools == nil && m.condition == nil && len(r.Risks) == 0 {
		return m, fault.Invalid(at+".tools", "Give a tool pattern, a risk or a condition. The pattern * is every tool.")
	}
	return m, nil
}

// patterns compiles a list of them, to match toolkit/tool. It is nil for an empty list.
func patterns(list string) *regexp.Regexp {
	var each []string
	for pattern := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '\n' }) {
		if pattern = strings.Trim(pattern, " \t\r/"); pattern == "" {
			continue
		}
		if !strings.Contains(pattern, "/") {
			pattern = "*/" + pattern
		}
		each = append(each, strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern)))
	}
	if each == nil {
		return nil
	}
	return regexp.MustCompile(`(?is)^(` + strings.Join(each, "|") + `)$`)
}

// names reports whether a pattern fits a tool, under any name that an admin may know it by.
func names(pattern *regexp.Regexp, o tool.Offer) bool {
	return slices.ContainsFunc([]string{o.ToolkitID + "/" + o.Name, o.Toolkit + "/" + o.Name, "/" + o.Alias}, pattern.MatchString)
}

// matches errs on the side of asking: a condition that cannot be worked out matches, and problem says why.
func (m matcher) matches(o tool.Offer, risk chat.Risk, arguments string) (_ bool, problem error) {
	if m.tools != nil && !names(m.tools, o) || len(m.Risks) > 0 && !slices.Contains(m.Risks, string(risk)) {
		return false, nil
	}
	if m.condition == nil {
		return true, nil
	}
	holds, err := m.condition(o, risk, arguments)
	return holds || err != nil, err
}

// Risk implements tool.Rules.
func (s *Service) Risk(o tool.Offer) chat.Risk {
	c := s.now.Load()
	if i := slices.IndexFunc(c.overrides, func(p *regexp.Regexp) bool { return names(p, o) }); i >= 0 {
		return c.Overrides[i].Risk
	}
	return o.Risk()
}

// Sensitive implements tool.Rules.
func (s *Service) Sensitive(o tool.Offer, risk chat.Risk, arguments string) (string, bool) {
	var messages []string
	for _, m := range s.now.Load().rules {
		if matches, _ := m.matches(o, risk, arguments); matches {
			messages = append(messages, cmp.Or(strings.TrimSpace(m.Message), m.Name))
		}
	}
	return strings.Join(messages, "\n"), messages != nil
}

// RuleTrial is a call to hold against a rule that need not be saved.
type RuleTrial struct {
	Rule      Rule      `json:"rule"`
	Toolkit   string    `json:"toolkit" required:"false" maxLength:"200"`
	Tool      string    `json:"tool" maxLength:"200"`
	Risk      chat.Risk `json:"risk" enum:"read,write,destructive"`
	Arguments string    `json:"arguments" required:"false" maxLength:"100000" doc:"A JSON object."`
}

// RuleOutcome is what came of a trial.
type RuleOutcome struct {
	Matches bool   `json:"matches"`
	Problem string `json:"problem,omitempty" doc:"Why the condition could not be worked out, which counts as a match."`
}

// Try says whether a rule would make a call sensitive.
func Try(actor access.Actor, t RuleTrial) (out RuleOutcome, err error) {
	m, err := newMatcher("rule", t.Rule)
	if err := cmp.Or(actor.ManageServer(), err); err != nil {
		return out, err
	}
	o, arguments := tool.Offer{Tool: tool.Tool{Name: t.Tool}, Alias: t.Tool, ToolkitID: t.Toolkit, Toolkit: t.Toolkit}, cmp.Or(strings.TrimSpace(t.Arguments), "{}")
	if err := o.Check(arguments); err != nil {
		return out, fault.Invalid("arguments", "That cannot be tried: %v.", err)
	}
	if out.Matches, err = m.matches(o, t.Risk, arguments); err != nil {
		out.Problem = err.Error()
	}
	return out, nil
}
