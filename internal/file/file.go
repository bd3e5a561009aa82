// Package file keeps named, versioned files in a project's buckets. Versions
// with the same content share one blob.
package file

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/sync/singleflight"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/blob"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/words"
)

// MaxSize is the most that a file can hold.
const MaxSize = 100 << 20

// File is one version of a file.
type File struct {
	ID             string `json:"id"`
	ProjectID      string `json:"projectId"`
	Bucket         string `json:"bucket"`
	Name           string `json:"name"`
	Version        int64  `json:"version"`
	MediaType      string `json:"mediaType"`
	Size           int64  `json:"size"`
	Sha256         string `json:"sha256"`
	CreatedBy      string `json:"createdBy"`
	CreatedAt      int64  `json:"createdAt"`
	ConversationID string `json:"conversationId,omitempty" doc:"It is deleted with this conversation."`
	ExpiresAt      int64  `json:"expiresAt,omitempty" doc:"It is deleted then, unless a message has taken it."`
	Folded         string `json:"-"` // its name, for searching
}

// Attachment gives the file as a message holds it.
func (f File) Attachment() chat.Attachment {
	return chat.Attachment{ID: f.ID, Name: f.Name, MediaType: f.MediaType, Size: f.Size}
}

// Service stores files for an actor.
type Service struct {
	store *store.Store
	blobs *blob.Folder
	// linking keeps a blob from being deleted between its arrival and its row.
	linking  sync.Mutex
	deriving singleflight.Group
}

// New makes the service.
func New(s *store.Store, blobs *blob.Folder) *Service { return &Service{store: s, blobs: blobs} }

// Put stores content as the next version of a name, in the actor's project.
func (s *Service) Put(ctx context.Context, actor access.Actor, bucket, name, mediaType string, content io.Reader) (File, error) {
	if err := checkBucket(bucket); err != nil {
		return File{}, err
	}
	limits, err := s.Limits(ctx)
	if err != nil {
		return File{}, err
	}
	return s.Keep(ctx, File{ProjectID: actor.ProjectID, CreatedBy: actor.UserID, Bucket: bucket, Name: name, MediaType: mediaType}, content, limits.bytes())
}

// Attach stores a file that lives as long as a conversation of the actor's.
func (s *Service) Attach(ctx context.Context, actor access.Actor, conversationID, name, mediaType string, content io.Reader) (File, error) {
	f := File{ProjectID: actor.ProjectID, CreatedBy: actor.UserID, Bucket: Attachments, Name: name, MediaType: mediaType, ConversationID: conversationID}
	return s.Keep(ctx, f, content, MaxSize)
}

// Keep stores up to limit bytes as the file that f describes, for a caller that
// has checked who asks. A bucket whose name starts with _ is in no list.
func (s *Service) Keep(ctx context.Context, f File, content io.Reader, limit int64) (File, error) {
	if strings.TrimSpace(f.Name) == "" || len(f.Name) > 255 || strings.ContainsFunc(f.Name, unicode.IsControl) {
		return File{}, fault.Invalid("", "A file's name has up to 255 bytes, on one line.")
	}
	buffered := bufio.NewReader(content)
	start, _ := buffered.Peek(512) // an error comes again when the rest is read
	f.MediaType = mediaTypeOf(f, start)
	upload, err := s.blobs.Receive(io.LimitReader(buffered, limit+1))
	if err != nil {
		return File{}, err
	}
	defer upload.Discard()
	if upload.Size > limit {
		return File{}, tooLarge(f.Name, limit)
	}

	f.Size, f.Sha256 = upload.Size, upload.Sum
	s.linking.Lock()
	defer s.linking.Unlock()
	if err := upload.Keep(); err != nil {
		return File{}, err
	}
	if err = s.store.Write(ctx, func(tx *store.Tx) error { return insert(ctx, tx, &f) }); err != nil {
		return File{}, errors.Join(err, s.collect(ctx, f.Sha256))
	}
	return f, nil
}

// mediaTypeOf believes a picture's own bytes, then the sender, then the name.
func mediaTypeOf(f File, start []byte) string {
	if sniffed := http.DetectContentType(start); IsPicture(sniffed) {
		return sniffed
	}
	if f.MediaType != "" && f.MediaType != "application/octet-stream" && f.MediaType != "application/x-www-form-urlencoded" {
		return f.MediaType
	}
	return cmp.Or(mime.TypeByExtension(path.Ext(f.Name)), "application/octet-stream")
}

