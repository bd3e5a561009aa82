package reading

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/words"
)

const (
	pageBytes    = 24 << 10
	passageBytes = 1200
	passages     = 8
	headings     = 80
	openingBytes = 1500
)

// page gives up to size bytes from offset, ending with a line if it can. One that
// starts inside a table starts with the table's header, or its columns would have no names.
func page(text string, offset, size int) TextPage {
	offset = min(max(offset, 0), len(text))
	for offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	p := TextPage{Text: stretch(text[offset:], size)}
	if end := offset + len(p.Text); end < len(text) {
		p.Next = end
	}
	p.Text = tableHeader(text, offset) + p.Text
	return p
}

func stretch(text string, size int) string {
	clipped := chat.Clip(text, size)
	if line := strings.LastIndexByte(clipped, '\n'); len(clipped) < len(text) && line > size/4 {
		return clipped[:line+1]
	}
	return clipped
}

// tableHeader gives the first two lines of the table whose body has a row at offset.
func tableHeader(text string, offset int) string {
	if offset == 0 || text[offset-1] != '\n' || !strings.HasPrefix(text[offset:], "|") {
		return ""
	}
	start := offset
	for start > 0 {
		line := strings.LastIndexByte(text[:start-1], '\n') + 1
		if text[line] != '|' {
			break
		}
		start = line
	}
	lines := strings.SplitAfterN(text[start:offset], "\n", 3)
	if len(lines) < 3 || len(lines[0]) > pageBytes/4 {
		return ""
	}
	return lines[0] + lines[1]
}

// outline says how large a text is and what is where, and gives its opening.
func outline(text string) string {
	var entries []string
	offset, lines, rows, fenced := 0, 0, 0, false
	endTable := func() {
		if rows > 2 {
			entries = append(entries, fmt.Sprintf("  a table of %d rows, besides its header", rows-2))
		}
		rows = 0
	}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "```") {
			fenced = !fenced
		}
		if strings.HasPrefix(line, "|") && !fenced {
			rows++
		} else if endTable(); !fenced && strings.HasPrefix(strings.TrimLeft(line, "#"), " ") && line[0] == '#' {
			entries = append(entries, fmt.Sprintf("offset %d: %s", offset, chat.TitleFrom(line)))
		}
		offset, lines = offset+len(line), lines+1
	}
	endTable()
	shown := []string{fmt.Sprintf("Its text has %d bytes in %d lines.", len(text), lines)}
	step := (len(entries) + headings - 1) / headings
	for i := 0; i < len(entries); i += step {
		shown = append(shown, entries[i])
	}
	if step > 1 {
		shown = append(shown, fmt.Sprintf("(one in %d of its headings)", step))
	}
	return strings.Join(shown, "\n") + "\nIt begins:\n" + stretch(text, openingBytes)
}

// search gives the passages that have most of a query's rarest words, with their offsets.
func search(text, query string) string {
	type passage struct {
		offset int
		score  float64
		counts []int
	}
	wanted := words.Of(query)
	wanted = wanted[:min(len(wanted), 20)]
	var found []passage
	total, having := 0, make([]int, len(wanted))
	for offset := 0; offset < len(text); total++ {
		piece := stretch(text[offset:], passageBytes)
		p, folded := passage{offset: offset, counts: make([]int, len(wanted))}, words.Fold(piece)
		for i, word := range wanted {
			p.counts[i] = strings.Count(folded, word)
			having[i] += min(p.counts[i], 1)
		}
		if offset += len(piece); slices.Max(append(p.counts, 0)) > 0 {
			found = append(found, p)
		}
	}
	for i, p := range found {
		for w, count := range p.counts {
			found[i].score += math.Log(1+float64(total)/float64(max(having[w], 1))) * float64(count) / (float64(count) + 0.5)
		}
	}
	slices.SortStableFunc(found, func(a, b passage) int { return cmp.Compare(b.score, a.score) })
	if len(found) == 0 {
		return "No results. Try fewer or other words."
	}
	out := []string{fmt.Sprintf("%d of %d passages have some of the words. The best:", len(found), total)}
	for _, p := range found[:min(len(found), passages)] {
		heading := text[strings.LastIndex(text[:p.offset], "\n#")+1:]
		if heading, _, _ = strings.Cut(heading, "\n"); !strings.HasPrefix(heading, "#") {
			heading = ""
		}
		out = append(out, fmt.Sprintf("<passage offset=\"%d\" under=%q>\n%s\n</passage>", p.offset, chat.TitleFrom(heading), page(text, p.offset, passageBytes).Text))
	}
	return strings.Join(out, "\n")
}
