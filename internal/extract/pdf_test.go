package extract

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"strings"
	"testing"

	"codeberg.org/go-pdf/fpdf"
)

const sentence = "The tide comes in twice a day, and goes out again about six hours later."

// newPDF gives a document of pages with a heading and lines of text.
func newPDF(pages, lines int) *fpdf.Fpdf {
	pdf := fpdf.New("P", "mm", "A4", "")
	pdf.SetTitle("Tides", true)
	for page := range pages {
		pdf.AddPage()
		pdf.SetFont("Helvetica", "B", 18)
		pdf.Text(10, 15, fmt.Sprint("Chapter ", page+1))
		pdf.SetFont("Helvetica", "", 10)
		for line := range lines {
			pdf.Text(10, 25+5*float64(line), sentence)
		}
	}
	return pdf
}

func written(t testing.TB, pdf *fpdf.Fpdf) *bytes.Buffer {
	var data bytes.Buffer
	must(t, pdf.Output(&data))
	return &data
}

func TestPDFKeepsItsPagesAndGivesScansAsPictures(t *testing.T) {
	pdf := newPDF(1, 2)
	pdf.AddPage()
	pdf.AddPage()
	pdf.SetAlpha(0.99, "Multiply") // so that the page is drawn on nothing
	pdf.Rect(0, 0, 105, 297, "F")
	doc, err := Read(t.Context(), "no extension", written(t, pdf))
	must(t, err)
	same(t, doc.Title, "Tides")
	same(t, doc.Markdown, "## Page 1\n\n### Chapter 1\n\n"+sentence+"\n"+sentence+"\n\n## Page 2\n\n## Page 3\n\n(This page is a scan: it has no text, only a picture.)")
	if len(doc.Scans) != 1 || doc.Scans[0].Page != 3 {
		t.Fatalf("got %d scans", len(doc.Scans))
	}
	scan, err := jpeg.Decode(bytes.NewReader(doc.Scans[0].JPEG))
	must(t, err)
	shade := func(p image.Point) uint8 { return color.GrayModel.Convert(scan.At(p.X, p.Y)).(color.Gray).Y }
	if scan.Bounds().Dy() != scanSide || shade(image.Pt(100, 100)) > 10 || shade(image.Pt(1000, 100)) < 245 {
		t.Errorf("the scan is %v, and not black on the left and white on the right", scan.Bounds())
	}
}

func TestPDFSaysWhichScansArePastTheLimit(t *testing.T) {
	pdf := fpdf.New("P", "mm", "A4", "")
	for range maxScans + 1 {
		pdf.AddPageFormat("P", fpdf.SizeType{Wd: 2, Ht: 300}) // quick to draw
		pdf.Rect(0, 0, 1, 1, "F")
	}
	doc, err := Read(t.Context(), "a.pdf", written(t, pdf))
	if len(doc.Scans) != maxScans || !strings.HasSuffix(doc.Markdown, "## Page 51\n\n(This page is a scan, and was not read: only the first 50 scanned pages are.)") {
		t.Errorf("got %d scans and %v", len(doc.Scans), err)
	}
}

func TestPDFRefusals(t *testing.T) {
	locked := newPDF(1, 1)
	locked.SetProtection(0, "secret", "owner")
	refused(t, "locked.pdf", written(t, locked), "encrypted")
	refused(t, "cut.pdf", bytes.NewReader(written(t, newPDF(1, 1)).Bytes()[:100]), "damaged")
}
