package reading

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestPagesCoverATextOnceAndEachRowHasItsHeader(t *testing.T) {
	line := rapid.SampledFrom([]string{"# Title\n", "\n", "| é | b |\n", "|---|---|\n", "plain words ", "預算\n"})
	rapid.Check(t, func(t *rapid.T) {
		text, size := strings.Join(rapid.SliceOf(line).Draw(t, "lines"), ""), rapid.IntRange(8, 60).Draw(t, "size")
		var read strings.Builder
		for offset := 0; ; {
			p := page(text, offset, size)
			if !utf8.ValidString(p.Text) {
				t.Fatalf("a character is cut in %q", p.Text)
			}
			read.WriteString(strings.TrimPrefix(p.Text, tableHeader(text, offset)))
			if offset = p.Next; offset == 0 {
				break
			}
		}
		if read.String() != text {
			t.Fatalf("got %q", read.String())
		}
	})
	const table = "Before\n| name |\n|---|\n| one |\n| two |\n"
	if got := page(table, strings.Index(table, "| two"), 99).Text; got != "| name |\n|---|\n| two |\n" {
		t.Errorf("got %q", got)
	}
}

func TestAnOutlineLeavesOutWhatOnlyLooksLikeAHeading(t *testing.T) {
	got, _, _ := strings.Cut(outline("# One\n```\n# comment\n```\n#tag\n## Two\n| a |\n|---|\n| 1 |\n"), "\nIt begins")
	if want := "Its text has 54 bytes in 9 lines.\noffset 0: # One\noffset 29: ## Two\n  a table of 1 rows, besides its header"; got != want {
		t.Errorf("got %q", got)
	}
}
