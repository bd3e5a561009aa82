package knowledge

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/slug"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// CollectionInput is what an editor saves.
type CollectionInput struct {
	Name        string `json:"name" maxLength:"100"`
	Description string `json:"description" required:"false" maxLength:"500" doc:"Agents read it, to know when to search."`
	Shared      bool   `json:"shared" required:"false" doc:"Every user may read it. Only an admin can set this."`
}

// Collection is one with how its indexing stands.
type Collection struct {
	ID string `json:"id"`
	CollectionInput
	Editable  bool   `json:"editable"`
	Documents int64  `json:"documents"`
	Queued    int64  `json:"queued" doc:"Documents that are still to be read."`
	Failed    int64  `json:"failed"`
	Passages  int64  `json:"passages"`
	Embedded  int64  `json:"embedded" doc:"Passages that the embedding model has done."`
	Ranking   string `json:"ranking" enum:"keywords,building,hybrid"`
	Problem   string `json:"problem" doc:"Why there is no search by meaning although there is an embedding model."`

	embeddedWith string
}

func resource(row db.Collection) access.Resource {
	return access.Resource{Kind: "collection", ProjectID: row.ProjectID, Shared: row.Shared}
}

// Find reads a collection if check allows it.
func Find(ctx context.Context, q *db.Queries, id string, check func(access.Resource) error) (db.Collection, error) {
	row, err := q.Collection(ctx, id)
	return row, cmp.Or(store.OrNotFound(err, "collection"), check(resource(row)))
}

// change runs fn in a transaction that has a collection to itself, if check allows it.
func (s *Service) change(ctx context.Context, id string, check func(access.Resource) error, fn func(*store.Tx, db.Collection) error) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, id); err != nil {
			return err
		}
		row, err := Find(ctx, tx.Queries, id, check)
		if err != nil {
			return err
		}
		return fn(tx, row)
	})
}

// background is the check for work that an editor has already asked for.
func background(access.Resource) error { return nil }

func (s *Service) view(ctx context.Context, actor access.Actor, row db.Collection) (Collection, error) {
	c := Collection{
		ID: row.ID, CollectionInput: CollectionInput{row.Name, row.Description, row.Shared},
		Editable: actor.Edit(resource(row)) == nil, Ranking: "keywords", embeddedWith: row.EmbeddedWith,
	}
	model, _, hasModel := s.models.Embedding()
	counts, err := s.store.CollectionCounts(ctx, row.ID)
	for _, n := range counts {
		switch n.Status {
		case deleted:
			continue
		case queued:
			c.Queued += n.Documents
		case failed:
			c.Failed += n.Documents
		}
		c.Documents, c.Passages = c.Documents+n.Documents, c.Passages+n.Passages
		if hasModel && n.EmbeddedWith == model {
			c.Embedded += n.Passages
		}
	}
	if !hasModel {
		return c, err
	}
	if c.Problem = s.vectorsMissing(); c.Problem == "" {
		c.Ranking, c.Problem = "hybrid", s.whyStalled(row.ID)
		if c.Passages > 0 && (row.EmbeddedWith != model || c.Embedded < c.Passages) {
			c.Ranking = "building"
		}
	}
	return c, err
}

// List gives the collections that the actor may read.
func (s *Service) List(ctx context.Context, actor access.Actor) ([]Collection, error) {
	return s.readable(ctx, actor, nil)
}

// readable is List, narrowed to ids if there are any.
func (s *Service) readable(ctx context.Context, actor access.Actor, ids []string) (list []Collection, err error) {
	rows, err := s.store.CollectionsFor(ctx, actor.UserID)
	for _, row := range rows {
		if (ids == nil || slices.Contains(ids, row.ID)) && actor.Use(resource(row)) == nil {
			c, err := s.view(ctx, actor, row)
			if err != nil {
				return nil, err
			}
			list = append(list, c)
		}
	}
	return list, err
}

// Get gives one collection.
func (s *Service) Get(ctx context.Context, actor access.Actor, id string) (Collection, error) {
	row, err := Find(ctx, s.store.Queries, id, actor.Use)
	if err != nil {
		return Collection{}, err
	}
	return s.view(ctx, actor, row)
}

// Save changes the collection id, or adds one to the actor's project if id is empty.
func (s *Service) Save(ctx context.Context, actor access.Actor, id string, in CollectionInput) (_ Collection, err error) {
	save := func(tx *store.Tx, row db.Collection) error {
		if err := actor.Share(); in.Shared && !row.Shared && err != nil {
			return err
		}
		if row.Name, row.Description, row.Shared = strings.TrimSpace(in.Name), strings.TrimSpace(in.Description), in.Shared; row.Name == "" {
			return fault.Invalid("name", "Give the collection a name.")
		}
		return cmp.Or(actor.Edit(resource(row)), tx.SaveCollection(ctx, db.SaveCollectionParams(row)))
	}
	if id == "" {
		id = slug.ID(in.Name, "collection")
		err = s.store.Write(ctx, func(tx *store.Tx) error { return save(tx, db.Collection{ID: id, ProjectID: actor.ProjectID}) })
	} else {
		err = s.change(ctx, id, actor.Edit, save)
	}
	if err != nil {
		return Collection{}, err
	}
	return s.Get(ctx, actor, id)
}

// Retry has the documents that failed read again, and a stalled embedding taken up.
func (s *Service) Retry(ctx context.Context, actor access.Actor, id string) error {
	err := s.change(ctx, id, actor.Edit, func(tx *store.Tx, _ db.Collection) error { return tx.RetryDocuments(ctx, id) })
	if err == nil {
		s.setStalled(id, nil)
		s.wakeIndexer()
		s.wakeEmbedder()
	}
	return err
}

// Delete removes a collection with all that is in it.
func (s *Service) Delete(ctx context.Context, actor access.Actor, id string) error {
	return s.discard(ctx, id, actor.Edit, func(tx *store.Tx, row db.Collection) error {
		row.Deleted = true
		return cmp.Or(tx.SaveCollection(ctx, db.SaveCollectionParams(row)), tx.DiscardDocuments(ctx, id, ""))
	})
}
