package skill

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

const good = "---\nname: pdf-forms\nlicense: MIT\ndescription: Fills forms. Use when: it's a PDF\nmetadata: {version: \"1\"}\n---\n\nOlá.\n\n---\nMore.\n"

func TestASkillReadsTheSameAsAnyEditorSavesIt(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(good)
	for _, text := range []string{good, "\uFEFF" + good, "\n" + good, strings.ReplaceAll(good, "\n", "\r\n"), utf16} {
		d, err := parse([]byte(text))
		if got := fmt.Sprint(d.Name, "|", d.Description, "|", d.body, err); got != "pdf-forms|Fills forms. Use when: it's a PDF|Olá.\n\n---\nMore.<nil>" {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestAnInvalidSkillNamesTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"# Just Markdown": "line 1: it must start with",
		strings.Replace(good, "pdf-forms", "PDF forms", 1): "line 2: name must be",
		strings.Replace(good, "pdf-forms", "pdf--x", 1):    "line 2: name must be",
		"---\nname: a\n\ndescription: ''\n---\nBody":       "line 4: description must",
		"---\nname: a\ndescription: [b\n---\nBody":         "line 3: ",
		"---\nname: a\ndescription: b\n---\n":              "line 5: the instructions are missing",
		"---\nname: a\ndescription: caf\xe9\n---\nBody":    "must be saved as UTF-8",
	} {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestWhatParsesParsesAgainTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		at := rapid.IntRange(0, len(good)).Draw(t, "at")
		first, err := parse([]byte(good[:at] + rapid.StringOf(rapid.RuneFrom([]rune("-:\n\r '\"#&*a{|"))).Draw(t, "noise") + good[at:]))
		if err != nil {
			return
		}
		if again, err := parse([]byte(first.text)); err != nil || again.Name != first.Name {
			t.Fatalf("got %+v and %v, from %+v", again, err, first)
		}
	})
}

func TestAZIPIsRefusedWithItsCause(t *testing.T) {
	pack := func(pairs ...string) []byte {
		var out bytes.Buffer
		archive := zip.NewWriter(&out)
		for i := 0; i < len(pairs); i += 2 {
			w, _ := archive.Create(pairs[i])
			_, _ = w.Write([]byte(pairs[i+1]))
		}
		_ = archive.Close()
		return out.Bytes()
	}
	for want, upload := range map[string][]byte{
		"There is no SKILL.md":      pack("README.md", good),
		"a/SKILL.md and b/skill.md": pack("a/SKILL.md", good, "b/skill.md", good),
		"and zeros goes past that":  pack("SKILL.md", good, "zeros", strings.Repeat("0", MaxSize)),
		"is damaged or cut short":   pack("SKILL.md", good)[:40],
	} {
		if _, err := unpack(upload); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
