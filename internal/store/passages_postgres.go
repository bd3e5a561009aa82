package store

import (
	"context"
	"encoding/json"

	"github.com/parley-chat/parley/internal/store/db"
)

func (*postgres) indexPassage(ctx context.Context, conn db.DBTX, id int64, keys []int64) error {
	_, err := conn.ExecContext(ctx, "INSERT INTO passage_keys VALUES ($1, $2::text::bigint[])", id, "{"+joinKeys(keys, 10, ",")+"}")
	return err
}

func (*postgres) postings(groups [][]int64) (string, any) {
	arrays := make([]string, len(groups))
	for i, keys := range groups {
		arrays[i] = "{" + joinKeys(keys, 10, ",") + "}"
	}
	return `WITH g AS MATERIALIZED (SELECT wanted::bigint[], place FROM unnest($1::text[]) WITH ORDINALITY u (wanted, place))
		SELECT (SELECT string_agg(passage_id::text, ',') FROM passage_keys WHERE keys && g.wanted) FROM g ORDER BY place`, arrays
}

// enableVectors is not a migration, since pgvector may be installed later or never.
func (p *postgres) enableVectors(ctx context.Context) error {
	_, err := p.pool.ExecContext(ctx, `CREATE EXTENSION IF NOT EXISTS vector;
		CREATE TABLE IF NOT EXISTS passage_vectors (
			passage_id    BIGINT NOT NULL REFERENCES passages (id) ON DELETE CASCADE,
			model         TEXT NOT NULL,
			collection_id TEXT NOT NULL,
			embedding     vector NOT NULL,
			PRIMARY KEY (passage_id, model)
		);
		CREATE INDEX IF NOT EXISTS passage_vectors_by_collection ON passage_vectors (collection_id, model)`)
	return err
}

func (*postgres) vector(values []float32) any {
	text, _ := json.Marshal(values) // they came as JSON
	return string(text)
}

// distance gives NULL, as SQLite does, for a vector of zeros.
func (*postgres) distance() string { return "NULLIF(embedding <=> $1::vector, 'NaN')" }

// scrub leaves it to autovacuum.
func (*postgres) scrub(context.Context) error { return nil }
