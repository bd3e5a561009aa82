package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/store/storetest"
)

// open gives a store that the test may close early.
func open(t *testing.T, dir, url string) (*store.Store, func()) {
	t.Helper()
	s, err := store.Open(t.Context(), dir, url)
	ok(t, err)
	closeOnce := sync.OnceFunc(func() { ok(t, s.Close()) })
	t.Cleanup(closeOnce)
	return s, closeOnce
}

func openSQLite(t *testing.T, dir string) *store.Store {
	s, _ := open(t, dir, "")
	return s
}

func set(t *testing.T, s *store.Store, name, value string) error {
	return s.Write(t.Context(), func(tx *store.Tx) error { return tx.SaveSetting(t.Context(), name, value) })
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	storetest.Stores(t, func(t *testing.T, s *store.Store) {
		refusal := errors.New("no")
		err := s.Write(t.Context(), func(tx *store.Tx) error { return errors.Join(tx.SaveSetting(t.Context(), "a", "1"), refusal) })
		if !errors.Is(err, refusal) {
			t.Errorf("got %v", err)
		}
		got(s.Settings(t.Context())).is(t, nil)
	})
}

func TestReadSeesOneSnapshot(t *testing.T) {
	storetest.Stores(t, func(t *testing.T, s *store.Store) {
		ok(t, s.Read(t.Context(), func(q *db.Queries) error {
			got(q.Settings(t.Context())).is(t, nil)
			ok(t, set(t, s, "a", "1"))
			got(q.Settings(t.Context())).is(t, nil)
			return nil
		}))
		got(s.Settings(t.Context())).is(t, []db.Setting{{Name: "a", Value: "1"}})
	})
}

func TestLockLosesNoUpdate(t *testing.T) {
	storetest.Stores(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		ok(t, set(t, s, "marks", ""))
		errs := make([]error, 40)
		var wg sync.WaitGroup
		for i := range errs {
			wg.Go(func() {
				errs[i] = s.Write(ctx, func(tx *store.Tx) error {
					locking := tx.Lock(ctx, "marks")
					rows, err := tx.Settings(ctx)
					if err := errors.Join(locking, err); err != nil {
						return err
					}
					return tx.SaveSetting(ctx, "marks", rows[0].Value+"|")
				})
			})
		}
		wg.Wait()
		ok(t, errors.Join(errs...))
		got(s.Settings(ctx)).is(t, []db.Setting{{Name: "marks", Value: strings.Repeat("|", len(errs))}})
	})
}

func TestAConversationHasOneForegroundRun(t *testing.T) {
	storetest.Stores(t, func(t *testing.T, s *store.Store) {
		addChat(t, s.Queries)
		save := func(id, parentID, status string) error {
			return s.SaveRun(t.Context(), db.SaveRunParams{ID: id, ConversationID: "c", ParentID: parentID, Status: status})
		}
		for _, status := range []string{"queued", "running", "waiting"} {
			ok(t, save("first", "", status))
			if err := save("second", "", "queued"); err == nil || store.Unavailable(err) {
				t.Fatalf("beside a run that is %s, a second gave %v", status, err)
			}
		}
		ok(t, save("child", "first", "running"))
		ok(t, save("first", "", "ended"))
		ok(t, save("second", "", "queued"))
	})
}

func TestActorHasTheRolesOfItsMemberships(t *testing.T) {
	storetest.Stores(t, func(t *testing.T, s *store.Store) {
		ada, bob := addUser(t, s.Queries, "ada"), addUser(t, s.Queries, "bob")
		ok(t, s.InsertMember(t.Context(), ada.ID, bob.ProjectID, "member"))
		got(s.Actor(t.Context(), ada.ID)).is(t, access.Actor{UserID: ada.ID, Roles: map[string]access.Role{ada.ProjectID: "owner", bob.ProjectID: "member"}})
	})
}

func TestASecondServerIsRefusedUntilTheFirstCloses(t *testing.T) {
	storetest.Both(t, func(t *testing.T, url string) {
		t.Parallel() // the second server waits a few seconds for the first to go
		dir := t.TempDir()
		first, closeFirst := open(t, dir, url)
		ok(t, first.Exclusive(t.Context()))
		second, _ := open(t, dir, url)
		if err := second.Exclusive(t.Context()); err == nil || !strings.Contains(err.Error(), "another Parley server") {
			t.Fatalf("got %v", err)
		}
		ok(t, set(t, second, "by", "a command")) // as `parley user` writes beside a server

		closeFirst()
		third, _ := open(t, dir, url)
		ok(t, third.Exclusive(t.Context()))
		got(third.Settings(t.Context())).is(t, []db.Setting{{Name: "by", Value: "a command"}})
	})
}

func TestTheDataFolderMayHaveAnyName(t *testing.T) {
	t.Chdir(t.TempDir())
	for i, name := range []string{"My Data", "what?mode=ro", "no #1", "100%20", "données", "a:b"} {
		for _, dir := range []string{name, filepath.Join(t.TempDir(), name)} {
			ok(t, os.Mkdir(dir, 0o700))
			ok(t, set(t, openSQLite(t, dir), "n", strconv.Itoa(i)))
			_, err := os.Stat(filepath.Join(dir, "parley.db"))
			ok(t, err)
		}
	}
}
