package extract

import (
	"encoding/csv"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func encoded(t *testing.T, e encoding.Encoding, text string) []byte {
	data, err := e.NewEncoder().Bytes([]byte(text))
	must(t, err)
	return data
}

func TestF2OneTableReadsTheSameHoweverItWasSaved(t *testing.T) {
	const want = "| Name | City | Price |\n| --- | --- | --- |\n| Zoë | Köln | 12,50 € |\n| Renée | São Paulo | 3,00 € |"
	const windows = "Name;City;Price\r\nZoë;Köln;12,50 €\r\nRenée;São Paulo;3,00 €\r\n"
	for _, table := range []string{windows, "Name,City,Price\nZoë,Köln,\"12,50 €\"\nRenée,São Paulo,\"3,00 €\"", strings.ReplaceAll(windows, ";", "\t")} {
		for _, e := range []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), charmap.Windows1252} {
			same(t, text(t, "a.csv", encoded(t, e, table)), want)
		}
	}
}

func TestTextInOtherEncodings(t *testing.T) {
	for want, e := range map[string]encoding.Encoding{
		strings.Repeat("the cat and the dog ", 500) + "café": unicode.UTF8,
		"It’s a “test” – of quotes.":                         charmap.Windows1252,
		"Иван Петров живёт в Москве, а Мария в Казани.":      charmap.Windows1251,
		"これは日本語の文章です。文字コードを確かめます。":                           japanese.ShiftJIS,
	} {
		same(t, text(t, "a.txt", encoded(t, e, want)), want)
	}
}

func TestUntidyTables(t *testing.T) {
	const table = "| a | b |\n| --- | --- |\n"
	for given, want := range map[string]string{
		"Sales report,\n\na,b\n1,2\n": "Sales report\n\n" + table + "| 1 | 2 |",
		"sep=|\na|b\n1,5|2,5\n":       table + "| 1,5 | 2,5 |",
		"a,b,,\r,,,\r1,2,,\r":         table + "| 1 | 2 |",
		"a,b\n5\" pipe,2\n":           table + "| 5\" pipe | 2 |",
		"a,b\n\"x|y\nz\",007\x00\n":   table + `| x\|y<br>z | 007 |`,
		"a,b\n1\n1,2,3\n":             "| a | b |  |\n| --- | --- | --- |\n| 1 |  |  |\n| 1 | 2 | 3 |",
		",price\nx,1\n":               "|  | price |\n| --- | --- |\n| x | 1 |",
		"price\n1,50\n2,25\n":         "| price |\n| --- |\n| 1,50 |\n| 2,25 |",
		"a,b\n\"open,1\n2,3\n":        "(A quotation mark in line 2 is not closed properly, so the file is given as it is written, not as a table.)\n\n```csv\na,b\n\"open,1\n2,3\n```",
	} {
		same(t, text(t, "a.csv", []byte(given)), want)
	}
}

func TestEveryCellOfAWrittenTableComesBack(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		width := rapid.IntRange(2, 5).Draw(r, "width")
		cell := rapid.StringMatching(`[aé1]([aé1 ,;"\n]{0,6}[aé1])?`)
		rows := append([][]string{strings.Fields("a b c d e")[:width]}, rapid.SliceOf(rapid.SliceOfN(cell, width, width)).Draw(r, "rows")...)
		var file strings.Builder
		w := csv.NewWriter(&file)
		w.Comma, w.UseCRLF = rapid.SampledFrom([]rune(",;\t")).Draw(r, "separator"), rapid.Bool().Draw(r, "crlf")
		must(t, w.WriteAll(rows))
		var want blocks
		want.table(rows)
		if got := text(t, "a.csv", []byte(file.String())); got != strings.TrimSpace(want.String()) {
			r.Fatalf("%q gave:\n%s", file.String(), got)
		}
	})
}

func TestCodeAndJSONAreFenced(t *testing.T) {
	same(t, text(t, "a.py", []byte("  s = '```'\r\n")), "````py\n  s = '```'\n````")
	same(t, text(t, "a.json", []byte(`{"b":"K\u00f6ln \\u00f6 \u0022","a":12345678901234567890.0}`)),
		"```json\n{\n  \"b\": \"Köln \\\\u00f6 \\u0022\",\n  \"a\": 12345678901234567890.0\n}\n```")
	for _, kept := range []string{`{"a":1,} // not valid`, strings.Repeat("[", 99) + strings.Repeat("]", 99)} {
		same(t, text(t, "a.json", []byte(kept)), "```json\n"+kept+"\n```")
	}
}

func TestHTMLKeepsItsStructure(t *testing.T) {
	same(t, text(t, "a.html", []byte(`<title>T</title><style>p{}</style><script>alert(1)</script>
<h2>R&amp;D</h2><p>a_b &lt; 10<sup>3</sup> <img src="data:image/png;base64,AAAA" alt="A graph"></p><ol><li>One<ul><li>Inner</ul></ol>
<table><caption>Costs</caption><tr><th>Team<th colspan=2>Year<tr><td rowspan=2>Red<td>1<td><ul><li>x<li>y</ul><tr><td>3<td>4</table>
<table><tr><td><h1>Layout</h1><td>Side</table><pre><code>if a &lt; b {
	c()
}</code></pre>`)), `
## R&D

a_b < 10^3 [Picture: A graph]

1. One
   
   - Inner

Costs

| Team | Year |  |
| --- | --- | --- |
| Red | 1 | - x<br>- y |
|  | 3 | 4 |

# Layout

Side

`+"```\nif a < b {\n\tc()\n}\n```")
}

func TestASummaryStandsApartFromItsDetails(t *testing.T) {
	same(t, text(t, "a.html", []byte("<details><summary>Q</summary>Ans</details><details><summary>R</summary>Bns</details>End")), "Q\n\nAns\n\nR\n\nBns\n\nEnd")
}
