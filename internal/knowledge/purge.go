package knowledge

import (
	"context"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// discard commits mark, which hides things at once, and then removes them for good.
func (s *Service) discard(ctx context.Context, collectionID string, check func(access.Resource) error, mark func(*store.Tx, db.Collection) error) error {
	if err := s.change(ctx, collectionID, check, mark); err != nil {
		return err
	}
	if s.purge(ctx) != nil { // the caller left, say
		s.run("purge", s.purge)
	}
	return nil
}

// resumePurge finishes what a restart cut short, if anything.
func (s *Service) resumePurge(ctx context.Context) error {
	collections, err := s.store.AllCollections(ctx)
	if err != nil || len(collections) == 0 {
		return err
	}
	return s.purge(ctx)
}

// purge removes all that is marked as deleted.
func (s *Service) purge(ctx context.Context) error {
	s.purging.Lock()
	defer s.purging.Unlock()
	// Read first: one that is marked later may still have documents when the loop ends.
	collections, err := s.store.AllCollections(ctx)
	if err != nil {
		return err
	}
	for {
		doc, err := s.store.OldestDocument(ctx, deleted)
		if store.Missing(err) {
			break
		} else if err != nil {
			return err
		}
		if err := s.purgeDocument(ctx, doc); err != nil {
			return err
		}
	}
	for _, c := range collections {
		if !c.Deleted {
			continue
		}
		if err := s.store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteCollection(ctx, c.ID) }); err != nil {
			return err
		}
	}
	return s.store.Scrub(ctx)
}

func (s *Service) purgeDocument(ctx context.Context, doc db.Document) error {
	if err := s.clear(ctx, doc.ID); err != nil {
		return err
	}
	if err := s.removeFile(ctx, doc.FileID); err != nil {
		return err
	}
	return s.store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteDocument(ctx, doc.ID) })
}

// clear deletes a document's passages, and with them their keys and vectors.
func (s *Service) clear(ctx context.Context, documentID string) error {
	return s.drain(ctx, func(tx *store.Tx) (int64, error) { return tx.DeleteSomePassages(ctx, documentID) })
}

func (s *Service) removeFile(ctx context.Context, id string) error {
	row, err := s.store.File(ctx, id)
	if store.Missing(err) {
		return nil
	} else if err != nil {
		return err
	}
	return s.files.Remove(ctx, file.File(row))
}
