package store

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"

	_ "modernc.org/sqlite/vec" // adds vec_distance_cosine to every connection

	"github.com/parley-chat/parley/internal/store/db"
)

func (*sqlite) indexPassage(ctx context.Context, conn db.DBTX, id int64, keys []int64) error {
	_, err := conn.ExecContext(ctx, "INSERT INTO passage_keys (rowid, keys) VALUES ($1, $2)", id, joinKeys(keys, 36, " "))
	return err
}

func (*sqlite) postings(groups [][]int64) (string, any) {
	matches := make([]string, len(groups))
	for i, keys := range groups {
		matches[i] = joinKeys(keys, 36, " OR ")
	}
	list, _ := json.Marshal(matches) // strings cannot fail
	return "SELECT (SELECT group_concat(rowid) FROM passage_keys WHERE passage_keys MATCH g.value) FROM json_each($1) g ORDER BY g.key", string(list)
}

func (*sqlite) enableVectors(context.Context) error { return nil }

func (*sqlite) vector(values []float32) any {
	data, _ := binary.Append(nil, binary.NativeEndian, values) // floats cannot fail
	return data
}

func (*sqlite) distance() string { return "vec_distance_cosine(embedding, $1)" }

// scrub empties the log, which holds pages as they were before secure_delete overwrote them.
func (s *sqlite) scrub(ctx context.Context) error {
	conn, err := s.pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() {
		_, _ = conn.ExecContext(context.WithoutCancel(ctx), "PRAGMA "+busyTimeout) // it only sets a number
		_ = conn.Close()
	}()
	// Writers wait while the log is cut, so most of it is copied first, and a slow reader is not waited for.
	if _, err := conn.ExecContext(ctx, "PRAGMA wal_checkpoint(PASSIVE); PRAGMA busy_timeout(250)"); err != nil {
		return err
	}
	var busy bool
	if err := conn.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, new(int), new(int)); err != nil || !busy {
		return err
	}
	return errors.New("the database was too busy to empty its log")
}
