package extract

import (
	"fmt"
	"slices"
	"strings"
)

// blocks builds Markdown out of paragraphs, headings, lists and tables.
type blocks struct {
	strings.Builder
	inList bool
}

func (b *blocks) add(text string) { b.write(strings.TrimSpace(text), false) }

func (b *blocks) addf(format string, args ...any) { b.add(fmt.Sprintf(format, args...)) }

func (b *blocks) heading(level int, text string) {
	if text = oneLine(text); text != "" {
		b.add(strings.Repeat("#", min(max(level, 1), 6)) + " " + text)
	}
}

// item adds to a list. Its depth counts from 0.
func (b *blocks) item(depth int, marker, text string) {
	if text = oneLine(text); text != "" {
		b.write(strings.Repeat("    ", min(max(depth, 0), 8))+marker+" "+text, true)
	}
}

// comment adds someone's remark on a part of the document. The part and the author may be unknown.
func (b *blocks) comment(on, author, text string) {
	if on != "" {
		on = " on " + on
	}
	if author != "" {
		author = " by " + author
	}
	if text = oneLine(text); text != "" {
		b.addf("> Comment%s%s: %s", author, on, text)
	}
}

func (b *blocks) write(text string, isItem bool) {
	if text == "" {
		return
	}
	if b.Len() > 0 && (!isItem || !b.inList) {
		b.WriteByte('\n')
	}
	b.WriteString(text)
	b.WriteByte('\n')
	b.inList = isItem
}

var cellEscapes = strings.NewReplacer("|", `\|`, "\r\n", "<br>", "\n\n", "<br>", "\n", "<br>")

// table adds rows of any lengths, without the rows and columns that are empty. The first row is the header.
func (b *blocks) table(rows [][]string) {
	var used []bool
	for _, row := range rows {
		for i, cell := range row {
			if !blank(cell) {
				used = append(used, make([]bool, max(i+1-len(used), 0))...)
				used[i] = true
			}
		}
	}
	var columns []int
	for i := range used {
		if used[i] {
			columns = append(columns, i)
		}
	}
	var out strings.Builder
	for _, row := range rows {
		if filled(row) == 0 {
			continue
		}
		header := out.Len() == 0
		for _, i := range columns {
			out.WriteString("| ")
			if i < len(row) {
				out.WriteString(cellEscapes.Replace(strings.TrimSpace(row[i])))
			}
			out.WriteByte(' ')
		}
		out.WriteString("|\n")
		if header {
			out.WriteString(strings.Repeat("| --- ", len(columns)) + "|\n")
		}
	}
	b.add(out.String())
}

const maxTitleRows = 10

// sheet is table for rows that may have a title and notes above their header.
func (b *blocks) sheet(rows [][]string) {
	header := slices.IndexFunc(rows, func(row []string) bool { return filled(row) > 1 })
	// A lone cell that is further right than the table's edge heads its column.
	for ; header > 0 && header <= maxTitleRows && firstFilled(rows[0]) <= firstFilled(rows[header]); header-- {
		b.add(strings.Join(rows[0], ""))
		rows = rows[1:]
	}
	b.table(rows)
}

func firstFilled(row []string) int {
	return slices.IndexFunc(row, func(cell string) bool { return !blank(cell) })
}

func filled(row []string) (n int) {
	for _, cell := range row {
		if !blank(cell) {
			n++
		}
	}
	return n
}

func fenced(language, text string) string {
	if blank(text) {
		return ""
	}
	longest, run := 2, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + strings.Trim(text, "\n") + "\n" + fence
}

// picture stands for a picture that has a description.
func picture(description string) string {
	if blank(description) {
		return ""
	}
	return "[Picture: " + oneLine(description) + "]"
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
