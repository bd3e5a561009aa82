package knowledge

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestPassagesAreTheWholeTextInBoundedPieces(t *testing.T) {
	bits := rapid.OneOf(
		rapid.SampledFrom([]string{"\n", "\n\n", "\n# A\n", "\n### B\n", "\n```\n", "\n~~~~\n", "\n| a | b |\n|---|---|\n", "| 1 | 2 |\n", ". ", " "}),
		rapid.String(),
		rapid.Custom(func(t *rapid.T) string {
			return strings.Repeat(rapid.SampledFrom([]string{"word ", "語", "x", "#", "`", "\n", "|"}).Draw(t, "unit"), rapid.IntRange(1, 2000).Draw(t, "times"))
		}),
	)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(bits).Draw(t, "bits"), "")
		var joined strings.Builder
		for _, p := range split(text) {
			if p.text == "" || len(p.text) > passageBytes || len(p.section) > labelBytes || len(p.opening) > openingBytes ||
				!utf8.ValidString(p.text) || !utf8.ValidString(p.section) {
				t.Fatalf("a bad piece: %+v", p)
			}
			joined.WriteString(p.text)
		}
		if joined.String() != text {
			t.Fatalf("the pieces join to %q", joined.String())
		}
	})
}

func TestAPassageKnowsItsHeadingsAndItsTable(t *testing.T) {
	header := "| id | town |\n| --- | --- |\n"
	pieces := split("# Guide\n\n## Set up\n\n```sh\n# not a heading\n```\n\n### Deep\n\nText.\n\n## Towns\n\n" + header + strings.Repeat("| 1 | Porto |\n", 150) + "\n## End\n\nBye.")
	var got []string
	for _, p := range pieces {
		got = append(got, p.section+": "+p.opening)
	}
	want := []string{"Guide › Set up: ", "Guide › Set up › Deep: ", "Guide › Towns: ", "Guide › Towns: " + header, "Guide › End: "}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAQuestionIsReducedToItsTellingStems(t *testing.T) {
	for query, want := range map[string]string{
		"How are the Cafés' refunds approved?": "[cafe refund approv]",
		"How do I reach IT?":                   "[reach it]",
		"A WHO office in the US":               "[who offic us]",
		"WHERE IS THE OFFICE":                  "[offic]",
		"who is it":                            "[who is it]",
		"退款政策":                                 "[退款 款政 政策 策]",
	} {
		if got := fmt.Sprint(termsOf(query)); got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
}

func TestACrawlStaysUnderItsAddress(t *testing.T) {
	for _, c := range []struct {
		start, link string
		holds       bool
	}{
		{"https://a.test/docs", "http://www.a.test/docs/x", true},
		{"https://a.test/docs/index.html", "https://a.test/docs/x", true},
		{"https://a.test/docs/", "https://a.test/docs-old", false},
		{"https://a.test/v1.2", "https://a.test/v1.3/x", false},
		{"https://a.test/", "https://b.a.test/", false},
		{"https://a.test/", "https://a.test:8443/", false},
	} {
		start, _ := url.Parse(c.start)
		link, _ := url.Parse(c.link)
		if scopeOf(start).holds(link) != c.holds {
			t.Errorf("%+v", c)
		}
	}
}
