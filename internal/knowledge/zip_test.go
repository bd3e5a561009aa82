package knowledge

import (
	"archive/zip"
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func TestAZipPastItsLimitsIsRefusedUnexpanded(t *testing.T) {
	for _, c := range []struct {
		files  int
		header zip.FileHeader
		want   string
	}{
		{6, zip.FileHeader{UncompressedSize64: 90 << 20}, "more than 500 MB"},
		{2, zip.FileHeader{UncompressedSize64: 1 << 63}, "more than 500 MB"},
		{2001, zip.FileHeader{}, "more than 2,000 files"},
		{300_000, zip.FileHeader{}, "more than 2,000 files"},
		{1, zip.FileHeader{Flags: 1}, "encrypted"},
		{0, zip.FileHeader{}, "no files"},
	} {
		var data bytes.Buffer
		w := zip.NewWriter(&data)
		for i := range c.files {
			header := c.header
			header.Name = fmt.Sprint(i, ".txt")
			if _, err := w.CreateRaw(&header); err != nil {
				t.Fatal(err)
			}
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := listZip(bytes.NewReader(data.Bytes()), int64(data.Len()))
		runtime.ReadMemStats(&after)
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; err == nil || !strings.Contains(err.Error(), c.want) || used > 40 {
			t.Errorf("%d files: got %v with %d MB, want %q", c.files, err, used, c.want)
		}
	}
}
