package extract

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A program that writes formulas often leaves their values to the next one that opens the file.
var formulaWithoutValue = regexp.MustCompile(`</f>\s*(<v\s*/>|<v></v>)?\s*</c>`)

func readXLSX(a *archive) Document {
	part, _ := a.main("workbook")
	// The short date follows the viewer's locale, so it is given in the one form that is clear in all.
	book, err := excelize.OpenReader(bytes.NewReader(a.data), excelize.Options{
		UnzipSizeLimit: maxExpandedBytes, UnzipXMLSizeLimit: maxExpandedBytes, ShortDatePattern: "yyyy-mm-dd",
	})
	if a.fail(err); a.err != nil {
		return Document{}
	}
	defer book.Close()
	uncalculated := false
	for _, sheet := range a.relations(part).of("worksheet") {
		data := a.bytes(sheet)
		uncalculated = uncalculated || formulaWithoutValue.Match(data)
		a.fail(whole(data))
	}
	var out blocks
	for _, name := range book.GetSheetList() {
		out.add("## Sheet: " + oneLine(name))
		if visible, _ := book.GetSheetVisible(name); !visible {
			out.add("(This sheet is hidden.)")
		}
		rows, err := book.GetRows(name)
		a.fail(err)
		if uncalculated {
			calculate(book, name, rows)
		}
		out.sheet(rows)
		comments, err := book.GetComments(name)
		a.fail(err)
		for _, c := range comments {
			for _, run := range c.Paragraph {
				c.Text += run.Text
			}
			out.comment(describeCell(c.Cell, rows), c.Author, strings.TrimPrefix(c.Text, c.Author+":"))
		}
	}
	return Document{Title: a.title(), Markdown: out.String()}
}

// whole refuses a sheet that was cut short, of which excelize would give the first rows without an error.
func whole(sheet []byte) error {
	if !bytes.HasSuffix(bytes.TrimSpace(sheet), []byte("worksheet>")) {
		return damaged("xlsx")
	}
	return nil
}

// calculate fills in the cells that have a formula and no value. One that cannot be worked out shows its formula.
func calculate(book *excelize.File, sheet string, rows [][]string) {
	for y, row := range rows {
		for x := range row {
			if row[x] != "" {
				continue
			}
			cell, _ := excelize.CoordinatesToCellName(x+1, y+1) // both came from the sheet
			if formula, _ := book.GetCellFormula(sheet, cell); formula != "" {
				var err error
				if row[x], err = book.CalcCellValue(sheet, cell); err != nil {
					row[x] = cmp.Or(row[x], "="+formula)
				}
			}
		}
	}
}

// describeCell adds a cell's value to its name, since the table has no row numbers.
func describeCell(cell string, rows [][]string) string {
	if x, y, err := excelize.CellNameToCoordinates(cell); err == nil && y <= len(rows) && x <= len(rows[y-1]) && !blank(rows[y-1][x-1]) {
		return cell + " (" + oneLine(rows[y-1][x-1]) + ")"
	}
	return cell
}
