package extract

import (
	"bytes"
	"cmp"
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
	newlines   = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "")
	errNotText = fault.Invalid("", "This file is not text, or its encoding cannot be told. Save it as UTF-8.")
	// likelier settles the detector's ties, which it leaves to chance. The last is the likeliest.
	likelier = []string{"GB18030", "Shift_JIS", "ISO-8859-1", "windows-1252"}
)

// withoutBOM decodes what has a byte order mark, and leaves the rest as it is.
func withoutBOM(data []byte) []byte {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	return data
}

// binary reports a control character that text does not have.
func binary(data []byte) bool {
	return slices.ContainsFunc(withoutBOM(data), func(b byte) bool { return b < '\a' })
}

// decode turns bytes into text with LF line ends. The detector's first choice
// alone would garble UTF-8 that has few accents, and short Japanese files.
func decode(data []byte) (string, error) {
	data = withoutBOM(data)
	// Exports may pad with NULs, but in UTF-16 without its mark they are every other byte.
	if nuls := bytes.Count(data, []byte{0}); utf8.Valid(data) && nuls <= len(data)/3 {
		return newlines.Replace(string(data)), nil
	} else if nuls > 0 {
		return "", errNotText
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
	return Document{Markdown: fenced(s.extension, text)}, err
}
