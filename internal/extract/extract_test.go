package extract

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/parley-chat/parley/internal/fault"
)

// These documents are other projects' work, so they sit beside the repository and not in it.
var documents = os.DirFS("../../../shared/documents")

func TestPublicDocumentsGiveTheirText(t *testing.T) {
	list, err := fs.ReadFile(documents, "expected.json")
	if err != nil {
		t.Skip("the public documents are not here")
	}
	var expected map[string][]string
	must(t, json.Unmarshal(list, &expected))
	expected["scan.pdf"] = []string{"This page is a scan"}
	for name, phrases := range expected {
		data, err := fs.ReadFile(documents, name)
		must(t, err)
		doc, err := Read(t.Context(), name, bytes.NewReader(data))
		for _, phrase := range phrases {
			if !strings.Contains(oneLine(doc.Markdown), phrase) || (len(doc.Scans) > 0) != (name == "scan.pdf") {
				t.Errorf("%s lacks %q, or has %d scans: %v", name, phrase, len(doc.Scans), err)
			}
		}
	}
}

func TestKind(t *testing.T) {
	for name, kind := range map[string]string{
		"a.JPG": "image", "a.b.pdf": "document", "old.doc": "document", "a.tsv": "spreadsheet", "main.go": "text", "a.zip": "other", "Makefile": "other",
	} {
		same(t, Kind(name), kind)
	}
}

func TestAnUnknownTypeIsReadOnlyIfItHoldsText(t *testing.T) {
	long := strings.Repeat("all: build\n", smallBytes/10)
	for _, content := range []string{"all: build", long} {
		doc, err := Read(t.Context(), "Makefile", strings.NewReader(content))
		must(t, err)
		same(t, doc.Markdown, content)
	}
	for name, data := range map[string][]byte{"a.zip": zipped(t, map[string]string{"a": "b"}), "a.png": []byte("words"), "a.bin": []byte("\x81\x8d\x01\x02\xff\x90")} {
		if _, err := Read(t.Context(), name, bytes.NewReader(data)); !errors.Is(err, ErrUnsupported) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	word := docx(t, "", nil)
	for name, c := range map[string][2]string{
		"old.doc":      {string(compoundFile), "Save it as .docx"},
		"old.xls":      {"<html>", "Save it as .xlsx"},
		"renamed.pptx": {string(compoundFile), "legacy format"},
		"locked.xlsx":  {string(compoundFile) + string(encryptedPackage), "encrypted"},
		"cut.docx":     {string(word[:len(word)/2]), "damaged"},
		"word.pptx":    {string(word), "not really a .pptx"},
		"page.pdf":     {"<html>", "not really a .pdf"},
		"archive.csv":  {string(word), "not text"},
		"long.txt":     {strings.Repeat("a", maxTextBytes+1), "more than 32 MB of text"},
	} {
		refused(t, name, strings.NewReader(c[0]), c[1])
	}
}

func TestAnArchiveThatExpandsTooFarIsRefusedUnopened(t *testing.T) {
	// Each has a megabyte of spaces; the first says that it has more than the limit, and the second that it has less than it does.
	for stated, words := range map[uint64]string{maxExpandedBytes + 1: "expands to more than 400 MB", 100: "damaged"} {
		honest := zipped(t, map[string]string{"_rels/.rels": strings.Repeat(" ", 1<<20)})
		list, err := zip.NewReader(bytes.NewReader(honest), int64(len(honest)))
		must(t, err)
		var bomb bytes.Buffer
		w := zip.NewWriter(&bomb)
		list.File[0].UncompressedSize64 = stated
		must(t, errors.Join(w.Copy(list.File[0]), w.Close()))

		for _, extension := range []string{"docx", "xlsx", "pptx"} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err = convert(source{extension: extension, data: bomb.Bytes()})
			runtime.ReadMemStats(&after)
			if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), words) || used > 1<<19 {
				t.Errorf("%s: got %v after taking %d bytes, want %q", extension, err, used, words)
			}
		}
	}
}

func TestAChildThatTakesTooMuchMemoryIsEnded(t *testing.T) {
	defer func(was int) { memoryLimit = was }(memoryLimit)
	memoryLimit = 32 << 20
	// A small file whose table has a billion cells once its rows are filled out.
	sparse := strings.Repeat("a,", 40_000) + "a\n" + strings.Repeat("a,a\n", 40_000)
	refused(t, "sparse.csv", strings.NewReader(sparse), "32 MB of memory")
}

func TestAnyBytesGiveTextOrAFault(t *testing.T) {
	samples := map[string][]byte{"docx": docx(t, wordBody, wordParts), "pptx": pptx(t), "epub": epub(t, nil)}
	rapid.Check(t, func(r *rapid.T) {
		extension := rapid.SampledFrom([]string{"docx", "pptx", "epub", "html", "csv", "json", "txt"}).Draw(r, "extension")
		pieces := rapid.SampledFrom([]string{"<table>", "<tr>", `<td colspan=99 rowspan=-1>`, "</p>", `"`, ",", ";", "\n", "\x00", "\xe9", "é", "[", `\u00`, "9", "-", "<a>"})
		data := []byte(strings.Join(rapid.SliceOf(pieces).Draw(r, "pieces"), ""))
		if sample, ok := samples[extension]; ok {
			data = withPartChanged(t, r, sample, string(data))
		}
		doc, err := convert(source{extension: extension, data: data})
		if _, explained := errors.AsType[*fault.Error](err); err != nil && !explained || !utf8.ValidString(doc.Markdown) || strings.Contains(doc.Markdown, "\x00") {
			r.Fatalf("got %q and %v", doc.Markdown, err)
		}
	})
}

// withPartChanged puts text in place of one attribute's value, or one run of text, in one part.
func withPartChanged(t *testing.T, r *rapid.T, sample []byte, text string) []byte {
	a, err := openArchive(source{data: sample})
	must(t, err)
	parts := map[string]string{}
	for name := range a.files {
		parts[name] = string(a.bytes(name))
	}
	name := rapid.SampledFrom(slices.Sorted(maps.Keys(parts))).Draw(r, "part")
	fields := strings.Split(parts[name], `"`)
	fields[rapid.IntRange(0, len(fields)-1).Draw(r, "field")] = text
	parts[name] = strings.Join(fields, `"`)
	return zipped(t, parts)
}