// IsPicture reports whether a media type is one that browsers and vision models show.
func IsPicture(mediaType string) bool {
	return mediaType == "image/png" || mediaType == "image/jpeg" || mediaType == "image/gif" || mediaType == "image/webp"
}

// insert adds f as the next version of its name.
func insert(ctx context.Context, tx *store.Tx, f *File) error {
	if err := tx.Lock(ctx, f.ProjectID+"/"+f.Bucket+"/"+f.Name); err != nil {
		return err
	}
	latest, err := tx.FileVersions(ctx, db.FileVersionsParams{ProjectID: f.ProjectID, Bucket: f.Bucket, Name: f.Name, Limit: 1})
	if err != nil {
		return err
	}
	f.ID, f.Version, f.CreatedAt, f.Folded = chat.NewID(), 1, time.Now().UnixMilli(), words.Fold(f.Name)
	if len(latest) > 0 {
		f.Version = latest[0].Version + 1
	}
	if checkBucket(f.Bucket) == nil {
		if err := tx.EnsureBucket(ctx, f.ProjectID, f.Bucket); err != nil {
			return err
		}
	}
	return tx.InsertFile(ctx, db.InsertFileParams(*f))
}

// Find describes a version that the actor may read.
func (s *Service) Find(ctx context.Context, actor access.Actor, id string) (File, error) {
	return find(ctx, s.store.Queries, id, actor.Use)
}

// Get opens a version. The caller closes its content.
func (s *Service) Get(ctx context.Context, actor access.Actor, id string) (File, io.ReadSeekCloser, error) {
	f, err := s.Find(ctx, actor, id)
	if err != nil {
		return f, nil, err
	}
	content, err := s.Open(f)
	return f, content, err
}

// Open gives the content of a file that the caller may read.
func (s *Service) Open(f File) (io.ReadSeekCloser, error) { return s.blobs.Get(f.Sha256) }

// Delete removes a version, or with all every version of its name.
func (s *Service) Delete(ctx context.Context, actor access.Actor, id string, all bool) error {
	f, err := find(ctx, s.store.Queries, id, actor.Edit)
	if err != nil {
		return err
	}
	if !all || f.Bucket == Attachments {
		return s.Remove(ctx, f)
	}
	return s.removeAll(ctx, func() ([]db.File, error) {
		return s.store.FileVersions(ctx, db.FileVersionsParams{ProjectID: f.ProjectID, Bucket: f.Bucket, Name: f.Name, Limit: pageSize})
	})
}

// Detach removes a conversation's files.
func (s *Service) Detach(ctx context.Context, conversationID string) error {
	return s.removeAll(ctx, func() ([]db.File, error) { return s.store.ConversationFiles(ctx, conversationID) })
}

// removeAll removes what next gives, until it gives nothing.
func (s *Service) removeAll(ctx context.Context, next func() ([]db.File, error)) error {
	for {
		rows, err := next()
		if err != nil || len(rows) == 0 {
			return err
		}
		for _, row := range rows {
			if err := s.Remove(ctx, File(row)); err != nil {
				return err
			}
		}
	}
}

// Remove deletes a version that the caller may delete, and with the last that
// has its content, that content and all that was made of it.
func (s *Service) Remove(ctx context.Context, f File) error {
	s.linking.Lock()
	defer s.linking.Unlock()
	if err := s.store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteFile(ctx, f.ID) }); err != nil {
		return err
	}
	return s.collect(ctx, f.Sha256)
}

func find(ctx context.Context, q *db.Queries, id string, check func(access.Resource) error) (File, error) {
	row, err := q.File(ctx, id)
	return File(row), cmp.Or(store.OrNotFound(err, "file"), check(access.Resource{Kind: "file", ProjectID: row.ProjectID}))
}

func (s *Service) collect(ctx context.Context, sum string) error {
	if used, err := s.store.ContentInUse(context.WithoutCancel(ctx), sum); used || err != nil {
		return err
	}
	return s.blobs.Delete(sum)
}
