package extract

import (
	"bytes"
	"errors"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func docx(t testing.TB, body string, more map[string]string) []byte {
	parts := map[string]string{
		"_rels/.rels":       rels("1 officeDocument word/document.xml", "2 core-properties core.xml"),
		"core.xml":          "<coreProperties><dc:title>The lease</dc:title></coreProperties>",
		"word/document.xml": "<w:document><w:body>" + body + "</w:body></w:document>",
	}
	maps.Copy(parts, more)
	return zipped(t, parts)
}

func run(text string) string { return "<w:r><w:t>" + text + "</w:t></w:r>" }

func paragraph(properties, runs string) string {
	return "<w:p><w:pPr>" + properties + "</w:pPr>" + runs + "</w:p>"
}

func listed(list, level, text string) string {
	return paragraph(`<w:numPr><w:ilvl w:val="`+level+`"/><w:numId w:val="`+list+`"/></w:numPr>`, run(text))
}

var wordBody = paragraph(`<w:pStyle w:val="berschrift2"/>`, run("Terms")) +
	listed("1", "0", "Rent") + listed("1", "1", "Monthly") + listed("1", "0", "Notice") + listed("1", "1", "Written") + listed("2", "0", "Again") + listed("3", "0", "Pets") +
	paragraph("", run("Pay ")+`<w:del><w:r><w:delText>5</w:delText></w:r></w:del><w:ins>`+run("10")+`</w:ins>`+
		`<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>3</w:t></w:r><w:r><w:footnoteReference w:id="1"/></w:r>`+
		`<w:hyperlink r:id="web">`+run(" here")+`</w:hyperlink><w:r><w:commentReference w:id="0"/></w:r>`+
		`<w:r><mc:AlternateContent><mc:Choice><w:txbxContent>`+paragraph("", run("Boxed"))+`</w:txbxContent></mc:Choice>`+
		`<mc:Fallback><w:txbxContent>`+paragraph("", run("Boxed"))+`</w:txbxContent></mc:Fallback></mc:AlternateContent></w:r>`) +
	`<w:sdt><w:sdtContent><w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>` + paragraph("", run("Wide")) + `</w:tc><w:tc>` + paragraph("", run("C")) + `</w:tc></w:tr>` +
	`<w:tr><w:tc>` + paragraph("", run("1")) + paragraph("", run("more")) + `</w:tc><w:tc>` + paragraph("", run("2")) + `</w:tc><w:tc/></w:tr></w:tbl></w:sdtContent></w:sdt>`

var wordParts = map[string]string{
	"word/_rels/document.xml.rels": rels("a styles styles.xml", "b numbering /word/numbering.xml", "c footnotes footnotes.xml",
		"d comments comments.xml", "e footer footer.xml", "web hyperlink https://a.test/"),
	"word/styles.xml": `<w:styles><w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style></w:styles>`,
	"word/numbering.xml": `<w:numbering><w:abstractNum w:abstractNumId="0">
		<w:lvl w:ilvl="0"><w:start w:val="3"/><w:numFmt w:val="upperRoman"/><w:lvlText w:val="%1."/></w:lvl>
		<w:lvl w:ilvl="1"><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%1(%2)"/></w:lvl></w:abstractNum>
		<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/><w:lvlText w:val="o"/></w:lvl></w:abstractNum>
		<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="3"><w:abstractNumId w:val="1"/></w:num>
		<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num></w:numbering>`,
	"word/footnotes.xml": `<w:footnotes><w:footnote w:id="0"><w:p/></w:footnote><w:footnote w:id="1">` + paragraph("", run("In euros.")) + `</w:footnote></w:footnotes>`,
	"word/comments.xml":  `<w:comments><w:comment w:id="0" w:author="Ann">` + paragraph("", run("Too much?")) + `</w:comment></w:comments>`,
	"word/footer.xml":    `<w:ftr>` + paragraph("", run("Draft")) + `</w:ftr>`,
}

func TestDOCX(t *testing.T) {
	doc, err := Read(t.Context(), "lease.docx", bytes.NewReader(docx(t, wordBody, wordParts)))
	must(t, err)
	same(t, doc.Title, "The lease")
	same(t, doc.Markdown, `
## Terms

III. Rent
    III(a) Monthly
IV. Notice
    IV(a) Written
I. Again
- Pets

Pay 10^3[^1][ here](https://a.test/)[^comment0]

Boxed

| Wide |  | C |
| --- | --- | --- |
| 1<br>more | 2 |  |

[^1]: In euros.

[^comment0]: Comment by Ann: Too much?

Page header or footer: Draft`)
}

func pptx(t testing.TB) []byte {
	line := func(properties, text string) string {
		return "<a:p>" + properties + "<a:r><a:t>" + text + "</a:t></a:r></a:p>"
	}
	shape := func(role, lines string) string {
		return "<p:sp><p:nvSpPr><p:nvPr>" + role + "</p:nvPr></p:nvSpPr><p:txBody>" + lines + "</p:txBody></p:sp>"
	}
	return zipped(t, map[string]string{
		"_rels/.rels":             rels("1 officeDocument ppt/deck.xml"),
		"ppt/deck.xml":            `<p:presentation><p:sldIdLst><p:sldId id="9" r:id="b"/><p:sldId id="8" r:id="a"/></p:sldIdLst></p:presentation>`,
		"ppt/_rels/deck.xml.rels": rels("a slide slides/1.xml", "b slide slides/2.xml", "c commentAuthors authors.xml"),
		"ppt/authors.xml":         `<p:cmAuthorLst><p:cmAuthor id="0" name="Ann"/></p:cmAuthorLst>`,
		"ppt/slides/2.xml": "<p:sld>" + shape(`<p:ph idx="1"/>`, line("", "Grow")+line(`<a:pPr lvl="1"><a:buAutoNum/></a:pPr>`, "Fast")) +
			"<p:grpSp>" + shape("", line("", "Grouped")) + "</p:grpSp>" + shape(`<p:ph type="title"/>`, line("", "Plan")) + "</p:sld>",
		"ppt/slides/_rels/2.xml.rels": rels("a notesSlide ../notes.xml", "b comments ../comments.xml"),
		"ppt/notes.xml":               "<p:notes>" + shape(`<p:ph type="body"/>`, line("", "Smile.")) + shape(`<p:ph type="sldNum"/>`, line("", "1")) + "</p:notes>",
		"ppt/comments.xml":            `<p:cmLst><p:cm authorId="0"><p:text>How?</p:text></p:cm></p:cmLst>`,
		"ppt/slides/1.xml":            `<p:sld show="0"><p:graphicFrame><a:graphicData><c:chart r:id="a"/></a:graphicData></p:graphicFrame></p:sld>`,
		"ppt/slides/_rels/1.xml.rels": rels("a chart ../chart.xml"),
		"ppt/chart.xml": `<c:chartSpace><c:chart><c:title>` + line("", "Sales") + `</c:title><c:ser><c:tx><c:v>Units</c:v></c:tx>
			<c:cat><c:pt idx="0"><c:v>May</c:v></c:pt><c:pt idx="1"><c:v>June</c:v></c:pt></c:cat><c:val><c:pt idx="1"><c:v>7</c:v></c:pt></c:val></c:ser></c:chart></c:chartSpace>`,
	})
}

func TestPPTX(t *testing.T) {
	same(t, text(t, "a.pptx", pptx(t)), `
## Slide 1

### Plan

- Grow
    1. Fast

Grouped

Speaker notes: Smile.

> Comment by Ann: How?

## Slide 2

(This slide is hidden.)

Chart: Sales

|  | Units |
| --- | --- |
| May |  |
| June | 7 |`)
}

func TestXLSXReadsAsItIsDisplayed(t *testing.T) {
	book := excelize.NewFile()
	must(t, book.SetSheetName("Sheet1", "Sales"))
	must(t, book.SetCellValue("Sales", "B1", "March"))
	must(t, book.SetSheetRow("Sales", "B3", &[]any{"Day", "Share", "Price", "Code", "Sum"}))
	must(t, book.SetSheetRow("Sales", "B4", &[]any{time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC), 0.256, 1234.5, 7}))
	for cell, style := range map[string]excelize.Style{
		"B4": {NumFmt: 14}, "C4": {NumFmt: 9}, "D4": {CustomNumFmt: new(`"$"#,##0.00`)}, "E4": {CustomNumFmt: new("000")},
	} {
		id, err := book.NewStyle(&style)
		must(t, errors.Join(err, book.SetCellStyle("Sales", cell, cell, id)))
	}
	must(t, book.SetCellFormula("Sales", "F4", "D4*2"))
	must(t, book.AddComment("Sales", excelize.Comment{Cell: "D4", Author: "Ann", Text: "With tax"}))
	_, err := book.NewSheet("Old")
	must(t, errors.Join(err, book.SetCellValue("Old", "ZZ9000", true), book.SetSheetVisible("Old", false)))
	data, err := book.WriteToBuffer()
	must(t, err)
	same(t, text(t, "a.xlsx", data.Bytes()), `
## Sheet: Sales

March

| Day | Share | Price | Code | Sum |
| --- | --- | --- | --- | --- |
| 2026-03-04 | 26% | $1,234.50 | 007 | 2469 |

> Comment by Ann on D4 ($1,234.50): With tax

## Sheet: Old

(This sheet is hidden.)

| TRUE |
| --- |`)

	var locked bytes.Buffer
	must(t, book.Write(&locked, excelize.Options{Password: "secret"}))
	refused(t, "locked.xlsx", &locked, "encrypted")
}

