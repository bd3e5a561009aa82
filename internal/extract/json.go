package extract

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Indenting takes room as the square of the depth, and a small file is read in the server's own process.
const maxIndentDepth = 32

var escapes = regexp.MustCompile(`\\\\|(\\u[0-9a-fA-F]{4})+`)

// readJSON keeps the text as it is written, valid or not, but for what would hide it from a search.
func readJSON(s source) (Document, error) {
	text, err := decode(s.data)
	var indented bytes.Buffer
	// One line could not be split into passages.
	if !strings.Contains(strings.TrimSpace(text), "\n") && depth(text) <= maxIndentDepth && json.Indent(&indented, []byte(text), "", "  ") == nil {
		text = indented.String()
	}
	return Document{Markdown: fenced("json", escapes.ReplaceAllStringFunc(text, unescape))}, err
}

// unescape spells out the letters that many programs write as \u00e9.
func unescape(escaped string) string {
	var plain string
	if json.Unmarshal([]byte(`"`+escaped+`"`), &plain) != nil || strings.ContainsFunc(plain, func(r rune) bool { return r < 0xa0 || r == utf8.RuneError }) {
		return escaped
	}
	return plain
}

// depth gives how deeply JSON nests, as far as it is valid.
func depth(text string) (deepest int) {
	tokens, now := json.NewDecoder(strings.NewReader(text)), 0
	tokens.UseNumber()
	for token, err := tokens.Token(); err == nil; token, err = tokens.Token() {
		switch token {
		case json.Delim('{'), json.Delim('['):
			now++
		case json.Delim('}'), json.Delim(']'):
			now--
		}
		deepest = max(deepest, now)
	}
	return deepest
}
