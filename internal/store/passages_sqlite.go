package store

import (
	"context"
	"encoding/binary"
	"encoding/json"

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
	_, err := s.pool.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	return err
}
