package extract

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// This file reads DrawingML, which Office's formats share.

// graphic adds the table, chart or diagram that a graphicData element holds.
func (a *archive) graphic(out *blocks, data *etree.Element, links relations) {
	if table := child(data, "tbl"); table != nil {
		var rows [][]string
		for _, tr := range all(table, "tr") {
			var row []string
			for _, tc := range all(tr, "tc") {
				row = append(row, drawnText(tc))
			}
			rows = append(rows, row)
		}
		out.table(rows)
	}
	if part := links.target(attr(child(data, "chart"), "id")); a.has(part) {
		chart(out, a.xml(part))
	}
	if part := links.target(attr(child(data, "relIds"), "dm")); a.has(part) {
		for _, p := range all(a.xml(part), "p") {
			out.item(0, bullet, drawnLine(p))
		}
	}
}

// chart adds a chart's title, and its figures as a table with a column for each series.
func chart(out *blocks, root *etree.Element) {
	out.add("Chart: " + cmp.Or(oneLine(drawnText(child(root, "chart", "title"))), "untitled"))
	series := all(root, "ser")
	rows := map[int][]string{-1: make([]string, len(series)+1)}
	fill := func(column int, points *etree.Element) {
		for _, point := range all(points, "pt") {
			row := max(number(attr(point, "idx")), 0)
			if rows[row] == nil {
				rows[row] = make([]string, len(series)+1)
			}
			rows[row][column] = cmp.Or(rows[row][column], textAt(point, "v"))
		}
	}
	for i, s := range series {
		rows[-1][i+1] = cmp.Or(textAt(child(s, "tx"), "v"), "Value")
		fill(0, cmp.Or(child(s, "cat"), child(s, "xVal")))
		fill(i+1, cmp.Or(child(s, "val"), child(s, "yVal")))
	}
	var table [][]string
	for _, row := range slices.Sorted(maps.Keys(rows)) {
		table = append(table, rows[row])
	}
	out.table(table)
}

// drawnText gives the paragraphs under e, one on each line.
func drawnText(e *etree.Element) string {
	var lines []string
	for _, p := range all(e, "p") {
		lines = append(lines, drawnLine(p))
	}
	return strings.Join(lines, "\n")
}

func drawnLine(p *etree.Element) string {
	var text strings.Builder
	for run := range p.ChildElementsSeq() {
		if run.Tag == "br" {
			text.WriteByte('\n')
		}
		text.WriteString(raised(textAt(run, "t"), number(attr(child(run, "rPr"), "baseline")) > 0))
	}
	return text.String()
}
