package store

import (
	"context"
	"database/sql"
	sqldriver "database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/parley-chat/parley/internal/store/db"
)

const postgresConns = 20

type postgres struct {
	pool  *sql.DB
	owner *sql.Conn // holds the lock that Exclusive takes
}

func openPostgres(ctx context.Context, url string) (*Store, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("--database must be a postgres:// address: %w", err)
	}
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(postgresConns)
	pool.SetMaxIdleConns(postgresConns)
	if err := migrate(ctx, pool, goose.DialectPostgres, "sqlite"); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return newStore(pool, &postgres{pool: pool}), nil
}

func (p *postgres) write(ctx context.Context, fn func(db.DBTX) error) error {
	// A caller that goes away must not leave the commit's outcome open.
	return p.transact(context.WithoutCancel(ctx), nil, fn)
}

func (p *postgres) read(ctx context.Context, fn func(db.DBTX) error) error {
	return p.transact(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}, fn)
}

func (p *postgres) transact(ctx context.Context, options *sql.TxOptions, fn func(db.DBTX) error) error {
	tx, err := p.pool.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := fn(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func (p *postgres) lock(ctx context.Context, conn db.DBTX, key string) error {
	_, err := conn.ExecContext(ctx, "SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", key)
	return err
}

func (p *postgres) exclusive(ctx context.Context) (ok bool, err error) {
	if p.owner, err = p.pool.Conn(ctx); err != nil {
		return false, err
	}
	for end := time.Now().Add(lockWait); ; time.Sleep(50 * time.Millisecond) {
		err = p.owner.QueryRowContext(ctx, "SELECT pg_try_advisory_lock(hashtextextended('parley server', 0))").Scan(&ok)
		if ok || err != nil || time.Now().After(end) {
			return ok, err
		}
	}
}

func (p *postgres) close() error {
	if p.owner != nil {
		_ = p.owner.Close() // goes back to the pool, which is closed next
	}
	return p.pool.Close()
}

func postgresUnavailable(err error) bool {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Connection, rolled back, out of resources, shut down, and I/O.
		return slices.Contains([]string{"08", "40", "53", "57", "58"}, e.Code[:2])
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	return connecting || network || errors.Is(err, sqldriver.ErrBadConn) ||
		errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, io.ErrUnexpectedEOF)
}
