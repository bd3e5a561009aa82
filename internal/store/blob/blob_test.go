package blob

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/iotest"
)

const helloSum = "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824"

func open(t *testing.T, dir string) *Folder {
	t.Helper()
	f, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func receiveHello(t *testing.T, f *Folder) *Upload {
	t.Helper()
	u, err := f.Receive(strings.NewReader("hello"))
	if err != nil || u.Sum != helloSum || u.Size != 5 {
		t.Fatalf("got %+v, %v", u, err)
	}
	return u
}

func wantNothingStored(t *testing.T, f *Folder) {
	t.Helper()
	if _, err := f.Get(helloSum); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("Get gave %v", err)
	}
	if left, err := os.ReadDir(f.incoming()); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestKeptContentLastsUntilItIsDeleted(t *testing.T) {
	dir := t.TempDir()
	for range 2 { // the same content may come twice
		u := receiveHello(t, open(t, dir))
		if err := u.Keep(); err != nil {
			t.Fatal(err)
		}
		u.Discard()
	}
	f := open(t, dir)
	content, err := f.Get(helloSum)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(iotest.TestReader(content, []byte("hello")), content.Close(), f.Delete(helloSum), f.Delete(helloSum)); err != nil {
		t.Fatal(err)
	}
	wantNothingStored(t, f)
}

func TestADiscardedUploadLeavesNothing(t *testing.T) {
	f := open(t, t.TempDir())
	receiveHello(t, f).Discard()
	wantNothingStored(t, f)
}

func TestABrokenUploadLeavesNothing(t *testing.T) {
	f := open(t, t.TempDir())
	_, err := f.Receive(io.MultiReader(strings.NewReader("hello"), iotest.ErrReader(io.ErrUnexpectedEOF)))
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
	wantNothingStored(t, f)
}

func TestAnUploadThatACrashLeftIsDropped(t *testing.T) {
	dir := t.TempDir()
	receiveHello(t, open(t, dir))
	wantNothingStored(t, open(t, dir))
}
