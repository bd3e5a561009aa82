package knowledge

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path"
	"strings"
	"time"
	"unicode"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/file"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
)

const (
	bucket    = "_knowledge"
	pathBytes = 1000
)

// Added says what an upload brought.
type Added struct {
	Documents int `json:"documents"`
}

// intake is where documents go, and from whom.
type intake struct {
	*Service
	collection db.Collection
	userID     string
	siteID     string
	limit      int64 // of a file, in bytes
}

func (s *Service) intake(ctx context.Context, collectionID, userID string, check func(access.Resource) error) (intake, error) {
	collection, err := Find(ctx, s.store.Queries, collectionID, check)
	if err != nil {
		return intake{}, err
	}
	limits, err := s.files.Limits(ctx)
	return intake{Service: s, collection: collection, userID: userID, limit: limits.Megabytes << 20}, err
}

// Upload adds a file, or the files in a ZIP. Each replaces the document that has its path.
func (s *Service) Upload(ctx context.Context, actor access.Actor, collectionID, name string, content io.Reader) (Added, error) {
	in, err := s.intake(ctx, collectionID, actor.UserID, actor.Edit)
	if err != nil {
		return Added{}, err
	}
	if name = cleanPath(name); name == "" || len(name) > pathBytes {
		return Added{}, fault.Invalid("name", "Give the file a name of up to %d bytes.", pathBytes)
	}
	f, err := in.keep(ctx, path.Base(name), content)
	if err != nil {
		return Added{}, err
	}
	if !strings.EqualFold(path.Ext(name), ".zip") {
		return Added{1}, in.put(ctx, db.Document{Path: name}, f)
	}
	count, err := in.unzip(ctx, f)
	return Added{count}, errors.Join(err, s.files.Remove(context.WithoutCancel(ctx), f))
}

// cleanPath tidies a label. It never names anything on disk.
func cleanPath(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, strings.ReplaceAll(name, `\`, "/"))
	return path.Clean("/" + strings.TrimSpace(name))[1:]
}

// keep stores a file that expires unless put takes it, so that a crash between the two leaves nothing.
func (in intake) keep(ctx context.Context, name string, content io.Reader) (file.File, error) {
	return in.files.Keep(ctx, file.File{
		ProjectID: in.collection.ProjectID, CreatedBy: in.userID, Bucket: bucket, Name: name, ExpiresAt: time.Now().Add(24 * time.Hour).UnixMilli(),
	}, content, in.limit)
}

// put makes f the content of the document at doc's path, and queues it. With no file, it fails with its problem.
func (in intake) put(ctx context.Context, doc db.Document, f file.File) error {
	doc.CollectionID, doc.SiteID, doc.Title = in.collection.ID, in.siteID, chat.Clip(titleOf(doc), labelBytes)
	doc.FileID, doc.Size, doc.Status, doc.UpdatedAt = f.ID, f.Size, queued, time.Now().UnixMilli()
	var spare string
	err := in.change(ctx, doc.CollectionID, background, func(tx *store.Tx, _ db.Collection) error {
		if _, err := tx.Site(ctx, in.siteID); in.siteID != "" && err != nil {
			return store.OrNotFound(err, "site")
		}
		old, err := tx.DocumentAt(ctx, doc.CollectionID, doc.Path)
		if err != nil && !store.Missing(err) {
			return err
		}
		if held, err := tx.File(ctx, old.FileID); err == nil && held.Sha256 == f.Sha256 && old.Status != failed {
			spare = f.ID
			return nil
		}
		doc.ID, spare = cmp.Or(old.ID, chat.NewID()), old.FileID
		return cmp.Or(tx.SaveDocument(ctx, db.SaveDocumentParams(doc)), tx.SetFileExpiry(ctx, f.ID, 0), tx.SetFileExpiry(ctx, spare, 1))
	})
	if err != nil {
		spare = f.ID
	}
	in.wakeIndexer()
	return cmp.Or(err, in.removeFile(context.WithoutCancel(ctx), spare))
}
