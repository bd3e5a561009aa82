package tool

import "github.com/parley-chat/parley/internal/chat"

// Gate decides what becomes of a call. Every call passes it before its tool runs.
type Gate struct {
	Permission chat.Permission
	Rules      Rules  // may be nil
	ReadsOnly  string // if set, only reads may run for now, and this tells the model why
}

// Rules are the server's own view of tools.
type Rules interface {
	// Risk is the tool's, unless that is overridden.
	Risk(Offer) chat.Risk
	// Sensitive reports whether a call must ask in every mode, and gives the policy's words.
	Sensitive(o Offer, risk chat.Risk, arguments string) (message string, sensitive bool)
}

// Verdict is the gate's decision. The zero one lets the tool run.
type Verdict struct {
	Refusal string      // for the model
	Ask     *chat.Pause // the approval that it needs first
}

// Judge decides on one call. repeat says that a call like it was cut short
// earlier, and may have had its effect.
func (g Gate) Judge(o Offer, arguments string, repeat bool) Verdict {
	if o.Own {
		return Verdict{}
	}
	ask := chat.Pause{Kind: chat.Approval, Risk: o.Risk(), Schema: o.Schema, Repeat: repeat && !o.Repeatable()}
	if g.Rules != nil {
		ask.Risk = g.Rules.Risk(o)
		ask.Message, ask.Sensitive = g.Rules.Sensitive(o, ask.Risk, arguments)
	}
	cautious := false
	if o.Caution != nil && !ask.Sensitive {
		ask.Message = o.Caution(arguments)
		cautious = ask.Message != ""
	}
	reads := ask.Risk == chat.RiskRead
	switch {
	case !reads && g.Permission == chat.ReadOnly:
		return Verdict{Refusal: "This chat is read-only, so the tool was not run. Tell the user what you would have changed."}
	case !reads && g.ReadsOnly != "":
		return Verdict{Refusal: g.ReadsOnly}
	case ask.Sensitive || ask.Repeat:
		return Verdict{Ask: &ask}
	case g.Permission == chat.Automatic, g.Permission != chat.AlwaysAsk && !cautious && (reads || o.Confined || o.Preapproved):
		return Verdict{}
	}
	ask.RestOfTurn = true
	return Verdict{Ask: &ask}
}
