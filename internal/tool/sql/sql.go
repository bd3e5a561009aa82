// Package sql makes a toolkit that reads a PostgreSQL or MySQL database.
//
// Each call has a connection of its own, with a read-only transaction that is
// never committed, so no lock or setting outlives it.
package sql

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/tool"
)

// The limits on rows, unless a toolkit has its own, and whatever it has.
const (
	DefaultRowLimit = 200
	MaxRowLimit     = 10_000
)

const (
	maxCellBytes   = 4000
	maxResultBytes = 1 << 20
)

// Database is a toolkit.
type Database struct {
	Address
	Dial     outbound.Dial
	RowLimit int
	Timeout  time.Duration // for one statement
}

// table is a statement's result. A nil cell is NULL.
type table struct {
	Note    string      `json:"note,omitempty"`
	Columns []string    `json:"columns"`
	Rows    [][]*string `json:"rows"`

	limit, size int
}

// add reports whether there is room for more.
func (t *table) add(cells [][]byte) bool {
	if len(t.Rows) == t.limit || t.size > maxResultBytes {
		t.Note = strings.TrimSpace(fmt.Sprintf("Only the first %d rows are shown; there are more. %s", len(t.Rows), t.Note))
		return false
	}
	row := make([]*string, len(cells))
	for i, cell := range cells {
		if t.size += 4; cell == nil {
			continue
		}
		row[i] = new(strings.ToValidUTF8(string(cell[:min(len(cell), maxCellBytes)]), "\uFFFD"))
		if t.size += len(*row[i]); len(cell) > maxCellBytes {
			*row[i] += "…"
			t.Note = fmt.Sprintf("Values that end in … were cut at %d bytes.", maxCellBytes)
		}
	}
	t.Rows = append(t.Rows, row)
	return true
}

// The two databases disagree on where other kinds of comment end, so none may come first.
var reads = regexp.MustCompile(`(?i)^(?:[\s(]|--[ \t][^\r\n]*\r?\n)*(?:select|with|values|table|show|explain|describe|desc)\b`)

func (d Database) run(ctx context.Context, statement string, limit int) (table, error) {
	t := table{Rows: [][]*string{}, limit: limit}
	if !reads.MatchString(statement) || strings.ContainsRune(statement, 0) {
		return t, errors.New("only one statement that reads is allowed: it must start with SELECT, WITH, VALUES, TABLE, SHOW, EXPLAIN or DESCRIBE")
	}
	// The database stops the statement itself. This is for one that does not answer.
	ctx, cancel := context.WithTimeout(ctx, d.Timeout+5*time.Second)
	defer cancel()
	query := d.queryPostgres
	if d.MySQL {
		query = d.queryMySQL
	}
	err := query(ctx, statement, &t)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return t, fmt.Errorf("the database did not answer within %s", d.Timeout)
	}
	if err != nil {
		return t, errors.New(chat.Clip(outbound.Explain(err), 2000))
	}
	return t, nil
}

func notAllowed(word string) error {
	return fmt.Errorf("%s is not allowed anywhere in a query, since it can do more than read tables", word)
}

// Check signs in.
func (d Database) Check(ctx context.Context) error {
	_, err := d.run(ctx, "SELECT 1", 1)
	return err
}

// Tools contacts nothing.
func (d Database) Tools() tool.List {
	dialect := "PostgreSQL"
	if d.MySQL {
		dialect = "MySQL"
	}
	return tool.List{{
		Name: "schema", ReadOnly: true, Call: tool.Typed(d.schema),
		Description: "Lists the " + dialect + " database's tables and views, with their columns and keys.",
		Schema:      json.RawMessage(`{"type":"object","properties":{"table":{"type":"string","description":"Only tables whose name contains this."}}}`),
	}, {
		Name: "query", ReadOnly: true, Call: tool.Typed(d.query),
		Description: fmt.Sprintf("Runs one read-only %s statement, and gives up to %d rows. Look at the schema first.", dialect, d.RowLimit),
		Schema:      json.RawMessage(`{"type":"object","properties":{"sql":{"type":"string"}},"required":["sql"]}`),
	}}
}

func (d Database) query(ctx context.Context, _ tool.Input, args struct{ SQL string }) (tool.Result, error) {
	t, err := d.run(ctx, args.SQL, d.RowLimit)
	if err != nil {
		return tool.Failed("The query failed: %v", err), ctx.Err()
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(t)
	return tool.Result{Text: strings.TrimSpace(text.String())}, err
}

func (d Database) schema(ctx context.Context, _ tool.Input, args struct{ Table string }) (tool.Result, error) {
	statement := postgresSchema
	if d.MySQL {
		statement = mysqlSchema
	}
	t, err := d.run(ctx, fmt.Sprintf(statement, strings.ToLower(args.Table)), 50_000) // in hex, which needs no quoting
	if err != nil {
		return tool.Failed("The schema could not be read: %v", err), ctx.Err()
	}
	if len(t.Rows) == 0 {
		return tool.Result{Text: "There is no such table that this account can read."}, nil
	}
	var text strings.Builder
	for i, row := range t.Rows {
		if len(row) != 2 || row[0] == nil || row[1] == nil {
			return tool.Failed("The database described its tables in a way that Parley does not know."), nil
		}
		if i == 0 || *row[0] != *t.Rows[i-1][0] {
			text.WriteString(*row[0] + "\n")
		}
		text.WriteString("  " + *row[1] + "\n")
	}
	if t.Note != "" {
		text.WriteString("[The list was cut. Ask for some tables by name.]")
	}
	return tool.Result{Text: strings.TrimSpace(text.String())}, nil
}
