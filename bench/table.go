package main

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
)

// row names a line of the table.
type row string

const (
	startTime     row = "start, ms"
	idleMemory    row = "idle memory, MiB"
	firstAlone    row = "1 stream: first token p50, ms"
	cpu200        row = "200 streams: CPU a turn, ms"
	first200      row = "200 streams: first token p50, ms"
	delay200      row = "200 streams: text delay p50, ms"
	slowDelay200  row = "200 streams: text delay p99, ms"
	failed200     row = "200 streams: failed turns"
	cpu500        row = "500 streams: CPU a turn, ms"
	first500      row = "500 streams: first token p50, ms"
	slowFirst500  row = "500 streams: first token p99, ms"
	memory500     row = "500 streams: peak memory, MiB"
	failed500     row = "500 streams: failed turns"
	turnRate      row = "unpaced: turns a second"
	failedUnpaced row = "unpaced: failed turns"

	openShort   row = "open a chat of 100 messages p50, ms"
	openLong    row = "open a chat of 20,000 messages p50, ms"
	listFew     row = "list 100 chats p50, ms"
	listMany    row = "list 10,000 chats p50, ms"
	firstMiddle row = "chat of 2,000 messages: first token p50, ms"
	firstLong   row = "chat of 20,000 messages: first token p50, ms"

	recallFirst   row = "manual: answered by the first passage, %"
	recallFive    row = "manual: answered in the top five, %"
	pdfTime       row = "500-page PDF: read and indexed, s"
	slowFirstBusy row = "500-page PDF: first token meanwhile p95, ms"
	firstQuiet    row = "500-page PDF: first token before p50, ms"
	firstBusy     row = "500-page PDF: first token meanwhile p50, ms"
	indexFew      row = "10,000 passages: indexed a second"
	searchFew     row = "10,000 passages: keywords p50, ms"
	slowFew       row = "10,000 passages: keywords p95, ms"
	hybridFew     row = "10,000 passages: hybrid p50, ms"
	indexMany     row = "100,000 passages: indexed a second"
	searchMany    row = "100,000 passages: keywords p50, ms"
	slowMany      row = "100,000 passages: keywords p95, ms"
	hybridMany    row = "100,000 passages: hybrid p50, ms"
)

var rows = []row{
	startTime, idleMemory, firstAlone, cpu200, first200, delay200, slowDelay200, failed200,
	cpu500, first500, slowFirst500, memory500, failed500, turnRate, failedUnpaced,
	openShort, openLong, listFew, listMany, firstMiddle, firstLong,
	recallFirst, recallFive, pdfTime, firstQuiet, firstBusy, slowFirstBusy,
	indexFew, searchFew, slowFew, hybridFew, indexMany, searchMany, slowMany, hybridMany,
}

// figures are one target's column.
type figures map[row]float64

// goal is the most that a figure may be: as it is, or in multiples of another.
type goal struct {
	limit    float64
	relative bool
	to       row // of the same target. Left out, it is the relay's in the same row.
}

var goals = map[row]goal{
	firstAlone: {8, true, ""}, cpu200: {2.5, true, ""}, delay200: {limit: 60}, failed500: {limit: 0},
	openLong: {2, true, openShort}, listMany: {2, true, listFew}, firstLong: {1.5, true, firstMiddle},
	firstBusy: {2, true, firstQuiet}, searchFew: {limit: 50}, searchMany: {limit: 50},
}

func (g goal) String() string {
	if g.to != "" {
		return fmt.Sprintf("at most %gx the row above", g.limit)
	}
	if g.relative {
		return fmt.Sprintf("at most %gx", g.limit)
	}
	return fmt.Sprintf("at most %g", g.limit)
}

func printTable(out io.Writer, targets []target, results map[string]figures) error {
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(w, "\n%d cores, load %.1f", runtime.NumCPU(), loadAverage())
	for _, t := range targets {
		fmt.Fprint(w, "\t", t.name)
	}
	fmt.Fprintln(w, "\tgoal")
	for _, r := range rows {
		if slices.ContainsFunc(targets, func(t target) bool { _, measured := results[t.name][r]; return measured }) {
			fmt.Fprintln(w, strings.Join(line(r, targets, results), "\t"))
		}
	}
	return w.Flush()
}

func line(r row, targets []target, results map[string]figures) []string {
	cells := []string{string(r)}
	g, hasGoal := goals[r]
	var verdicts []string
	for _, t := range targets {
		figure, measured := results[t.name][r]
		if !measured {
			cells = append(cells, "-")
			continue
		}
		base := results[baseline][r]
		if g.to != "" {
			base = results[t.name][g.to]
		}
		cell, judged := format(figure), figure
		if t.name != baseline && base > 0 {
			cell += fmt.Sprintf(" (%.2fx)", figure/base)
		}
		cells = append(cells, cell)
		if g.relative {
			judged /= base
		}
		switch {
		case t.name == baseline || g.relative && base == 0:
		case judged <= g.limit:
			verdicts = append(verdicts, t.name+" met")
		default:
			verdicts = append(verdicts, t.name+" MISSED")
		}
	}
	if !hasGoal {
		return append(cells, "")
	}
	return append(cells, strings.Join(append([]string{g.String()}, verdicts...), "; "))
}

func format(figure float64) string {
	if figure == 0 || figure >= 100 {
		return fmt.Sprintf("%.0f", figure)
	}
	return fmt.Sprintf("%.3g", figure)
}
