package knowledge

import (
	"regexp"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/chat"
)

const (
	passageBytes = 1400 // about 350 tokens, which the smallest embedding models take
	labelBytes   = 200  // of a title or a section
	openingBytes = 600
)

// piece is a passage before it is stored.
type piece struct {
	section string // the headings above it
	opening string // of the table or code block that it starts inside
	text    string
}

var (
	headingLine = regexp.MustCompile(`^(#{1,6})[ \t]+(.*\S)`)
	fenceLine   = regexp.MustCompile("^ {0,3}(```+|~~~+)")
	tableRule   = regexp.MustCompile(`^\|[ :|]*-[ :|-]*\s*$`)
)

// split cuts Markdown at its headings, and long sections at the best break
// that fits. The pieces, joined, are the text.
func split(text string) (pieces []piece) {
	var at outline
	for text != "" {
		p, end, body := piece{opening: at.opening()}, 0, false
		for line := range strings.Lines(text[:fit(text)]) {
			heading := at.isHeading(line)
			if heading && body {
				break
			}
			at.read(line)
			end, body = end+len(line), body || !heading && strings.TrimSpace(line) != ""
		}
		p.section, p.text, text = at.section(), text[:end], text[end:]
		pieces = append(pieces, p)
	}
	return pieces
}

// fit gives how much of text goes into one passage.
func fit(text string) int {
	if len(text) <= passageBytes {
		return len(text)
	}
	start := chat.Clip(text, passageBytes)
	for _, gap := range []string{"\n\n", "\n", ". ", "。", " "} {
		if i := strings.LastIndex(start, gap); i > passageBytes/3 {
			return i + len(gap)
		}
	}
	return max(len(start), 1)
}

// outline follows where in a document its reader is.
type outline struct {
	headings [6]string
	fence    string // the marks that opened a code block
	header   string // of a table
	previous string
}

func (o *outline) midLine() bool { return o.previous != "" && !strings.HasSuffix(o.previous, "\n") }

func (o *outline) isHeading(line string) bool {
	return o.fence == "" && !o.midLine() && headingLine.MatchString(line)
}

func (o *outline) read(line string) {
	marks := strings.TrimSpace(fenceLine.FindString(line))
	switch {
	case o.midLine():
	case o.fence != "":
		if strings.HasPrefix(marks, o.fence) && marks == strings.TrimSpace(line) {
			o.fence = ""
		}
	case marks != "":
		o.fence, o.header = marks, ""
	case o.isHeading(line):
		match := headingLine.FindStringSubmatch(line)
		clear(o.headings[len(match[1]):])
		o.headings[len(match[1])-1], o.header = plainHeading(match[2]), ""
	case !strings.HasPrefix(line, "|"):
		o.header = ""
	case o.header == "" && tableRule.MatchString(line):
		o.header = o.previous + line
	}
	o.previous = line
}

func (o *outline) section() string {
	headings := slices.DeleteFunc(slices.Clone(o.headings[:]), func(h string) bool { return h == "" })
	return chat.Clip(strings.Join(headings, " › "), labelBytes)
}

func (o *outline) opening() string {
	opening := o.header
	if o.fence != "" {
		opening = o.fence + "\n"
	}
	if len(opening) > openingBytes {
		return ""
	}
	return opening
}
