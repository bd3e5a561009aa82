package extract

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/fault"
)

// text reads a file in this process, which is quicker than Read and gives the same.
func text(t testing.TB, name string, data []byte) string {
	t.Helper()
	doc, err := convert(source{extension: extension(name), data: data})
	must(t, err)
	return doc.Markdown
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same(t testing.TB, got, want string) {
	t.Helper()
	if want = strings.TrimSpace(want); got != want {
		t.Errorf("got:\n%s\n\nwant:\n%s", got, want)
	}
}

// refused requires that Read gives a fault with those words.
func refused(t *testing.T, name string, content io.Reader, words string) {
	t.Helper()
	_, err := Read(t.Context(), name, content)
	if refusal, ok := errors.AsType[*fault.Error](err); !ok || !strings.Contains(refusal.Message, words) {
		t.Errorf("%s: got %v, want a fault with %q", name, err, words)
	}
}

func zipped(t testing.TB, parts map[string]string) []byte {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		part, err := w.Create(name)
		must(t, err)
		_, err = io.WriteString(part, parts[name])
		must(t, err)
	}
	must(t, w.Close())
	return data.Bytes()
}

// rels writes relations given as "id kind target".
func rels(list ...string) string {
	xml := "<Relationships>"
	for _, r := range list {
		f := strings.Fields(r)
		xml += `<Relationship Id="` + f[0] + `" Type="http://schemas.test/` + f[1] + `" Target="` + f[2] + `"`
		if strings.Contains(f[2], "://") {
			xml += ` TargetMode="External"`
		}
		xml += "/>"
	}
	return xml + "</Relationships>"
}
