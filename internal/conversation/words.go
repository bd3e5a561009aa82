package conversation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/parley-chat/parley/internal/chat"
)

const (
	maxWordBytes = 64
	maxWordsSize = 500 << 10 // PostgreSQL takes up to 1 MB for a text's words
)

// words gives the distinct words of a text, without case or accents, for both
// the index and queries. Scripts that have no spaces are split into overlapping
// pairs of characters.
func words(text string) (list []string) {
	seen, size := map[string]bool{}, 0
	add := func(word string) {
		if word = chat.Clip(word, maxWordBytes); word != "" && !seen[word] && size < maxWordsSize {
			seen[word], list, size = true, append(list, word), size+len(word)+8
		}
	}
	for field := range strings.FieldsFuncSeq(fold(text), isSeparator) {
		start := 0
		for i, r := range field {
			if !unspaced(r) {
				continue
			}
			add(field[start:i])
			start = i + utf8.RuneLen(r)
			if after, width := utf8.DecodeRuneInString(field[start:]); unspaced(after) {
				add(field[i : start+width])
			} else {
				add(field[i:start])
			}
		}
		add(field[start:])
	}
	return list
}

func fold(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f { // accents; other marks are letters in all but name
			return -1
		}
		if r == 'ς' { // Σ at the end of a word
			return 'σ'
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text)))
}

func isSeparator(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
}

func unspaced(r rune) bool {
	return r >= utf8.RuneSelf && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}
