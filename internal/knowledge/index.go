package knowledge

import (
	"context"
	"errors"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/extract"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/jobs"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

// passagesPerWrite keeps each transaction to a few milliseconds, since chats wait behind it on SQLite.
const passagesPerWrite = 16

// errOvertaken ends work on a document or a site that was changed or deleted meanwhile.
var errOvertaken = errors.New("it was changed meanwhile")

func (s *Service) indexAll(ctx context.Context) error {
	for ctx.Err() == nil {
		doc, err := s.store.OldestDocument(ctx, queued)
		if store.Missing(err) {
			return nil
		} else if err != nil {
			return err
		}
		if err := s.index(ctx, doc); err != nil && !errors.Is(err, errOvertaken) {
			return err
		}
		s.wakeEmbedder()
	}
	return ctx.Err()
}

// index replaces a document's passages. It stays queued until the last is stored, so a restart begins it again.
func (s *Service) index(ctx context.Context, doc db.Document) error {
	var pieces []piece
	err := jobs.Guard(func() (err error) {
		pieces, doc.Problem, err = s.read(ctx, doc)
		return err
	})
	if ctx.Err() != nil || store.Unavailable(err) {
		return errors.Join(ctx.Err(), err)
	}
	doc.Status, doc.Passages = ready, int64(len(pieces))
	if err != nil {
		doc.Status, doc.Problem = failed, explain(doc, err)
	}
	if err := s.clear(ctx, doc.ID); err != nil {
		return err
	}
	for batch := range slices.Chunk(pieces, passagesPerWrite) {
		if err := s.addPassages(ctx, doc, batch); err != nil {
			return err
		}
	}
	return s.whileCurrent(ctx, doc, func(tx *store.Tx) error { return tx.SaveDocument(ctx, db.SaveDocumentParams(doc)) })
}

// scanOnly is what a page without text is extracted as.
var scanOnly = regexp.MustCompile(`(?m)^(## Page \d+|\(This page is a scan.*)$`)

func (s *Service) read(ctx context.Context, doc db.Document) (_ []piece, warning string, _ error) {
	if doc.FileID == "" {
		return nil, "", fault.Invalid("", "%s", doc.Problem)
	}
	f, content, err := s.open(ctx, doc)
	if err != nil {
		return nil, "", err
	}
	defer func() { _ = content.Close() }()
	read, err := extract.Read(ctx, f.Name, content)
	switch {
	case err != nil:
		return nil, "", err
	case strings.TrimSpace(read.Markdown) == "":
		return nil, "", fault.Invalid("", "This file holds no text.")
	case len(read.Scans) == 0:
		return split(read.Markdown), "", nil
	case strings.TrimSpace(scanOnly.ReplaceAllString(read.Markdown, "")) == "":
		return nil, "", fault.Invalid("", "This file is a scan: it has pictures of pages, and no text. Run it through text recognition (OCR) first.")
	}
	return split(read.Markdown), "Some of its pages are scans without text, and cannot be searched.", nil
}

func explain(doc db.Document, err error) string {
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		return refusal.Message
	}
	if errors.Is(err, extract.ErrUnsupported) {
		return "This type of file has no text that can be read."
	}
	slog.Error("could not read a document", "document", doc.ID, "error", err)
	return "Something went wrong inside Parley while reading it. The server's log has the cause."
}

func (s *Service) addPassages(ctx context.Context, doc db.Document, batch []piece) error {
	keys := make([][]int64, len(batch))
	for i, p := range batch {
		keys[i] = keysOf(doc.CollectionID, indexed(doc.Title, p))
	}
	return s.whileCurrent(ctx, doc, func(tx *store.Tx) error {
		id, err := tx.LastPassageID(ctx)
		if err != nil {
			return err
		}
		// The clock keeps an old citation's id from ever naming a new passage.
		id = max(id, time.Now().UnixMicro())
		for i, p := range batch {
			id++
			if err := tx.InsertPassage(ctx, db.InsertPassageParams{ID: id, DocumentID: doc.ID, Section: p.section, Opening: p.opening, Text: p.text}); err != nil {
				return err
			}
			if err := tx.IndexPassage(ctx, id, keys[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// whileCurrent commits fn unless the document has changed since it was read.
func (s *Service) whileCurrent(ctx context.Context, doc db.Document, fn func(*store.Tx) error) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, doc.CollectionID); err != nil {
			return err
		}
		now, err := tx.Document(ctx, doc.ID)
		if store.Missing(err) || err == nil && now.FileID != doc.FileID {
			return errOvertaken
		} else if err != nil {
			return err
		}
		return fn(tx)
	})
}
