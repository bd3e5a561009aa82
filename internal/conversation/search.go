package conversation

import (
	"context"
	"log/slog"
	"time"

	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// Messages are indexed in batches, off the path of an answer. A search first
// catches up, so it finds what was said a moment ago.
const (
	indexAfter = 3 * time.Second
	indexBatch = 50
)

func (s *Service) search(ctx context.Context, page db.ConversationsParams, query string) (rows []db.Conversation, err error) {
	wanted := words(query)
	if len(wanted) == 0 {
		return nil, nil
	}
	// On a full disk, what is indexed already can still be found.
	if err := s.index(ctx); err != nil && !store.Unavailable(err) {
		return nil, err
	}
	ids, err := s.store.Search(ctx, page, wanted)
	for _, id := range ids {
		row, err := s.store.Conversation(ctx, id)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, err
}

func (s *Service) indexLater() {
	select {
	case s.unindexed <- struct{}{}:
	default:
	}
}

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
		if err := s.index(ctx); err != nil && ctx.Err() == nil {
			slog.Error("index messages for search", "error", err)
		}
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

func indexMessage(ctx context.Context, tx *store.Tx, row db.Message) error {
	m, err := store.Message(ctx, tx.Queries, row)
	if err != nil {
		return err
	}
	if err := tx.Index(ctx, row.ConversationID, row.ID, words(m.Text())); err != nil {
		return err
	}
	return tx.MarkIndexed(ctx, row.ID)
}
