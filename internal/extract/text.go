package extract

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/parley-chat/parley/internal/fault"
)

var (
	newlines   = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	errNotText = fault.Invalid("", "This file is not text, or its encoding cannot be told. Save it as UTF-8.")
	// likelier settles the detector's ties, which it leaves to chance. The last is the likeliest.
	likelier = []string{"GB18030", "Shift_JIS", "ISO-8859-1", "windows-1252"}
)

// withoutBOM decodes what has a byte order mark, and leaves the rest as it is.
func withoutBOM(data []byte) []byte {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	return data
}

func binary(data []byte) bool { return bytes.IndexByte(withoutBOM(data), 0) >= 0 }

// decode turns bytes into text with LF line ends. The detector's first choice
// alone would garble UTF-8 that has few accents, and short Japanese files.
func decode(data []byte) (string, error) {
	if data = bytes.TrimRight(withoutBOM(data), "\x00\x1a"); bytes.IndexByte(data, 0) >= 0 {
		return "", errNotText
	}
	if utf8.Valid(data) {
		return newlines.Replace(string(data)), nil
	}
	guesses, _ := chardet.NewTextDetector().DetectAll(data) // it fails by having none
	slices.SortFunc(guesses, func(a, b chardet.Result) int {
		return cmp.Or(b.Confidence-a.Confidence, slices.Index(likelier, b.Charset)-slices.Index(likelier, a.Charset), cmp.Compare(a.Charset, b.Charset))
	})
	for _, guess := range guesses {
		if encoding, err := htmlindex.Get(guess.Charset); err == nil {
			if text, err := encoding.NewDecoder().String(string(data)); err == nil && !strings.ContainsFunc(text, undecoded) {
				return newlines.Replace(text), nil
			}
		}
	}
	return "", errNotText
}

func undecoded(r rune) bool { return r == utf8.RuneError || r >= 0x80 && r <= 0x9f }

func readProse(s source) (Document, error) {
	text, err := decode(s.data)
	return Document{Markdown: text}, err
}

func readCode(s source) (Document, error) {
	text, err := decode(s.data)
	// JSON on one line could not be split into passages or read in pages.
	var indented bytes.Buffer
	if s.extension == "json" && !strings.Contains(strings.TrimSpace(text), "\n") && json.Indent(&indented, []byte(text), "", "  ") == nil {
		text = indented.String()
	}
	return Document{Markdown: fenced(s.extension, text)}, err
}
