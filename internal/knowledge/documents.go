package knowledge

import (
	"cmp"
	"context"
	"io"
	"path"
	"slices"
	"strconv"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// How a document stands.
const (
	queued  = "queued"
	ready   = "ready"
	failed  = "failed"
	deleted = "deleted"
)

const (
	documentsPerPage = 50
	passagesPerPage  = 30
	passagesAbove    = 3 // the one that was cited
)

// Document is a file or a web page in a collection.
type Document struct {
	ID        string `json:"id"`
	Path      string `json:"path" doc:"For a web page, its address."`
	Title     string `json:"title"`
	Crawled   bool   `json:"crawled"`
	Size      int64  `json:"size"`
	Status    string `json:"status" enum:"queued,ready,failed"`
	Problem   string `json:"problem" doc:"Why it failed, or what of it was left out."`
	Passages  int64  `json:"passages"`
	UpdatedAt int64  `json:"updatedAt"`
}

func documentOf(d db.Document) Document {
	return Document{d.ID, d.Path, d.Title, d.SiteID != "", d.Size, d.Status, d.Problem, d.Passages, d.UpdatedAt}
}

// Documents gives a page of a collection's documents by path, or of those with a problem.
func (s *Service) Documents(ctx context.Context, actor access.Actor, id, after string, troubled bool) (list []Document, next string, err error) {
	if _, err := Find(ctx, s.store.Queries, id, actor.Use); err != nil {
		return nil, "", err
	}
	rows, err := s.store.Documents(ctx, db.DocumentsParams{CollectionID: id, After: after, Troubled: troubled, Page: documentsPerPage + 1})
	if len(rows) > documentsPerPage {
		rows, next = rows[:documentsPerPage], rows[documentsPerPage-1].Path
	}
	for _, row := range rows {
		list = append(list, documentOf(row))
	}
	return list, next, err
}

func (s *Service) findDocument(ctx context.Context, id string, check func(access.Resource) error) (db.Document, db.Collection, error) {
	doc, err := s.store.Document(ctx, id)
	if err != nil {
		return doc, db.Collection{}, store.OrNotFound(err, "document")
	}
	collection, err := Find(ctx, s.store.Queries, doc.CollectionID, check)
	if fault.Is(err, fault.KindNotFound) {
		err = fault.NotFound("document")
	}
	return doc, collection, err
}

// Passage is a piece of a document's text.
type Passage struct {
	ID   int64  `json:"id"`
	Text string `json:"text" doc:"Markdown."`
}

// DocumentText is a stretch of a document.
type DocumentText struct {
	Document
	CollectionID string    `json:"collectionId"`
	Collection   string    `json:"collection" doc:"Its name."`
	Items        []Passage `json:"items"`
	Previous     string    `json:"previous" doc:"The cursor of the stretch before. Empty on the first one."`
	Next         string    `json:"next"`
}

// Read gives a document's text from a cursor, or around a passage. If that passage is gone, it starts at the top.
func (s *Service) Read(ctx context.Context, actor access.Actor, id string, cursor, around int64) (DocumentText, error) {
	doc, collection, err := s.findDocument(ctx, id, actor.Use)
	if err != nil {
		return DocumentText{}, err
	}
	text := DocumentText{Document: documentOf(doc), CollectionID: collection.ID, Collection: collection.Name, Items: []Passage{}}
	if cursor == 0 && around > 0 {
		if cursor, err = s.back(ctx, id, around, passagesAbove); err != nil {
			return text, err
		}
	}
	previous, err := s.back(ctx, id, cursor, passagesPerPage)
	if err != nil {
		return text, err
	}
	if previous != cursor {
		text.Previous = strconv.FormatInt(previous, 10)
	}
	rows, err := s.store.PassagesFrom(ctx, id, cursor, passagesPerPage+1)
	if len(rows) > passagesPerPage {
		rows, text.Next = rows[:passagesPerPage], strconv.FormatInt(rows[passagesPerPage].ID, 10)
	}
	for _, row := range rows {
		text.Items = append(text.Items, Passage{row.ID, row.Opening + row.Text})
	}
	return text, err
}

// back gives the passage that is up to steps before another.
func (s *Service) back(ctx context.Context, documentID string, from int64, steps int32) (int64, error) {
	rows, err := s.store.PassagesBefore(ctx, documentID, from, steps)
	slices.Reverse(rows)
	return append(rows, db.Passage{ID: from})[0].ID, err
}

// Original opens the file that a document was made of. The caller closes it.
func (s *Service) Original(ctx context.Context, actor access.Actor, id string) (file.File, io.ReadSeekCloser, error) {
	doc, _, err := s.findDocument(ctx, id, actor.Use)
	if err != nil {
		return file.File{}, nil, err
	}
	return s.open(ctx, doc)
}

func (s *Service) open(ctx context.Context, doc db.Document) (file.File, io.ReadSeekCloser, error) {
	row, err := s.store.File(ctx, doc.FileID)
	if err != nil {
		return file.File{}, nil, store.OrNotFound(err, "file")
	}
	content, err := s.files.Open(file.File(row))
	return file.File(row), content, err
}

// DeleteDocument removes a document, its passages and its file.
func (s *Service) DeleteDocument(ctx context.Context, actor access.Actor, id string) error {
	doc, _, err := s.findDocument(ctx, id, actor.Edit)
	if err != nil {
		return err
	}
	return s.discard(ctx, doc.CollectionID, actor.Edit, func(tx *store.Tx, _ db.Collection) error {
		return tx.DiscardDocuments(ctx, doc.CollectionID, id)
	})
}

func titleOf(doc db.Document) string { return cmp.Or(doc.Title, path.Base(doc.Path)) }
