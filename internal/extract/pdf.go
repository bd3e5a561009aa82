package extract

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/jpeg"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/adrg/xdg"
	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	maxScans = 50
	scanSide = 1568
	// A scanner may stamp a page with its name or a number.
	stampBytes = 32
)

// startPDFium is for a child, which ends without closing anything.
func startPDFium() (pdfium.Pdfium, error) {
	config := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	// Without a folder to keep it in, pdfium is compiled for each file, which takes seconds.
	if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(xdg.CacheHome, "parley")); err == nil {
		config = config.WithCompilationCache(cache)
	}
	// With no FSConfig it would mount the host's root.
	pool, err := webassembly.Init(webassembly.Config{MaxTotal: 1, RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard})
	if err != nil {
		return nil, err
	}
	return pool.GetInstance(timeLimit)
}

func readPDF(s source) (Document, error) {
	if !bytes.Contains(s.data[:min(len(s.data), 1024)], []byte("%PDF-")) {
		return Document{}, damaged("pdf")
	}
	lib, err := startPDFium()
	if err != nil {
		return Document{}, err
	}
	file, err := lib.OpenDocument(&requests.OpenDocument{FileReader: bytes.NewReader(s.data), FileReaderSize: int64(len(s.data))})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return Document{}, errEncrypted
	} else if err != nil {
		return Document{}, damaged("pdf")
	}
	count, err := lib.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: file.Document})
	if err != nil || count.PageCount == 0 {
		return Document{}, damaged("pdf")
	}
	var doc Document
	if title, err := lib.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: file.Document, Tag: "Title"}); err == nil {
		doc.Title = title.Value
	}
	var out blocks
	sizes := fontSizes{}
	for i := range count.PageCount {
		page := pdfPage{lib, requests.Page{ByIndex: &requests.PageByIndex{Document: file.Document, Index: i}}}
		out.addf("## Page %d", i+1)
		lines, err := page.lines()
		if err != nil {
			out.add("(This page is damaged, and could not be read.)")
			continue
		}
		text := sizes.markdown(lines)
		out.add(text)
		switch {
		case !page.isScan(text):
		case len(doc.Scans) == maxScans:
			out.addf("(This page is a scan, and was not read: only the first %d scanned pages are.)", maxScans)
		default:
			scan, err := page.render()
			if err != nil {
				out.add("(This page is a damaged scan, and could not be read.)")
				break
			}
			doc.Scans = append(doc.Scans, Scan{i + 1, scan})
			out.add("(This page is a scan: it has no text, only a picture.)")
		}
		page.annotations(&out)
	}
	doc.Markdown = out.String()
	return doc, nil
}

type pdfPage struct {
	lib  pdfium.Pdfium
	page requests.Page
}

// isScan tells a page that is only a picture from one that is blank or says little.
func (p pdfPage) isScan(text string) bool {
	if len(text) > stampBytes {
		return false
	}
	objects, err := p.lib.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: p.page})
	if err != nil || blank(text) {
		return err == nil && objects.Count > 0
	}
	for i := range objects.Count {
		if object, err := p.lib.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: p.page, Index: i}); err == nil {
			kind, err := p.lib.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
			if err == nil && (kind.Type == enums.FPDF_PAGEOBJ_IMAGE || kind.Type == enums.FPDF_PAGEOBJ_FORM) {
				return true
			}
		}
	}
	return false
}

func (p pdfPage) render() ([]byte, error) {
	drawn, err := p.lib.RenderPageInPixels(&requests.RenderPageInPixels{Page: p.page, Width: scanSide, Height: scanSide, RenderFlags: enums.FPDF_RENDER_FLAG_ANNOT})
	if err != nil {
		return nil, err
	}
	defer drawn.Cleanup()
	// Where the page is transparent, a JPEG would be black.
	page := drawn.Result.RenderedImage
	if rgba, ok := page.(*image.RGBA); ok {
		page = (*image.NRGBA)(rgba) // pdfium does not premultiply
	}
	paper := image.NewRGBA(page.Bounds())
	draw.Draw(paper, paper.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(paper, paper.Rect, page, paper.Rect.Min, draw.Over)
	var data bytes.Buffer
	err = jpeg.Encode(&data, paper, &jpeg.Options{Quality: 80})
	return data.Bytes(), err
}

// annotations adds the page's comments, and what is filled in on its form.
func (p pdfPage) annotations(out *blocks) {
	count, err := p.lib.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: p.page})
	for i := 0; err == nil && i < count.Count; i++ {
		found, err := p.lib.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: p.page, Index: i})
		if err != nil {
			continue
		}
		value := func(key string) string {
			if v, err := p.lib.FPDFAnnot_GetStringValue(&requests.FPDFAnnot_GetStringValue{Annotation: found.Annotation, Key: key}); err == nil {
				return strings.TrimSpace(v.Value)
			}
			return ""
		}
		switch value("Subtype") {
		case "Link", "Popup":
		case "Widget":
			if filledIn := value("V"); filledIn != "" {
				out.item(0, bullet, "Form field "+strconv.Quote(value("T"))+": "+filledIn)
			}
		default:
			out.comment("", value("T"), value("Contents"))
		}
		_, _ = p.lib.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: found.Annotation})
	}
}
