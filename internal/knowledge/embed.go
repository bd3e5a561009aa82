package knowledge

import (
	"context"
	"errors"

	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const (
	passagesPerCall = 32
	failuresInARow  = 3 // show that the model is at fault, and not a document
)

// embedder gives passages the vectors of one model.
type embedder struct {
	*Service
	model string
	embed func(context.Context, []string) ([][]float32, error)
}

var errModelChanged = errors.New("another embedding model was chosen")

func (s *Service) embedAll(ctx context.Context) error {
	model, embed, ok := s.models.Embedding()
	if !ok {
		return nil
	}
	collections, err := s.store.AllCollections(ctx)
	if err != nil || len(collections) == 0 {
		return err
	}
	if ok, err := s.enableVectors(ctx); !ok {
		return err
	}
	var failures []error
	for _, c := range collections {
		err := embedder{s, model, embed}.collection(ctx, c)
		if errors.Is(err, errModelChanged) {
			return nil // the change has asked for another round
		}
		s.setStalled(c.ID, err)
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// collection builds the model's vectors beside any older ones. Only when it has
// been through every document do searches use them, and the older ones go.
func (e embedder) collection(ctx context.Context, c db.Collection) (failure error) {
	done := e.model
	if c.EmbeddedWith != e.model {
		done = "none" // no document's mark is believed, since its vectors may have been deleted since
	}
	docs, err := e.store.UnembeddedDocuments(ctx, c.ID, done)
	if err != nil || len(docs) == 0 && c.EmbeddedWith == e.model {
		return err
	}
	inARow := 0
	for _, doc := range docs {
		switch err := e.document(ctx, doc); {
		case err == nil || errors.Is(err, errOvertaken):
			inARow = 0
		case errors.Is(err, errModelChanged):
			return err
		default:
			if failure, inARow = err, inARow+1; inARow == min(failuresInARow, len(docs)) {
				return failure
			}
		}
	}
	if err := e.store.Write(ctx, func(tx *store.Tx) error { return tx.SetCollectionModel(ctx, c.ID, e.model) }); err != nil {
		return err
	}
	return errors.Join(failure, e.drain(ctx, func(tx *store.Tx) (int64, error) { return tx.DeleteSomeVectors(ctx, c.ID, e.model) }))
}

// document goes on from the last passage that has a vector.
func (e embedder) document(ctx context.Context, doc db.Document) error {
	last, err := e.store.LastEmbedded(ctx, doc.ID, e.model)
	for err == nil {
		if model, _, _ := e.models.Embedding(); model != e.model {
			return errModelChanged
		}
		var batch []db.Passage
		if batch, err = e.store.PassagesFrom(ctx, doc.ID, last+1, passagesPerCall); err != nil {
			return err
		}
		if len(batch) == 0 {
			doc.EmbeddedWith = e.model
			return e.whileCurrent(ctx, doc, func(tx *store.Tx) error { return tx.SaveDocument(ctx, db.SaveDocumentParams(doc)) })
		}
		last, err = batch[len(batch)-1].ID, e.passages(ctx, doc, batch)
	}
	return err
}

func (e embedder) passages(ctx context.Context, doc db.Document, batch []db.Passage) error {
	texts := make([]string, len(batch))
	for i, p := range batch {
		texts[i] = indexed(doc.Title, piece{p.Section, p.Opening, p.Text})
	}
	vectors, err := e.embed(ctx, texts)
	if err != nil {
		return err
	}
	return e.whileCurrent(ctx, doc, func(tx *store.Tx) error {
		for i, p := range batch {
			if err := tx.SaveVector(ctx, doc.CollectionID, e.model, p.ID, vectors[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// enableVectors reports whether the database can hold vectors. Once it can, it is not asked again.
func (s *Service) enableVectors(ctx context.Context) (bool, error) {
	if s.hasVectors {
		return true, nil
	}
	err := s.store.EnableVectors(ctx)
	if ctx.Err() != nil || store.Unavailable(err) {
		return false, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hasVectors, s.noVectors = err == nil, ""; err != nil {
		s.noVectors = "Search by meaning needs the extension pgvector, and PostgreSQL could not load it: " + err.Error()
	}
	return s.hasVectors, nil
}

func (s *Service) vectorsMissing() (why string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.noVectors
}

func (s *Service) setStalled(collectionID string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if delete(s.stalled, collectionID); err != nil {
		s.stalled[collectionID] = "The embedding model failed: " + chat.Clip(err.Error(), 300)
	}
}

func (s *Service) whyStalled(collectionID string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stalled[collectionID]
}
