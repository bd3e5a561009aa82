package tool

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/parley-chat/parley/internal/chat"
)

type fixedRules struct{ sensitive bool }

func (fixedRules) Risk(o Offer) chat.Risk { return o.Risk() }

func (r fixedRules) Sensitive(Offer, chat.Risk, string) (string, bool) { return "policy", r.sensitive }

func outcome(v Verdict) string {
	switch {
	case v.Refusal != "":
		return "refuse"
	case v.Ask != nil:
		return "ask"
	}
	return "run"
}

var modes = []chat.Permission{chat.ReadOnly, "", chat.AskToChange, chat.AlwaysAsk, chat.Automatic}

func TestEachModeRunsAsksOrRefuses(t *testing.T) {
	for name, c := range map[string]struct {
		offer Offer
		want  [5]string // by mode
	}{
		"a read":          {Offer{Tool: Tool{ReadOnly: true}}, [...]string{"run", "run", "run", "ask", "run"}},
		"a write":         {Offer{}, [...]string{"refuse", "ask", "ask", "ask", "run"}},
		"idempotent":      {Offer{Tool: Tool{Idempotent: true}}, [...]string{"refuse", "ask", "ask", "ask", "run"}},
		"confined":        {Offer{Tool: Tool{Confined: true}}, [...]string{"refuse", "run", "run", "ask", "run"}},
		"pre-approved":    {Offer{Preapproved: true}, [...]string{"refuse", "run", "run", "ask", "run"}},
		"a cautious read": {Offer{Tool: Tool{ReadOnly: true, Caution: func(string) string { return "why" }}, Preapproved: true}, [...]string{"ask", "ask", "ask", "ask", "run"}},
		"a question":      {Offer{Tool: Tool{Own: true}}, [...]string{"run", "run", "run", "run", "run"}},
	} {
		for i, mode := range modes {
			if got := outcome(Gate{Permission: mode}.Judge(c.offer, "{}", false)); got != c.want[i] {
				t.Errorf("%s in mode %q: got %s, want %s", name, mode, got, c.want[i])
			}
		}
	}
}

func TestNoModeLetsASensitiveRepeatedOrUnplannedCallThrough(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		flag := func(name string) bool { return rapid.Bool().Draw(t, name) }
		o := Offer{Tool: Tool{ReadOnly: flag("read"), Idempotent: flag("idempotent"), Confined: flag("confined")}, Preapproved: flag("preapproved")}
		sensitive, repeat, planning := flag("sensitive"), flag("repeat"), flag("planning")
		g := Gate{Permission: rapid.SampledFrom(modes).Draw(t, "mode"), Rules: fixedRules{sensitive}}
		if planning {
			g.ReadsOnly = "plan first"
		}
		v := g.Judge(o, "{}", repeat)
		if (sensitive || repeat && !o.Repeatable()) && (outcome(v) == "run" || v.Ask != nil && v.Ask.RestOfTurn) {
			t.Fatalf("it need not ask each time: %+v", v)
		}
		if planning && !o.ReadOnly && outcome(v) != "refuse" {
			t.Fatalf("a change before the plan: %+v", v)
		}
	})
}
