package extract

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/chat"
)

const sampleBytes = 64 << 10

var (
	// Excel reads the separator from such a first line.
	separatorLine = regexp.MustCompile(`\A"?sep=([,;\t|])"?\n`)
	// One name above numbers such as 1,50 is one column.
	decimalColumn = regexp.MustCompile(`\A[^,;\t|\n]+(\n+-?[\d.]+(,\d+)?)+\n*\z`)
	figure        = regexp.MustCompile(`^\PL*\d\PL*$`)
)

func readCSV(s source) (Document, error) {
	text, err := decode(s.data)
	if err != nil {
		return Document{}, err
	}
	separator := guessSeparator(chat.Clip(text, sampleBytes))
	stated := separatorLine.FindStringSubmatch(text)
	if stated != nil {
		separator, text = rune(stated[1][0]), text[len(stated[0]):]
	}
	rows, err := records(text, separator)
	var out blocks
	if broken, ok := errors.AsType[*csv.ParseError](err); ok {
		out.addf("(A quotation mark in line %d is not closed properly, so the file is given as it is written, not as a table.)", broken.StartLine)
		out.add(fenced(s.extension, text))
	} else if column, ok := oneColumn(text, rows); ok && separator == ',' && stated == nil {
		out.add("(The header has no comma, so the commas below it are read as part of the values. If it is a title, put an empty line after it.)")
		out.table(column)
	} else {
		out.sheet(rows)
	}
	return Document{Markdown: out.String()}, nil
}

// oneColumn gives the lines whole if they read as "Name" right above "Smith, John".
// That could also be a title above a typed table, but whole lines lose nothing.
func oneColumn(text string, rows [][]string) ([][]string, bool) {
	first := slices.IndexFunc(rows, func(row []string) bool { return len(row) > 1 })
	if first < 1 || strings.Count(text, ",") != strings.Count(text, ", ") {
		return nil, false
	}
	above, _, _ := strings.Cut(text, ",")
	if lines := strings.Split(above, "\n"); len(lines) > 1 && blank(lines[len(lines)-2]) {
		return nil, false // an empty line sets a title apart
	}
	hasFigure := func(row []string) bool { return len(row) > 1 && slices.ContainsFunc(row, figure.MatchString) }
	if !hasFigure(rows[first]) && slices.ContainsFunc(rows[first:], hasFigure) {
		return nil, false // words above numbers are a header
	}
	column, err := records(text, '\x1f') // a separator that text does not hold
	return column, err == nil
}

// records gives the rows, or those before an error. It takes a quotation mark
// inside a field, as in 5" pipe, but not one that would swallow the rows after it.
func records(text string, separator rune) (rows [][]string, _ error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for {
		start := reader.InputOffset()
		row, err := reader.Read()
		if errors.Is(err, csv.ErrBareQuote) {
			lenient := csv.NewReader(strings.NewReader(text[start:reader.InputOffset()]))
			lenient.Comma, lenient.LazyQuotes, lenient.TrimLeadingSpace = separator, true, reader.TrimLeadingSpace
			row, err = lenient.Read()
		}
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		rows = append(rows, row)
	}
}

// guessSeparator takes the one that splits the greatest share of rows evenly.
// The comma loses a tie, since it is the one that values most often hold.
func guessSeparator(sample string) rune {
	if decimalColumn.MatchString(sample) {
		return ';'
	}
	best, most := ',', 0.0
	for _, separator := range "\t;|," {
		rows, err := records(sample, separator)
		if err != nil { // the sample may end inside a field, so the rows before it still count
			rows = append(rows, nil)
		}
		widths := map[int]int{}
		for _, row := range rows {
			widths[len(row)]++
			if share := float64(widths[len(row)]) / float64(len(rows)); len(row) > 1 && share > most {
				best, most = separator, share
			}
		}
	}
	return best
}
