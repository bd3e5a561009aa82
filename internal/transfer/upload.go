package transfer

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync/atomic"
)

// source is a file that may hold conversations.
type source struct {
	name string // empty for an upload that is no ZIP
	size int64
	open func() (io.ReadCloser, error)
}

// upload is what someone sent, on disk, with the ZIPs in it opened.
type upload struct {
	limits
	dir     string
	spooled []*os.File
	sources []source
	assets  assets
	listed  uint64       // bytes that its ZIPs say they expand to
	opened  atomic.Int64 // bytes taken out of them, since many messages may name one file
}

// receive stores body. The caller must close the upload, also after an error.
func (u *upload) receive(body io.Reader) error {
	file, size, err := u.spool(io.LimitReader(body, u.upload+1))
	if err != nil {
		return err
	}
	if size > u.upload {
		return u.errUpload()
	}
	var magic [2]byte
	if _, err := file.ReadAt(magic[:], 0); err == nil && string(magic[:]) == "PK" {
		return u.unzip(file, size, true)
	}
	u.sources = []source{{"", size, func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, 0, size)), nil }}}
	return nil
}

func (l limits) errUpload() error {
	return tooLarge("A file to import can have at most %d GiB.", l.upload>>30)
}

func (l limits) errExpanded() error {
	return tooLarge("A ZIP to import can expand to at most %d GiB.", l.expanded>>30)
}

func (u *upload) spool(r io.Reader) (*os.File, int64, error) {
	file, err := os.CreateTemp(u.dir, "")
	if err != nil {
		return nil, 0, err
	}
	u.spooled = append(u.spooled, file)
	size, err := io.Copy(file, r)
	return file, size, err
}

func (u *upload) close() {
	for _, file := range u.spooled {
		_ = file.Close()
		_ = os.Remove(file.Name()) // or else the next start does
	}
}

// unzip sorts a ZIP's entries into sources and assets, wherever in it they are.
func (u *upload) unzip(file *os.File, size int64, outermost bool) error {
	entries, err := u.list(file, size)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if u.listed += min(entry.UncompressedSize64, 1<<62); u.listed > uint64(u.expanded) {
			return u.errExpanded()
		}
	}
	slices.SortStableFunc(entries, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	for _, entry := range entries {
		name := path.Base(strings.ReplaceAll(entry.Name, `\`, "/"))
		from := source{name, int64(entry.UncompressedSize64), func() (io.ReadCloser, error) { return u.open(entry) }}
		switch extension := strings.ToLower(path.Ext(name)); {
		case entry.FileInfo().IsDir() || strings.HasPrefix(name, "._"): // macOS adds one of those for each file
		case u.assets.add(from):
		case extension == ".json" || extension == ".jsonl":
			u.sources = append(u.sources, from)
		case extension == ".zip" && outermost:
			if err := u.unzipInner(from); err != nil {
				return err
			}
		}
	}
	return nil
}

func (u *upload) unzipInner(from source) error {
	content, err := from.open()
	if err != nil {
		return err
	}
	defer content.Close()
	file, size, err := u.spool(content)
	if err != nil {
		return err
	}
	return u.unzip(file, size, false)
}

func (u *upload) list(file *os.File, size int64) ([]*zip.File, error) {
	r := &rationed{ReaderAt: file, left: &u.directory}
	archive, err := zip.NewReader(r, size)
	switch r.left = nil; {
	case u.directory < 0:
		return nil, tooLarge("The ZIP has too many files. Import it in parts.")
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // no name is used as a path
		// Were its start taken, chats would lose their images for good: a second import adds only new messages.
		return nil, invalid("The ZIP is cut short or damaged, so nothing was imported. Download it again.")
	}
	return archive.File, nil
}

// rationed fails once it has read too much, for as long as left is set.
type rationed struct {
	io.ReaderAt
	left *int64
}

func (r *rationed) ReadAt(p []byte, at int64) (int, error) {
	if r.left != nil {
		if *r.left -= int64(len(p)); *r.left < 0 {
			return 0, fs.ErrInvalid
		}
	}
	return r.ReaderAt.ReadAt(p, at)
}

func (u *upload) open(entry *zip.File) (io.ReadCloser, error) {
	if entry.Flags&1 != 0 {
		return nil, invalid("%s is locked with a password. Unpack the ZIP, and pack it again without one.", entry.Name)
	}
	if u.opened.Add(int64(entry.UncompressedSize64)) > 2*u.expanded {
		return nil, u.errExpanded()
	}
	content, err := entry.Open()
	return unpacking{content, entry.Name}, blame(entry.Name, err)
}

// unpacking tells a damaged entry, which is the sender's to mend, from a failing disk.
type unpacking struct {
	io.ReadCloser
	name string
}

func (u unpacking) Read(p []byte) (int, error) {
	n, err := u.ReadCloser.Read(p)
	return n, blame(u.name, err)
}

func blame(name string, err error) error {
	if _, disk := errors.AsType[*fs.PathError](err); err == nil || disk || errors.Is(err, io.EOF) {
		return err
	}
	return invalid("%s cannot be unpacked (%v). Download the ZIP again.", name, err)
}
