package knowledge

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
)

const (
	results    = 8
	candidates = 40 // that each ranking puts forward
	queryBytes = 2000
	queryWait  = 10 * time.Second // for the embedding model
)

// FoundPassages is what a search gives.
type FoundPassages struct {
	Sources []chat.Source `json:"sources" doc:"The best first."`
	Note    string        `json:"note" doc:"Why the search was less than it could be, if it was."`
}

// Search finds the passages that answer a query, in those of the collections that the actor may read.
func (s *Service) Search(ctx context.Context, actor access.Actor, ids []string, query string) (found FoundPassages, err error) {
	if query = chat.Clip(strings.TrimSpace(query), queryBytes); query == "" {
		return found, fault.Invalid("query", "Say what to search for.")
	}
	collections, err := s.readable(ctx, actor, ids)
	if err != nil {
		return found, err
	}
	if len(collections) == 0 {
		return found, fault.NotFound("collection")
	}
	keywords, err := s.byKeywords(ctx, collections, query)
	if err != nil {
		return found, err
	}
	meaning, note := s.byMeaning(ctx, collections, query)
	if slices.ContainsFunc(collections, func(c Collection) bool { return c.Queued > 0 }) {
		note += " Some documents are still being read, and were not searched."
	}
	found = FoundPassages{[]chat.Source{}, strings.TrimSpace(note)}
	for _, id := range fuse(keywords, meaning) {
		source, err := s.source(ctx, actor.UserID, id)
		if store.Missing(err) {
			continue
		} else if err != nil {
			return found, err
		}
		source.Number = len(found.Sources) + 1
		if found.Sources = append(found.Sources, source); source.Number == results {
			break
		}
	}
	return found, nil
}

// source is the only way from an id to a passage's text, and its query checks the reader.
func (s *Service) source(ctx context.Context, userID string, id int64) (chat.Source, error) {
	row, err := s.store.PassageFor(ctx, id, userID)
	return chat.Source{
		Title: row.Title, Text: strings.TrimSpace(row.Passage.Opening + row.Passage.Text), CollectionID: row.CollectionID,
		Collection: row.Collection, DocumentID: row.Passage.DocumentID, PassageID: id, Path: row.Path, Section: row.Passage.Section,
	}, err
}

// byMeaning ranks passages by their vectors. It never fails a search: its note says what was left to keywords.
func (s *Service) byMeaning(ctx context.Context, collections []Collection, query string) (_ []int64, note string) {
	model, embed, ok := s.models.Embedding()
	if !ok || s.vectorsMissing() != "" {
		return nil, ""
	}
	ready := slices.DeleteFunc(slices.Clone(collections), func(c Collection) bool { return c.embeddedWith != model })
	if slices.ContainsFunc(collections, func(c Collection) bool { return c.embeddedWith != model && c.Passages > 0 }) {
		note = "The index for search by meaning is being built, so keywords stood in for it."
	}
	if len(ready) == 0 {
		return nil, note
	}
	wait, cancel := context.WithTimeout(ctx, queryWait)
	defer cancel()
	vectors, err := embed(wait, []string{query})
	if err != nil {
		return nil, "Only keywords were used, because the embedding model failed: " + chat.Clip(err.Error(), 300)
	}
	scores := map[int64]float64{}
	for _, c := range ready {
		nearest, err := s.store.Nearest(ctx, c.ID, model, vectors[0], candidates)
		if err != nil {
			slog.Error("could not compare vectors", "collection", c.ID, "model", model, "error", err)
			return nil, "Only keywords were used, because the stored vectors could not be compared with the embedding model's."
		}
		for _, n := range nearest {
			scores[n.ID] = -n.Distance
		}
	}
	return best(scores), note
}

// fuse is reciprocal rank fusion. Its constant is small, so that the first of
// one ranking (an exact code, say) is not buried by what is middling in both.
func fuse(keywords, meaning []int64) []int64 {
	scores := map[int64]float64{}
	for _, ids := range [][]int64{keywords, meaning} {
		for rank, id := range ids {
			scores[id] += 1 / float64(5+rank)
		}
	}
	return best(scores)
}

// indexed is what stands for a passage in both indexes.
func indexed(title string, p piece) string {
	return title + "\n" + p.section + "\n" + p.opening + p.text
}
