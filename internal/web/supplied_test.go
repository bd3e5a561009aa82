package web

import (
	"testing"

	"pgregory.net/rapid"
)

func TestAnAddressCountsAsPeopleWriteIt(t *testing.T) {
	for text, address := range map[string]string{
		"Read https://a.test/b.":                 "https://a.test/b",
		"what is on A.test/Docs?":                "https://a.test/Docs/",
		"(see https://a.test/b?c=1#d)":           "https://a.test/b?c=1",
		"[https://a.test/x](https://a.test/b)":   "https://a.test/b",
		"https://a.test/wiki/Go_(game), please":  "https://a.test/wiki/Go_(game)",
		"**<http://a.test:8080/é>**":             "http://a.test:8080/%C3%A9",
		"请看https://a.test/b，谢谢":                  "https://a.test/b",
		"look at www.a.test":                     "http://www.a.test/",
		"see notes.md:https://a.test/b and more": "https://a.test/b",
	} {
		if !(supplied{typed: []string{text}}).has(address) {
			t.Errorf("%q does not supply %s", text, address)
		}
	}
}

func TestNothingCanBeAddedToASuppliedAddress(t *testing.T) {
	known := supplied{typed: []string{"Read https://a.test/b?c=1 and a.test."}, found: []string{"https://a.test/d"}}
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.StringMatching(`[0-9%&=?.@/-]{0,3}[x-z]{1,8}`).Draw(t, "data")
		for _, address := range []string{
			"https://a.test/b?c=1" + data, "https://a.test/d" + data, "https://a.test" + data, "https://a.test/" + data,
			"https://" + data + ".a.test", "https://" + data + "@a.test/d", "https://a.test/" + data + "/../d",
		} {
			if known.has(address) {
				t.Fatalf("%s counts as supplied", address)
			}
		}
	})
}
