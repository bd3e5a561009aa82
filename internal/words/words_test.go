package words

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestWordsAreDistinctAndFolded(t *testing.T) {
	for text, want := range map[string]string{
		"The cat, the CAT!":        "the cat",
		"Café cafe\u0301 İstanbul": "cafe istanbul",
		"Łódź København Đà Straße ışık Œuvre مُحَمَّد": "lodz kobenhavn da strasse isik oeuvre محمد",
		"ＦＵＬＬ ﬁne":                    "full fine",
		"ΟΔΟΣ οδός":                   "οδοσ",
		`a:* & "b" | c_d's -1.5 🙂`:    "a b c d s 1 5", // nothing is left that a query language reads
		"nul\x00bad\xffbyte":          "nul bad byte",
		"किताब 한국어":                   "किताब 한국어",
		"用Go写预算表":                     "用 go 写预 预算 算表 表",
		"データ":                         "デー ータ タ",
		" \n?!":                       "",
		"a" + strings.Repeat("я", 40): "a" + strings.Repeat("я", 31),
	} {
		if got := strings.Join(Of(text), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// The store matches each word of a query against the starts of a text's words.
func TestAnyPieceOfUnspacedTextFindsIt(t *testing.T) {
	for _, text := range []string{"明年的预算表", "東京でデータを見る"} {
		indexed, letters := Of(text), []rune(text)
		for from := range letters {
			for to := from + 1; to <= len(letters); to++ {
				for _, wanted := range Of(string(letters[from:to])) {
					if !slices.ContainsFunc(indexed, func(word string) bool { return strings.HasPrefix(word, wanted) }) {
						t.Errorf("%q, of the query %q, starts none of %q", wanted, string(letters[from:to]), indexed)
					}
				}
			}
		}
	}
}

func TestAHugeTextGivesNoMoreThanPostgreSQLTakes(t *testing.T) {
	var text strings.Builder
	for i := range 200_000 {
		fmt.Fprint(&text, "w", i, " ")
	}
	list := Of(text.String())
	if size := len(strings.Join(list, " ")); list[0] != "w0" || size >= 1<<20 {
		t.Errorf("got %d bytes, from %q", size, list[0])
	}
}
