package store

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"strings"

	"github.com/parley-chat/parley/internal/store/db"
)

// passageIndex is the SQL for finding passages, which the two databases do not share.
type passageIndex interface {
	indexPassage(ctx context.Context, conn db.DBTX, id int64, keys []int64) error
	// postings gives a query with a row for each group, in order: the ids of its passages, with commas between.
	postings(groups [][]int64) (query string, arg any)
	enableVectors(ctx context.Context) error
	vector(values []float32) any
	// distance is the cosine distance between the column embedding and the parameter $1.
	distance() string
	scrub(ctx context.Context) error
}

// IndexPassage makes a passage findable by keys, which are not negative.
func (tx *Tx) IndexPassage(ctx context.Context, id int64, keys []int64) error {
	return tx.driver.indexPassage(ctx, tx.conn, id, keys)
}

// Postings gives, for each group of keys, the passages that have one of them.
func (s *Store) Postings(ctx context.Context, groups [][]int64) ([][]int64, error) {
	query, arg := s.driver.postings(groups)
	rows, err := s.conn.QueryContext(ctx, query, arg)
	return collect(rows, err, func() (ids []int64, err error) {
		var list sql.NullString // one text costs far less than a row for each id
		if err := rows.Scan(&list); err != nil || !list.Valid {
			return nil, err
		}
		for text := range strings.SplitSeq(list.String, ",") {
			id, err := strconv.ParseInt(text, 10, 64)
			if err != nil {
				return nil, err
			}
			ids = append(ids, id)
		}
		return ids, nil
	})
}

// EnableVectors must have succeeded before anything else is done with vectors.
func (s *Store) EnableVectors(ctx context.Context) error { return s.driver.enableVectors(ctx) }

// SaveVector keeps what a model made of a passage, beside what other models did. The passage may be gone.
func (tx *Tx) SaveVector(ctx context.Context, collectionID, model string, passageID int64, values []float32) error {
	_, err := tx.conn.ExecContext(ctx, `INSERT INTO passage_vectors (passage_id, model, collection_id, embedding)
		SELECT id, $2, $3, $4 FROM passages WHERE id = $1 ON CONFLICT DO NOTHING`, passageID, model, collectionID, tx.driver.vector(values))
	return err
}

// LastEmbedded gives the last of a document's passages that has a vector of a model's, or 0.
func (s *Store) LastEmbedded(ctx context.Context, documentID, model string) (id int64, err error) {
	err = s.conn.QueryRowContext(ctx, `SELECT COALESCE(MAX(p.id), 0) FROM passages p JOIN passage_vectors v ON v.passage_id = p.id
		WHERE p.document_id = $1 AND v.model = $2`, documentID, model).Scan(&id)
	return id, err
}

// DeleteSomeVectors deletes a few of a collection's vectors that are not of the model keep.
func (tx *Tx) DeleteSomeVectors(ctx context.Context, collectionID, keep string) (int64, error) {
	result, err := tx.conn.ExecContext(ctx, `DELETE FROM passage_vectors WHERE (passage_id, model) IN (
		SELECT passage_id, model FROM passage_vectors WHERE collection_id = $1 AND model < $2
		UNION ALL SELECT passage_id, model FROM passage_vectors WHERE collection_id = $1 AND model > $2 LIMIT 100)`, collectionID, keep)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Neighbour is a passage, and its cosine distance from a query.
type Neighbour struct {
	ID       int64
	Distance float64
}

// Nearest compares a vector with all of a collection's.
func (s *Store) Nearest(ctx context.Context, collectionID, model string, values []float32, limit int) ([]Neighbour, error) {
	rows, err := s.conn.QueryContext(ctx, `SELECT passage_id, COALESCE(`+s.driver.distance()+`, 2) AS distance FROM passage_vectors
		WHERE collection_id = $2 AND model = $3 ORDER BY distance, passage_id LIMIT $4`, s.driver.vector(values), collectionID, model, limit)
	return collect(rows, err, func() (n Neighbour, err error) {
		err = rows.Scan(&n.ID, &n.Distance)
		return n, err
	})
}

// Scrub takes what was deleted out of the database's files, as far as that can be done while it runs.
func (s *Store) Scrub(ctx context.Context) error { return s.driver.scrub(ctx) }

func collect[T any](rows *sql.Rows, err error, scan func() (T, error)) (list []T, _ error) {
	if err != nil {
		return nil, err
	}
	for err == nil && rows.Next() {
		var value T
		value, err = scan()
		list = append(list, value)
	}
	return list, errors.Join(err, rows.Err(), rows.Close())
}

func joinKeys(keys []int64, base int, separator string) string {
	texts := make([]string, len(keys))
	for i, key := range keys {
		texts[i] = strconv.FormatInt(key, base)
	}
	return strings.Join(texts, separator)
}
