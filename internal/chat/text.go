package chat

import (
	"strings"
	"unicode/utf8"
)

// Clip gives the start of text: at most limit bytes, ending on a whole character.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

const titleBytes = 80

// TitleFrom makes a one-line title out of the start of text.
func TitleFrom(text string) string {
	title := strings.Join(strings.Fields(Clip(strings.TrimSpace(text), 10*titleBytes)), " ")
	if len(title) <= titleBytes {
		return title
	}
	title = Clip(title, titleBytes)
	if space := strings.LastIndexByte(title, ' '); space > titleBytes/2 {
		title = title[:space]
	}
	return title + "…"
}
