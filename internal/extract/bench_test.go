package extract

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// BenchmarkRead includes starting the child process.
func BenchmarkRead(b *testing.B) {
	const rows = 100_000
	book, table := excelize.NewFile(), new(bytes.Buffer)
	sheet, err := book.NewStreamWriter("Sheet1")
	must(b, err)
	for i := range rows {
		must(b, sheet.SetRow(fmt.Sprint("A", i+1), []any{i, "North", float64(i) / 4, "Tide tables", i % 7}))
		fmt.Fprintf(table, "%d,North,%g,Tide tables,%d\n", i, float64(i)/4, i%7)
	}
	must(b, sheet.Flush())
	workbook, err := book.WriteToBuffer()
	must(b, err)
	for _, file := range []struct {
		name string
		data []byte
	}{
		{"1-page.pdf", written(b, newPDF(1, 50)).Bytes()},
		{"500-pages.pdf", written(b, newPDF(500, 50)).Bytes()},
		{"10000-paragraphs.docx", docx(b, strings.Repeat(paragraph("", run(sentence)), 10_000), nil)},
		{"10000-paragraphs.html", []byte(strings.Repeat("<p>"+sentence+"</p>", 10_000))},
		{"100000-rows.xlsx", workbook.Bytes()},
		{"100000-rows.csv", table.Bytes()},
		{"1000-lines.txt", []byte(strings.Repeat(sentence+"\n", 1000))},
	} {
		b.Run(file.name, func(b *testing.B) {
			for b.Loop() {
				doc, err := Read(b.Context(), file.name, bytes.NewReader(file.data))
				must(b, err)
				b.SetBytes(int64(len(doc.Markdown)))
			}
		})
	}
}
