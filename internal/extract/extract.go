// Package extract turns documents into Markdown. All but small plain text is
// read in a child process, so that no file can take the server down.
package extract

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/fault"
)

const (
	maxFileBytes = 100 << 20
	maxTextBytes = 32 << 20
	smallBytes   = 256 << 10 // plain text up to this size is not worth a process
)

// ErrUnsupported is the error for a type of file that is not read.
var ErrUnsupported = errors.New("this type of file is not read")

// Document is what a file says. Each page, sheet and slide starts with a line
// such as "## Page 3", "## Sheet: Sales" or "## Slide 2".
type Document struct {
	Title    string // empty if the file states none
	Markdown string
	Scans    []Scan

	// Of a web page only.
	Links []string // absolute, without fragments or repeats
	Image string   // the picture that the page names for previews
}

// Scan is a picture of a page that has no text.
type Scan struct {
	Page int // from 1
	JPEG []byte
}

// source is a file as a reader gets it.
type source struct {
	extension string
	address   string // of a web page
	data      []byte
}

type format struct {
	kind       string
	read       func(source) (Document, error)
	extensions string
}

var formats = []format{
	{"image", nil, "jpg jpeg png gif webp"},
	{"document", readPDF, "pdf"},
	{"document", office(readDOCX), "docx docm dotx doc"},
	{"document", office(readPPTX), "pptx pptm ppsx ppt"},
	{"document", office(readEPUB), "epub"},
	{"document", readHTML, "html htm xhtml"},
	{"spreadsheet", office(readXLSX), "xlsx xlsm xltx xls"},
	{"spreadsheet", readCSV, "csv tsv"},
	{"text", readProse, "txt text md markdown mdx rst adoc log srt vtt"},
	{"text", readJSON, "json jsonl ndjson"},
	{"text", readCode, "xml svg yaml yml toml ini cfg conf properties tex sql graphql proto tf diff patch " +
		"go py rb rs java kt scala swift c h cc cpp hpp cs php pl lua r dart ex exs hs js jsx mjs cjs ts tsx vue svelte css scss sh bash zsh ps1 bat"},
}

func extension(name string) string { return strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")) }

func formatOf(extension string) format {
	for _, f := range formats {
		if slices.Contains(strings.Fields(f.extensions), extension) {
			return f
		}
	}
	return format{kind: "other", read: readProse}
}

// Kind gives image, document, spreadsheet, text or other, by a file's name.
func Kind(name string) string { return formatOf(extension(name)).kind }

// Read reads a file by its name's extension; one that is unknown is read if it
// holds text. The error is ErrUnsupported, or a fault if the file is to blame.
func Read(ctx context.Context, name string, content io.Reader) (Document, error) {
	return read(ctx, source{extension: extension(name)}, content)
}

// ReadPage is Read for what was fetched from address. Of HTML it gives the main content, and the links.
func ReadPage(ctx context.Context, address, name string, content io.Reader) (Document, error) {
	return read(ctx, source{extension: extension(name), address: address}, content)
}

func read(ctx context.Context, s source, content io.Reader) (_ Document, err error) {
	f := formatOf(s.extension)
	if f.read == nil {
		return Document{}, ErrUnsupported
	}
	if s.data, err = io.ReadAll(io.LimitReader(content, smallBytes+1)); err != nil {
		return Document{}, err
	}
	switch {
	case f.kind == "other" && bytes.HasPrefix(s.data, []byte("%PDF-")):
		s.extension = "pdf"
	case f.kind == "other" && binary(s.data):
		return Document{}, ErrUnsupported
	case (f.kind == "text" || f.kind == "other") && len(s.data) <= smallBytes:
		return convert(s)
	}
	return inChild(ctx, s, io.MultiReader(bytes.NewReader(s.data), content))
}

// convert does the reading, in whichever process.
func convert(s source) (Document, error) {
	if len(s.data) > maxFileBytes {
		return Document{}, tooLarge("This file is larger than %d MB, the most that is read.", maxFileBytes>>20)
	}
	doc, err := formatOf(s.extension).read(s)
	if err != nil {
		return Document{}, err
	}
	if len(doc.Markdown) > maxTextBytes {
		return Document{}, tooLarge("This file holds more than %d MB of text, the most that is read. Split it.", maxTextBytes>>20)
	}
	doc.Title, doc.Markdown = oneLine(storable(doc.Title)), strings.TrimRight(strings.TrimLeft(storable(doc.Markdown), "\n"), " \t\n")
	return doc, nil
}

// storable removes what PostgreSQL would refuse.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "")
}

func tooLarge(format string, args ...any) error {
	return fault.New(fault.KindTooLarge, format, args...)
}

func damaged(extension string) error {
	return fault.Invalid("", "This file is damaged, or is not really a .%s file.", extension)
}

var errEncrypted = fault.Invalid("", "This file is encrypted. Save a copy without its password or protection, and use that.")
