package extract

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

const maxHeadingBytes = 120

// pdfium marks a word that was hyphenated at the end of a line. Some fonts put a bullet in the private area.
var pdfCharacters = strings.NewReplacer("\x02", "", "\ufffe", "", "\r", "", "ﬁ", "fi", "ﬂ", "fl", "ﬀ", "ff", "ﬃ", "ffi", "ﬄ", "ffl", "\uf0b7", "•")

// pdfLine is a line of text, and the size of its letters in tenths of a point.
type pdfLine struct {
	text string
	size int
}

func (p pdfPage) lines() (lines []pdfLine, _ error) {
	loaded, err := p.lib.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: p.page})
	if err != nil {
		return nil, err
	}
	page := loaded.TextPage
	defer func() { _, _ = p.lib.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: page}) }()
	count, err := p.lib.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: page})
	if err != nil || count.Count <= 0 {
		return nil, err
	}
	text, err := p.lib.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: page, Count: count.Count})
	if err != nil {
		return nil, err
	}
	start := 0
	for line := range strings.Lines(text.Text) {
		if plain := strings.TrimSpace(pdfCharacters.Replace(line)); plain != "" {
			// The smaller of its two ends, so that a large initial makes no heading.
			last := start + units(strings.TrimRightFunc(line, unicode.IsSpace)) - 1
			lines = append(lines, pdfLine{plain, min(p.fontSize(page, start), p.fontSize(page, last))})
		}
		start += units(line)
	}
	return lines, nil
}

// units counts text as pdfium does.
func units(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// fontSize gives 0 for a letter that is not upright, such as in a stamp along the margin.
func (p pdfPage) fontSize(page references.FPDF_TEXTPAGE, textIndex int) int {
	at, err := p.lib.FPDFText_GetCharIndexFromTextIndex(&requests.FPDFText_GetCharIndexFromTextIndex{TextPage: page, NTextIndex: textIndex})
	if err != nil {
		return 0
	}
	font, err := p.lib.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: page, Index: at.CharIndex})
	if err != nil {
		return 0
	}
	scale, err := p.lib.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: page, Index: at.CharIndex})
	if err != nil {
		return 0
	}
	return int(math.Round(10 * math.Abs(font.FontSize*float64(scale.Matrix.D))))
}

// fontSizes counts the bytes of text in each size. The commonest so far is taken for the body's.
type fontSizes map[int]int

// markdown gives a page's lines. A PDF has no headings as such, so they are told by their size.
func (sizes fontSizes) markdown(lines []pdfLine) string {
	for _, line := range lines {
		sizes[line.size] += len(line.text)
	}
	body := 0
	for size, count := range sizes {
		if count > sizes[body] || count == sizes[body] && size > body {
			body = size
		}
	}
	var out blocks
	var paragraph []string
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if body == 0 || line.size*100 < body*115 || len(line.text) > maxHeadingBytes || !strings.ContainsFunc(line.text, unicode.IsLetter) {
			if item, ok := strings.CutPrefix(line.text, "•"); ok {
				line.text = bullet + " " + strings.TrimSpace(item)
			}
			paragraph = append(paragraph, line.text)
			continue
		}
		for ; i+1 < len(lines) && lines[i+1].size == line.size && len(line.text)+len(lines[i+1].text) < maxHeadingBytes; i++ {
			line.text += " " + lines[i+1].text
		}
		out.add(strings.Join(paragraph, "\n"))
		out.heading(3, line.text)
		paragraph = nil
	}
	out.add(strings.Join(paragraph, "\n"))
	return out.String()
}
