package knowledge

import "testing"

func TestASectionIsNamedInPlainText(t *testing.T) {
	for heading, want := range map[string]string{
		"Costs[\u200b](#costs \"Direct link to Costs :)\")": "Costs",
		`Costs[](#costs "Direct link to Costs (net)")`:      "Costs",
		"[#](#costs) Costs[¶](https://a.test/#costs)":       "Costs",
		"The [**Go** book](https://a.test/Go_(book)) ##":    "The Go book",
		"Costs {#costs}":  "Costs",
		"`a[i](x)` in C#": "a[i](x) in C#",
	} {
		if got := split("## " + heading + "\n\nText.")[0].section; got != want {
			t.Errorf("%s: got %q, want %q", heading, got, want)
		}
	}
}
