package extract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// word reads the parts of one DOCX file.
type word struct {
	*archive
	*wordStyles
	links relations // of the part being read
}

// notes are the kinds of remark that the text refers to, and the prefixes of their labels.
var notes = [][2]string{{"footnote", ""}, {"endnote", "end"}, {"comment", "comment"}}

func readDOCX(a *archive) Document {
	part, root := a.main("document")
	links := a.relations(part)
	w := word{a, newWordStyles(a.related(links, "styles"), a.related(links, "numbering")), links}
	var out blocks
	w.content(&out, root)
	for _, note := range notes {
		for _, part := range links.of(note[0] + "s") {
			w.links = a.relations(part)
			for _, e := range a.xml(part).SelectElements(note[0]) {
				if text := oneLine(w.flat(e)); text != "" && attr(e, "author") != "" {
					out.addf("[^%s%s]: Comment by %s: %s", note[1], attr(e, "id"), attr(e, "author"), text)
				} else if text != "" {
					out.addf("[^%s%s]: %s", note[1], attr(e, "id"), text)
				}
			}
		}
	}
	var margins []string
	for _, part := range append(links.of("header"), links.of("footer")...) {
		w.links = a.relations(part)
		if text := oneLine(w.flat(a.xml(part))); text != "" && !slices.Contains(margins, text) {
			margins = append(margins, text)
			out.add("Page header or footer: " + text)
		}
	}
	return Document{Title: a.title(), Markdown: out.String()}
}

// content adds the paragraphs and tables under e.
func (w word) content(out *blocks, e *etree.Element) {
	for c := range e.ChildElementsSeq() {
		switch c.Tag {
		case "p":
			w.paragraph(out, c)
		case "tbl":
			w.table(out, c)
		case "Fallback": // it repeats its sibling for older programs
		default:
			w.content(out, c)
		}
	}
}

func (w word) flat(e *etree.Element) string {
	var out blocks
	w.content(&out, e)
	return out.String()
}

func (w word) paragraph(out *blocks, p *etree.Element) {
	var floating blocks
	text, properties := w.inline(p, &floating), child(p, "pPr")
	marker, depth := w.marker(properties)
	switch level := w.headingLevel(properties); {
	case level > 0 && !blank(text):
		out.heading(level, strings.TrimPrefix(marker, bullet)+" "+text)
	case marker != "":
		out.item(depth, marker, text)
	default:
		out.add(text)
	}
	out.add(floating.String())
}

// inline gives the text under e, and adds its text boxes and charts to floating.
func (w word) inline(e *etree.Element, floating *blocks) string {
	var text strings.Builder
	for c := range e.ChildElementsSeq() {
		switch c.Tag {
		case "pPr", "rPr", "del", "moveFrom", "Fallback":
		case "t":
			text.WriteString(c.Text())
		case "tab":
			text.WriteByte('\t')
		case "br", "cr":
			text.WriteByte('\n')
		case "noBreakHyphen":
			text.WriteByte('-')
		case "docPr":
			text.WriteString(picture(attr(c, "descr")))
		case "txbxContent":
			w.content(floating, c)
		case "graphicData":
			w.graphic(floating, c, w.links)
			text.WriteString(w.inline(c, floating))
		case "hyperlink":
			text.WriteString(linked(w.inline(c, floating), w.links.target(attr(c, "id"))))
		case "footnoteReference", "endnoteReference", "commentReference":
			i := slices.IndexFunc(notes, func(note [2]string) bool { return note[0]+"Reference" == c.Tag })
			text.WriteString("[^" + notes[i][1] + attr(c, "id") + "]")
		case "r":
			text.WriteString(raised(w.inline(c, floating), val(c, "rPr", "vertAlign") == "superscript"))
		default:
			text.WriteString(w.inline(c, floating))
		}
	}
	return text.String()
}

func (w word) table(out *blocks, table *etree.Element) {
	var rows [][]string
	for _, tr := range all(table, "tr") {
		row := make([]string, columns(val(tr, "trPr", "gridBefore")))
		for _, tc := range all(tr, "tc") {
			row = append(row, w.flat(tc))
			row = append(row, make([]string, max(columns(val(tc, "tcPr", "gridSpan"))-1, 0))...)
		}
		rows = append(rows, row)
	}
	out.table(rows)
}

// columns reads a count of columns, of which Word allows 63.
func columns(count string) int { return min(max(number(count), 0), 63) }

func linked(text, address string) string {
	if blank(text) || !strings.Contains(address, ":") || text == address {
		return text
	}
	return "[" + text + "](" + address + ")"
}

// raised keeps ten to the third from reading as 103.
func raised(text string, superscript bool) string {
	if superscript && number(cmp.Or(strings.TrimLeft(text, "-−"), "0")) > 0 {
		return "^" + text
	}
	return text
}
