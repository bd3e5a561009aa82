package store

import (
	"context"
	"database/sql"
	"strings"
	"sync"

	"github.com/parley-chat/parley/internal/store/db"
)

// cleaned replaces NUL and invalid UTF-8 in arguments. PostgreSQL refuses
// them, and models, tools and addresses produce both.
type cleaned struct{ db.DBTX }

func clean(args []any) []any {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			if valid := strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD"); valid != text {
				args[i] = valid
			}
		}
	}
	return args
}

func (c cleaned) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	return c.DBTX.ExecContext(ctx, query, clean(args)...)
}

func (c cleaned) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return c.DBTX.QueryContext(ctx, query, clean(args)...)
}

func (c cleaned) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	return c.DBTX.QueryRowContext(ctx, query, clean(args)...)
}

// prepared keeps SQLite statements compiled, since compiling one costs more
// than running it. It also hides cancellation: the queries are short, watching
// a context costs a goroutine for each, and interrupting one would roll back
// everything that shares its commit.
type prepared struct {
	db.DBTX
	statements sync.Map
}

func (p *prepared) statement(query string) (*sql.Stmt, error) {
	if stmt, ok := p.statements.Load(query); ok {
		return stmt.(*sql.Stmt), nil
	}
	stmt, err := p.PrepareContext(context.Background(), query)
	if err != nil {
		return nil, err
	}
	if first, raced := p.statements.LoadOrStore(query, stmt); raced {
		return first.(*sql.Stmt), stmt.Close()
	}
	return stmt, nil
}

func (p *prepared) ExecContext(_ context.Context, query string, args ...any) (sql.Result, error) {
	stmt, err := p.statement(query)
	if err != nil {
		return nil, err
	}
	return stmt.Exec(args...)
}

func (p *prepared) QueryContext(_ context.Context, query string, args ...any) (*sql.Rows, error) {
	stmt, err := p.statement(query)
	if err != nil {
		return nil, err
	}
	return stmt.Query(args...)
}

func (p *prepared) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	stmt, err := p.statement(query)
	if err != nil {
		// Only database/sql can make a Row that carries the error.
		return p.DBTX.QueryRowContext(ctx, query, args...)
	}
	return stmt.QueryRow(args...)
}

func (p *prepared) exec(query string) error {
	_, err := p.ExecContext(context.Background(), query)
	return err
}

func (p *prepared) close() {
	for _, stmt := range p.statements.Range {
		_ = stmt.(*sql.Stmt).Close()
	}
}
