package conversation

import (
	"cmp"
	"context"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/words"
)

// Messages are indexed in batches, off the path of an answer. A search first
// catches up, so it finds what was said a moment ago.
const (
	indexAfter = 3 * time.Second
	indexBatch = 50
)

// Hit is a title or a message that a search found.
type Hit struct {
	Conversation chat.Conversation `json:"conversation"`
	MessageID    string            `json:"messageId,omitempty" doc:"Empty if it is the title. The message may be on another branch."`
	Role         chat.Role         `json:"role,omitempty" enum:"user,assistant"`
	Snippet      []Span            `json:"snippet"`
}

const hitsPerConversation = 3

// Search gives the first hits for a query, from the newest conversations on.
func (s *Service) Search(ctx context.Context, actor access.Actor, query string) (hits []Hit, err error) {
	found, rows, err := s.search(ctx, firstPage(actor), query, hitsPerConversation)
	for i, row := range rows {
		hit, text := Hit{Conversation: store.Conversation(row), MessageID: found[i].MessageID}, row.Title
		if hit.MessageID != "" {
			m, err := store.LoadMessage(ctx, s.store.Queries, row.ID, hit.MessageID)
			if err != nil && !store.Missing(err) {
				return nil, err
			}
			hit.Role, text = m.Role, searchable(m)
		}
		if hit.Snippet = snippet(text, words.Of(query)); text != "" && actor.Converse(hit.Conversation) == nil {
			hits = append(hits, hit)
		}
	}
	return hits, err
}

// search gives hits, and the conversation of each.
func (s *Service) search(ctx context.Context, page db.ConversationsParams, query string, each int) (hits []store.Hit, rows []db.Conversation, err error) {
	wanted := words.Of(query)
	if len(wanted) == 0 {
		return nil, nil, nil
	}
	// On a full disk, what is indexed already can still be found.
	if err := s.index(ctx); err != nil && !store.Unavailable(err) {
		return nil, nil, err
	}
	hits, err = s.store.Search(ctx, page, wanted, each)
	for _, hit := range hits {
		row, err := s.store.Conversation(ctx, hit.ConversationID)
		if err != nil && !store.Missing(err) {
			return nil, nil, err
		}
		rows = append(rows, row)
	}
	return hits, rows, err
}

func searchable(m chat.Message) string { return cmp.Or(m.Plain(), m.Label()) }

func (s *Service) keepIndex() {
	ctx := s.background
	for {
		select {
		case <-s.unindexed:
		case <-ctx.Done():
			return
		}
		select {
		case <-time.After(indexAfter):
		case <-ctx.Done():
			return
		}
		s.report("index messages", s.index(ctx))
	}
}

func (s *Service) index(ctx context.Context) error {
	s.indexing.Lock()
	defer s.indexing.Unlock()
	more, err := s.store.AnyUnindexed(ctx)
	for more && err == nil {
		err = s.store.Write(ctx, func(tx *store.Tx) error {
			rows, err := tx.Unindexed(ctx, indexBatch)
			more = len(rows) == indexBatch
			for _, row := range rows {
				if err := indexMessage(ctx, tx, row); err != nil {
					return err
				}
			}
			return err
		})
	}
	return err
}

func indexMessage(ctx context.Context, tx *store.Tx, row db.UnindexedRow) error {
	m, err := store.Message(ctx, tx.Queries, row.Message)
	if err != nil {
		return err
	}
	if err := tx.Index(ctx, row.OwnerID, row.Message.ConversationID, m.ID, words.Of(searchable(m))); err != nil {
		return err
	}
	return tx.MarkIndexed(ctx, m.ID)
}
