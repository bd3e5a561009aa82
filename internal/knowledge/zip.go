package knowledge

import (
	"archive/zip"
	"compress/flate"
	"context"
	"errors"
	"io"
	"math"
	"path"
	"strings"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/store/db"
)

const (
	zipFiles     = 2000
	zipBytes     = 500 << 20
	zipListBytes = 4 << 20 // of its table of contents, which is held in memory
)

var errTooManyFiles = fault.New(fault.KindTooLarge, "This ZIP holds more than 2,000 files, the most that one may. Split it.")

// unzip adds an archive's files, in a folder of its name.
func (in intake) unzip(ctx context.Context, archive file.File) (int, error) {
	content, err := in.files.Open(archive)
	if err != nil {
		return 0, err
	}
	defer func() { _ = content.Close() }()
	entries, err := listZip(content, archive.Size)
	if err != nil {
		return 0, err
	}
	folder := archive.Name[:len(archive.Name)-len(".zip")] + "/"
	for _, entry := range entries {
		doc := db.Document{Path: chat.Clip(cleanPath(folder+strings.TrimPrefix(cleanPath(entry.Name), folder)), pathBytes)}
		f, err := in.keepEntry(ctx, path.Base(doc.Path), entry)
		if refusal, ok := errors.AsType[*fault.Error](err); ok {
			doc.Problem = refusal.Message
		} else if err != nil {
			return 0, err
		}
		if err := in.put(ctx, doc, f); err != nil {
			return 0, err
		}
	}
	return len(entries), nil
}

func (in intake) keepEntry(ctx context.Context, name string, entry *zip.File) (file.File, error) {
	content, err := entry.Open()
	if err != nil {
		return file.File{}, fault.Invalid("", "This file is damaged, or is compressed in a way that is not read. Use Deflate.")
	}
	defer func() { _ = content.Close() }()
	f, err := in.keep(ctx, name, content)
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	if corrupt || errors.Is(err, zip.ErrFormat) || errors.Is(err, zip.ErrChecksum) || errors.Is(err, io.ErrUnexpectedEOF) {
		return f, fault.Invalid("", "This file is damaged in its ZIP.")
	}
	return f, err
}

// listZip judges an archive by its table of contents, before anything is
// expanded. archive/zip fails an entry that outgrows the size stated there.
func listZip(content io.ReadSeeker, size int64) (entries []*zip.File, err error) {
	source := &rationed{content, zipListBytes}
	archive, err := zip.NewReader(source, size)
	if errors.Is(err, errTooManyFiles) {
		return nil, errTooManyFiles
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fault.Invalid("", "This file is damaged, or is not really a ZIP.")
	}
	source.left = math.MaxInt64
	var total uint64
	for _, entry := range archive.File {
		name := "/" + cleanPath(entry.Name)
		if !entry.Mode().IsRegular() || strings.Contains(name, "/.") || strings.HasPrefix(name, "/__MACOSX/") {
			continue
		}
		entries, total = append(entries, entry), total+min(entry.UncompressedSize64, zipBytes+1)
		switch {
		case entry.Flags&1 != 0:
			return nil, fault.Invalid("", "This ZIP is encrypted. Make one without a password, and use that.")
		case len(entries) > zipFiles:
			return nil, errTooManyFiles
		case total > zipBytes:
			return nil, fault.New(fault.KindTooLarge, "This ZIP expands to more than %d MB, the most that one may. Split it.", zipBytes>>20)
		}
	}
	if len(entries) == 0 {
		return nil, fault.Invalid("", "This ZIP holds no files.")
	}
	return entries, nil
}

// rationed is an io.ReaderAt, for one goroutine, that gives only so many bytes.
type rationed struct {
	io.ReadSeeker
	left int64
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		return 0, errTooManyFiles
	}
	if _, err := r.Seek(offset, io.SeekStart); err != nil {
		return 0, err
	}
	n, err := io.ReadFull(r, p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}
