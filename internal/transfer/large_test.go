package transfer

import (
	"archive/zip"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
)

// writeLarge writes an export of over 500 MB, of which the JSON alone is twice the bound on the heap.
func writeLarge(to io.Writer, chats, assets int) error {
	w := zip.NewWriter(to)
	skipped, megabyte := strings.Repeat("x", 250_000), []byte(strings.Repeat("x", 1_000_000))
	shard := must(w.CreateHeader(&zip.FileHeader{Name: "conversations.json"}))
	for i, separator := 0, "["; i < chats; i, separator = i+1, "," {
		fmt.Fprintf(shard, `%s{"id":"c%d","mapping":{"q":{"message":{"author":{"role":"user"},"content":{"parts":["Hi"]},`+
			`"metadata":{"attachments":[{"id":"file-%020[2]d","name":"scan.bin"}]}}}},"safe_urls":["%s"]}`, separator, i, skipped)
	}
	fmt.Fprint(shard, "]")
	for i := range assets {
		asset := must(w.CreateHeader(&zip.FileHeader{Name: fmt.Sprintf("file-%020d.dat", i)}))
		for range 80 {
			_, _ = asset.Write(megabyte) // Close reports it
		}
	}
	return w.Close()
}

func TestO5ALargeExportIsStreamedInBoundedMemoryWithProgress(t *testing.T) {
	const chats, assets, bound = 400, 5, 50e6
	a := newAccount(t)
	body, sender := io.Pipe()
	go func() { _ = sender.CloseWithError(writeLarge(sender, chats, assets)) }()

	var reports []ImportProgress
	var peak uint64
	r := must(a.Import(t.Context(), a.actor, body, -1, func(p ImportProgress) {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		reports, peak = append(reports, p), max(peak, memory.HeapAlloc)
	}))
	equal(t, r.Imported, chats)
	if last := reports[len(reports)-1]; peak > bound || len(reports) < 50 || last.Read < last.Total*9/10 || last.Imported < chats/2 {
		t.Fatalf("the heap reached %d bytes, and the last of %d reports was %+v", peak, len(reports), last)
	}
	t.Logf("the heap reached %d MB", peak/1e6)
}
