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
	// match gives a query for the texts that have the word owner and one that
	// starts with each of words, and the value of its parameter $5.
	match(owner string, words []string) (query, arg string)
}

// ownerWord is indexed with each text, so that a search reads one user's and not everyone's.
func ownerWord(userID string) string { return "0" + strings.ReplaceAll(userID, "-", "") }

// Index makes a message, or with no messageID a title, findable by words.
func (tx *Tx) Index(ctx context.Context, ownerID, conversationID, messageID string, words []string) error {
	return tx.driver.index(ctx, tx.conn, conversationID, messageID, append(words, ownerWord(ownerID)))
}

// UnindexMessages makes a conversation's messages unfindable.
func (tx *Tx) UnindexMessages(ctx context.Context, conversationID string) error {
	_, err := tx.conn.ExecContext(ctx, "DELETE FROM search_docs WHERE conversation_id = $1 AND message_id <> ''", conversationID)
	return err
}

// Hit is a text that a search found. Without a MessageID it is the title.
type Hit struct{ ConversationID, MessageID string }

// Search pages as the query Conversations does, through the texts that match
// words. It gives up to each of them from a conversation: the title, then the newest messages.
func (s *Store) Search(ctx context.Context, page db.ConversationsParams, words []string, each int) ([]Hit, error) {
	matches, arg := s.driver.match(ownerWord(page.OwnerID), words)
	rows, err := s.conn.QueryContext(ctx, `SELECT id, message_id FROM (
			SELECT c.id, c.updated_at, found.message_id,
				ROW_NUMBER() OVER (PARTITION BY c.id ORDER BY found.message_id <> '', found.message_id DESC) AS place
			FROM (`+matches+`) found CROSS JOIN conversations c
			WHERE c.id = found.conversation_id AND c.owner_id = $1 AND c.deleted_at = 0 AND NOT c.fleeting
				AND (c.agent_id = $7 OR $7 = '') AND c.updated_at <= $2 AND (c.updated_at < $2 OR c.id < $3)
		) ranked WHERE place <= $6 ORDER BY updated_at DESC, id DESC, place LIMIT $4`,
		page.OwnerID, page.UpdatedAt, page.ID, page.Page, arg, each, page.AgentID)
	if err != nil {
		return nil, err
	}
	var hits []Hit
	for err == nil && rows.Next() {
		var hit Hit
		err = rows.Scan(&hit.ConversationID, &hit.MessageID)
		hits = append(hits, hit)
	}
	return hits, errors.Join(err, rows.Err(), rows.Close())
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

func (*sqlite) match(owner string, words []string) (query, arg string) {
	return "SELECT d.* FROM search_words CROSS JOIN search_docs d WHERE d.id = search_words.rowid AND search_words MATCH $5",
		`"` + owner + `" "` + strings.Join(words, `"* "`) + `"*`
}

func (*postgres) index(ctx context.Context, conn db.DBTX, conversationID, messageID string, words []string) error {
	_, err := conn.ExecContext(ctx, `INSERT INTO search_docs VALUES ($1, $2, $3::text::tsvector)
		ON CONFLICT (conversation_id, message_id) DO UPDATE SET words = excluded.words`,
		conversationID, messageID, strings.Join(words, " "))
	return err
}

func (*postgres) match(owner string, words []string) (query, arg string) {
	return "SELECT conversation_id, message_id FROM search_docs WHERE words @@ $5::text::tsquery", owner + " & " + strings.Join(words, ":* & ") + ":*"
}
