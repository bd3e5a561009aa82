package store_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

func TestABadJobDoesNotSpoilItsGroupCommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, s := t.Context(), openSQLite(t, t.TempDir())
		// start gives a function for the job's outcome, once the job waits for the writer or has it.
		start := func(name string, then func(*store.Tx) error) func() error {
			done := make(chan error, 1)
			go func() {
				done <- s.Write(ctx, func(tx *store.Tx) error { return errors.Join(tx.SaveSetting(ctx, name, ""), then(tx)) })
			}()
			synctest.Wait()
			return func() error { return <-done }
		}
		release := make(chan error)
		holding := start("holding", func(*store.Tx) error { return <-release })
		before := start("before", func(*store.Tx) error { return nil })
		bad := map[string]func() error{
			"refused":     start("refuses", func(*store.Tx) error { return errors.New("refused") }),
			"FOREIGN KEY": start("breaks", func(tx *store.Tx) error { return tx.InsertMember(ctx, "nobody", "nothing", "") }),
			"panic":       start("panics", func(*store.Tx) error { panic("oops") }),
		}
		var committed []db.Setting
		after := start("after", func(*store.Tx) (err error) {
			committed, err = s.Settings(ctx)
			return err
		})
		close(release)

		ok(t, errors.Join(holding(), before(), after()))
		if len(committed) != 1 {
			t.Errorf("the jobs did not share a commit: the last one saw %v on disk", committed)
		}
		for want, outcome := range bad {
			if err := outcome(); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
		got(s.Settings(ctx)).is(t, []db.Setting{{Name: "holding"}, {Name: "before"}, {Name: "after"}})
	})
}

func TestAWriteAfterCloseIsUnavailable(t *testing.T) {
	s, closeStore := open(t, t.TempDir(), "")
	closeStore()
	if err := set(t, s, "a", "1"); !store.Unavailable(err) {
		t.Errorf("got %v", err)
	}
}
