// Package blob keeps the contents of files in a folder, named by their SHA-256.
package blob

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
)

// Folder is a blob store on the local disk.
type Folder struct{ dir string }

// Open prepares dir, and drops the uploads that a crash left unfinished.
func Open(dir string) (*Folder, error) {
	f := &Folder{dir}
	if err := os.RemoveAll(f.incoming()); err != nil {
		return nil, err
	}
	return f, os.MkdirAll(f.incoming(), 0o700)
}

func (f *Folder) incoming() string { return filepath.Join(f.dir, "incoming") }

// Upload is content that is on disk and has no name yet.
type Upload struct {
	Sum  string
	Size int64
	path string
	dir  string
}

// Receive streams r to disk. The caller must Keep or Discard the upload.
func (f *Folder) Receive(r io.Reader) (*Upload, error) {
	file, err := os.CreateTemp(f.incoming(), "")
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	size, err := io.Copy(io.MultiWriter(file, hash), r)
	u := &Upload{Sum: hex.EncodeToString(hash.Sum(nil)), Size: size, path: file.Name(), dir: f.dir}
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		u.Discard()
		return nil, err
	}
	return u, nil
}

// Keep makes the content durable under its Sum.
func (u *Upload) Keep() error {
	if err := os.Rename(u.path, filepath.Join(u.dir, u.Sum)); err != nil || runtime.GOOS == "windows" {
		return err // Windows cannot sync a folder
	}
	dir, err := os.Open(u.dir)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// Discard drops the content, unless it was kept.
func (u *Upload) Discard() { _ = os.Remove(u.path) }

// Get opens the content with the given sum.
func (f *Folder) Get(sum string) (io.ReadSeekCloser, error) {
	return os.Open(filepath.Join(f.dir, sum))
}

// Delete removes the content with the given sum, if it is there, and all that was made of it.
func (f *Folder) Delete(sum string) error {
	return errors.Join(os.RemoveAll(f.derived(sum)), os.RemoveAll(filepath.Join(f.dir, sum)))
}

func (f *Folder) derived(sum string) string { return filepath.Join(f.dir, "derived", sum) }

// Derived reads what KeepDerived stored.
func (f *Folder) Derived(sum, name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(f.derived(sum), name))
}

// KeepDerived stores something that was made of the content with the given sum.
func (f *Folder) KeepDerived(sum, name string, data []byte) error {
	u, err := f.Receive(bytes.NewReader(data))
	if err != nil {
		return err
	}
	defer u.Discard()
	if err := os.MkdirAll(f.derived(sum), 0o700); err != nil {
		return err
	}
	return os.Rename(u.path, filepath.Join(f.derived(sum), name))
}
