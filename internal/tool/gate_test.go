package tool

import "testing"

func TestTheGateAsksUnlessACallIsKnownToBeSafe(t *testing.T) {
	for name, c := range map[string]struct {
		offer         Offer
		first, repeat bool
	}{
		"nothing is known":           {Offer{}, true, true},
		"read-only":                  {Offer{Tool: Tool{ReadOnly: true}}, false, false},
		"idempotent":                 {Offer{Tool: Tool{Idempotent: true}}, true, true},
		"confined":                   {Offer{Tool: Tool{Confined: true}}, false, true},
		"preapproved":                {Offer{Preapproved: true}, false, true},
		"preapproved and idempotent": {Offer{Tool: Tool{Idempotent: true}, Preapproved: true}, false, false},
	} {
		if first, repeat := MustAsk(c.offer, false), MustAsk(c.offer, true); first != c.first || repeat != c.repeat {
			t.Errorf("%s: asks at first: %t; after a call was cut short: %t", name, first, repeat)
		}
	}
}
