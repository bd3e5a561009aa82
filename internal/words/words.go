// Package words splits text into words for searching, and ranks short texts by them.
package words

import (
	"iter"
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

// Of gives the distinct words of a text, without case or accents, for both
// the index and queries.
func Of(text string) (list []string) {
	seen, size := map[string]bool{}, 0
	text = Fold(text)
	for from, to := range Pieces(text) {
		if word := chat.Clip(text[from:to], maxWordBytes); !seen[word] && size < maxWordsSize {
			seen[word], list, size = true, append(list, word), size+len(word)+8
		}
	}
	return list
}

// Pieces yields where each word of text starts and ends. Scripts that have no
// spaces are split into overlapping pairs of characters.
func Pieces(text string) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		start := 0
		for i, r := range text {
			if !Unspaced(r) && !isSeparator(r) {
				continue
			}
			if start < i && !yield(start, i) {
				return
			}
			_, width := utf8.DecodeRuneInString(text[i:])
			start = i + width
			if !Unspaced(r) {
				continue
			}
			end := start
			if after, width := utf8.DecodeRuneInString(text[start:]); Unspaced(after) {
				end += width
			}
			if !yield(i, end) {
				return
			}
		}
		if start < len(text) {
			yield(start, len(text))
		}
	}
}

// plainLetters are for the letters that people type without their stroke or
// ligature, which Unicode does not take apart.
var plainLetters = strings.NewReplacer(
	"ł", "l", "ø", "o", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "ß", "ss", "æ", "ae", "œ", "oe", "þ", "th", "ς", "σ",
)

// Fold takes case and accents out of text.
func Fold(text string) string {
	return norm.NFC.String(plainLetters.Replace(strings.Map(func(r rune) rune {
		// Accents, and the vowel marks of Hebrew and Arabic. Later scripts' marks are letters in all but name.
		if r >= 0x300 && r < 0x700 && unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))))
}

func isSeparator(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
}

// Unspaced reports whether r is of a script that is written without spaces.
func Unspaced(r rune) bool {
	return r >= utf8.RuneSelf && !isSeparator(r) && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}
