package store

import (
	"context"
	"errors"
	"strings"

	"github.com/parley-chat/parley/internal/store/db"
)

// searcher is the SQL for search, which the two databases do not share. Words
// hold letters and digits only, so they need no escaping.
type searcher interface {
	index(ctx context.Context, conn db.DBTX, conversationID, messageID string, words []string) error
	// match gives a query for the conversations in which one text has a word
	// that starts with each of words, and the value of its parameter $5.
	match(words []string) (query, arg string)
}

// Index makes a message, or with no messageID a title, findable by words.
func (tx *Tx) Index(ctx context.Context, conversationID, messageID string, words []string) error {
	return tx.driver.index(ctx, tx.conn, conversationID, messageID, words)
}

// Search is the query Conversations, narrowed to those that match words.
func (s *Store) Search(ctx context.Context, page db.ConversationsParams, words []string) ([]string, error) {
	matches, arg := s.driver.match(words)
	rows, err := s.conn.QueryContext(ctx, `SELECT id FROM conversations
		WHERE owner_id = $1 AND deleted_at = 0 AND updated_at <= $2 AND (updated_at < $2 OR id < $3) AND id IN (`+matches+`)
		ORDER BY updated_at DESC, id DESC LIMIT $4`, page.OwnerID, page.UpdatedAt, page.ID, page.Page, arg)
	if err != nil {
		return nil, err
	}
	var ids []string
	for err == nil && rows.Next() {
		var id string
		err = rows.Scan(&id)
		ids = append(ids, id)
	}
	return ids, errors.Join(err, rows.Err(), rows.Close())
}

func (*sqlite) index(ctx context.Context, conn db.DBTX, conversationID, messageID string, words []string) error {
	const where = "WHERE conversation_id = $1 AND message_id = $2"
	var id int64
	err := conn.QueryRowContext(ctx, "SELECT id FROM search_docs "+where, conversationID, messageID).Scan(&id)
	if Missing(err) {
		added, failed := conn.ExecContext(ctx, "INSERT INTO search_docs (conversation_id, message_id) VALUES ($1, $2)", conversationID, messageID)
		if failed != nil {
			return failed
		}
		id, err = added.LastInsertId()
	}
	if err != nil {
		return err
	}
	_, err = conn.ExecContext(ctx, "INSERT OR REPLACE INTO search_words (rowid, words) VALUES ($1, $2)", id, strings.Join(words, " "))
	return err
}

func (*sqlite) match(words []string) (query, arg string) {
	return "SELECT d.conversation_id FROM search_words JOIN search_docs d ON d.id = search_words.rowid WHERE search_words MATCH $5",
		`"` + strings.Join(words, `"* "`) + `"*`
}

func (*postgres) index(ctx context.Context, conn db.DBTX, conversationID, messageID string, words []string) error {
	_, err := conn.ExecContext(ctx, `INSERT INTO search_docs VALUES ($1, $2, $3::text::tsvector)
		ON CONFLICT (conversation_id, message_id) DO UPDATE SET words = excluded.words`,
		conversationID, messageID, strings.Join(words, " "))
	return err
}

func (*postgres) match(words []string) (query, arg string) {
	return "SELECT conversation_id FROM search_docs WHERE words @@ $5::text::tsquery", strings.Join(words, ":* & ") + ":*"
}
