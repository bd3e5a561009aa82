package tool

// MustAsk is the gate: every call passes it before its tool runs. repeat says
// that a call like this one was cut short earlier, and may have had its effect.
func MustAsk(o Offer, repeat bool) bool {
	if repeat && !o.Repeatable() {
		return true
	}
	return !o.ReadOnly && !o.Confined && !o.Preapproved
}
