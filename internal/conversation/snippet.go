package conversation

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/words"
)

const (
	snippetBefore = 50 // bytes
	snippetBytes  = 220
)

// Span is a stretch of a snippet.
type Span struct {
	Text  string `json:"text"`
	Match bool   `json:"match,omitempty"`
}

// snippet gives the stretch of text around the first of the wanted words, with each of them marked.
func snippet(text string, wanted []string) []Span {
	start := 0
	for from := range matches(text, wanted) {
		start = max(0, from-snippetBefore)
		if space := strings.IndexByte(text[start:from], ' '); start > 0 && space >= 0 {
			start += space + 1
		}
		for !utf8.RuneStart(text[start]) {
			start++
		}
		break
	}
	shown := chat.Clip(text[start:], snippetBytes)
	if start+len(shown) < len(text) {
		shown += "…"
	}
	if shown = oneLine(shown); start > 0 {
		shown = "…" + shown
	}

	spans, done := []Span{}, 0
	for from, to := range matches(shown, wanted) {
		if n := len(spans); n > 0 && from <= done { // pairs of characters overlap
			spans[n-1].Text += shown[done:max(to, done)]
		} else {
			spans = append(spans, Span{Text: shown[done:from]}, Span{shown[from:to], true})
		}
		done = max(to, done)
	}
	return slices.DeleteFunc(append(spans, Span{Text: shown[done:]}), func(s Span) bool { return s.Text == "" })
}

// matches yields where text has a word that starts with one of wanted.
func matches(text string, wanted []string) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to := range words.Pieces(text) {
			word := words.Fold(text[from:to])
			for _, want := range wanted {
				if !strings.HasPrefix(word, want) {
					continue
				}
				if first, _ := utf8.DecodeRuneInString(want); words.Unspaced(first) {
					to = min(to, from+len(want))
				}
				if !yield(from, from+len(chat.Clip(text[from:], to-from))) {
					return
				}
				break
			}
		}
	}
}
