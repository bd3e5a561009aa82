package file

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/blob"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestFilesGoWhenTheirTimeIsUp(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	db := must(store.Open(ctx, dir, ""))
	t.Cleanup(func() { _ = db.Close() })
	s, actor := New(db, must(blob.Open(filepath.Join(dir, "files")))), access.Actor{ProjectID: "p", Roles: map[string]access.Role{"p": access.Owner}}
	must(0, db.Write(ctx, func(tx *store.Tx) error { return tx.InsertProject(ctx, "p", "", 0) }))
	must(0, s.SaveBucket(ctx, actor, Bucket{"logs", 30}))
	all := []File{
		must(s.Stage(ctx, actor, "unsent", "", strings.NewReader("a"))),
		must(s.Put(ctx, actor, "logs", "log", "", strings.NewReader("b"))),
		must(s.Put(ctx, actor, "files", "lasting", "", strings.NewReader("c"))),
	}
	must(0, s.KeepDerived(ctx, all[1], "text", []byte("b")))
	for _, c := range []struct {
		days int
		left string
	}{{6, "unsent log lasting"}, {8, "log lasting"}, {31, "lasting"}} {
		must(0, s.Sweep(ctx, time.Now().AddDate(0, 0, c.days)))
		var left []string
		for _, f := range all {
			if _, err := s.Find(ctx, actor, f.ID); err == nil {
				left = append(left, f.Name)
			}
		}
		if got := strings.Join(left, " "); got != c.left {
			t.Errorf("after %d days: got %q, want %q", c.days, got, c.left)
		}
	}
	must(0, s.KeepDerived(ctx, all[1], "late", []byte("b")))
	if derived := must(os.ReadDir(filepath.Join(dir, "files", "derived"))); len(derived) > 0 {
		t.Errorf("what was made of a deleted file remains: %v", derived)
	}
}
