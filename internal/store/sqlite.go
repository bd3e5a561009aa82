package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	modernc "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/parley-chat/parley/internal/store/db"
)

// lockWait lets a restart outwait the process that it replaces.
const lockWait = 3 * time.Second

const busyTimeout = "busy_timeout(5000)"

// sqlite has one connection that writes, a few that are kept for snapshots,
// and a pool for single reads.
type sqlite struct {
	pool      *sql.DB
	pinned    []*sql.Conn
	prepared  []*prepared
	snapshots chan *prepared
	writer    *writer
	owner     *flock.Flock
}

func openSQLite(ctx context.Context, dir string) (*Store, error) {
	options := url.Values{"_txlock": {"immediate"}, "_pragma": {
		busyTimeout, "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(ON)", "temp_store(MEMORY)",
		"secure_delete(ON)", // or deleted text would stay in free pages
	}}
	file := filepath.Join(dir, "parley.db")
	// SQLite would make it readable by every user of the machine. Its side files take after it.
	if created, err := os.OpenFile(file, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = created.Close()
	}
	pool, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(file)}).EscapedPath()+"?"+options.Encode())
	if err != nil {
		return nil, err
	}
	readers := min(runtime.GOMAXPROCS(0), 8)
	pool.SetMaxOpenConns(1 + 2*readers)
	pool.SetMaxIdleConns(1 + 2*readers)
	s := &sqlite{
		pool: pool, prepared: []*prepared{{DBTX: pool}}, snapshots: make(chan *prepared, readers),
		owner: flock.New(filepath.Join(dir, "parley.lock")),
	}
	if err := s.connect(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", file, err), s.close())
	}
	return newStore(s.prepared[0], s), nil
}

func (s *sqlite) connect(ctx context.Context) error {
	if err := migrate(ctx, s.pool, goose.DialectSQLite3, "postgres"); err != nil {
		return err
	}
	for i := range 1 + cap(s.snapshots) {
		conn, err := s.pool.Conn(ctx)
		if err != nil {
			return err
		}
		p := &prepared{DBTX: conn}
		s.pinned, s.prepared = append(s.pinned, conn), append(s.prepared, p)
		if i == 0 {
			s.writer = startWriter(p)
		} else {
			s.snapshots <- p
		}
	}
	return nil
}

func (s *sqlite) write(ctx context.Context, fn func(db.DBTX) error) error {
	return s.writer.do(ctx, fn)
}

func (s *sqlite) read(_ context.Context, fn func(db.DBTX) error) (err error) {
	conn := <-s.snapshots
	defer func() { s.snapshots <- conn }()
	if err := conn.exec("BEGIN"); err != nil {
		return err
	}
	defer func() {
		if end := conn.exec("ROLLBACK"); err == nil {
			err = end
		}
	}()
	return fn(conn)
}

// lock has nothing to do: there is one writer.
func (s *sqlite) lock(context.Context, db.DBTX, string) error { return nil }

func (s *sqlite) exclusive(ctx context.Context) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	ok, err := s.owner.TryLockContext(ctx, 20*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		return false, nil
	}
	return ok, err
}

func (s *sqlite) close() error {
	if s.writer != nil {
		s.writer.stop()
	}
	for _, p := range s.prepared {
		p.close()
	}
	var errs []error
	for _, conn := range s.pinned {
		errs = append(errs, conn.Close())
	}
	return errors.Join(append(errs, s.pool.Close(), s.owner.Close())...)
}

func sqliteUnavailable(err error) bool {
	e, ok := errors.AsType[*modernc.Error](err)
	if !ok {
		return errors.Is(err, errClosed)
	}
	switch e.Code() & 0xff {
	case codes.SQLITE_BUSY, codes.SQLITE_NOMEM, codes.SQLITE_READONLY, codes.SQLITE_IOERR, codes.SQLITE_FULL, codes.SQLITE_CANTOPEN:
		return true
	}
	return false
}