func epub(t testing.TB, more map[string]string) []byte {
	parts := map[string]string{
		"META-INF/container.xml": `<container><rootfiles><rootfile full-path="b/book.opf"/></rootfiles></container>`,
		"b/book.opf": `<package><metadata><dc:title>Tides</dc:title></metadata><manifest><item id="2" href="a.xhtml"/><item id="1" href="z%201.xhtml"/></manifest>
			<spine><itemref idref="1"/><itemref idref="2"/></spine></package>`,
		"b/z 1.xhtml": `<?xml version="1.0"?><html><head><title/></head><body><h1>One</h1></body></html>`,
		"b/a.xhtml":   `<html><body><p>Two</p></body></html>`,
	}
	maps.Copy(parts, more)
	return zipped(t, parts)
}

func TestEPUBIsReadInTheOrderOfItsSpine(t *testing.T) {
	const encrypted = `<encryption><CipherReference URI="b/font.otf"/></encryption>`
	same(t, text(t, "a.epub", epub(t, map[string]string{"META-INF/encryption.xml": encrypted})), "# One\n\nTwo")
	locked := epub(t, map[string]string{"META-INF/encryption.xml": strings.Replace(encrypted, "font.otf", "a.xhtml", 1)})
	refused(t, "a.epub", bytes.NewReader(locked), "encrypted")
}
