// Package file keeps named, versioned files in a project's buckets. Versions
// with the same content share one blob.
package file

import (
	"cmp"
	"context"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/chat"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/blob"
	"github.com/parley-chat/parley/internal/store/db"
)

// MaxSize is the most that a file can hold.
const MaxSize = 100 << 20

var validBucket = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,62}$`)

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
}

// Service stores files for an actor.
type Service struct {
	store *store.Store
	blobs *blob.Folder
	// linking keeps a blob from being deleted between its arrival and its row.
	linking sync.Mutex
}

// New makes the service.
func New(s *store.Store, blobs *blob.Folder) *Service { return &Service{store: s, blobs: blobs} }

// Put stores content as the next version of a name, in the actor's personal project.
func (s *Service) Put(ctx context.Context, actor access.Actor, bucket, name, mediaType string, content io.Reader) (File, error) {
	return s.put(ctx, actor, "", bucket, name, mediaType, content)
}

// Attach stores a file that lives as long as a conversation of the actor's.
func (s *Service) Attach(ctx context.Context, actor access.Actor, conversationID, name, mediaType string, content io.Reader) (File, error) {
	return s.put(ctx, actor, conversationID, "attachments", name, mediaType, content)
}

func (s *Service) put(ctx context.Context, actor access.Actor, conversationID, bucket, name, mediaType string, content io.Reader) (File, error) {
	if !validBucket.MatchString(bucket) {
		return File{}, fault.Invalid("", "A bucket's name has up to 63 small letters, digits and dashes.")
	}
	if strings.TrimSpace(name) == "" || len(name) > 255 || strings.ContainsFunc(name, unicode.IsControl) {
		return File{}, fault.Invalid("", "A file's name has up to 255 bytes, on one line.")
	}
	upload, err := s.blobs.Receive(io.LimitReader(content, MaxSize+1))
	if err != nil {
		return File{}, err
	}
	defer upload.Discard()
	if upload.Size > MaxSize {
		return File{}, fault.New(fault.KindTooLarge, "A file can have at most %d MiB.", MaxSize>>20)
	}

	f := File{
		ID: chat.NewID(), ProjectID: actor.ProjectID, Bucket: bucket, Name: name, MediaType: cmp.Or(mediaType, "application/octet-stream"),
		Size: upload.Size, Sha256: upload.Sum, CreatedBy: actor.UserID, CreatedAt: time.Now().UnixMilli(), ConversationID: conversationID,
	}
	s.linking.Lock()
	defer s.linking.Unlock()
	if err := upload.Keep(); err != nil {
		return File{}, err
	}
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		latest, err := tx.LatestFileVersion(ctx, f.ProjectID, bucket, name)
		if err != nil && !store.Missing(err) {
			return err
		}
		f.Version = latest + 1
		return tx.InsertFile(ctx, db.InsertFileParams(f))
	})
	if err != nil {
		return File{}, errors.Join(err, s.collect(ctx, f.Sha256))
	}
	return f, nil
}

// Get opens a version. The caller closes its content.
func (s *Service) Get(ctx context.Context, actor access.Actor, id string) (File, io.ReadSeekCloser, error) {
	f, err := s.find(ctx, id, actor.Use)
	if err != nil {
		return f, nil, err
	}
	content, err := s.blobs.Get(f.Sha256)
	return f, content, err
}

// Delete removes a version, and its content unless another has the same.
func (s *Service) Delete(ctx context.Context, actor access.Actor, id string) error {
	f, err := s.find(ctx, id, actor.Edit)
	if err != nil {
		return err
	}
	return s.delete(ctx, f)
}

// Detach removes a conversation's files.
func (s *Service) Detach(ctx context.Context, conversationID string) error {
	rows, err := s.store.ConversationFiles(ctx, conversationID)
	for _, row := range rows {
		if err := s.delete(ctx, File(row)); err != nil {
			return err
		}
	}
	return err
}

func (s *Service) delete(ctx context.Context, f File) error {
	s.linking.Lock()
	defer s.linking.Unlock()
	if err := s.store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteFile(ctx, f.ID) }); err != nil {
		return err
	}
	return s.collect(ctx, f.Sha256)
}

func (s *Service) find(ctx context.Context, id string, check func(access.Resource) error) (File, error) {
	row, err := s.store.File(ctx, id)
	return File(row), cmp.Or(store.OrNotFound(err, "file"), check(access.Resource{Kind: "file", ProjectID: row.ProjectID}))
}

func (s *Service) collect(ctx context.Context, sum string) error {
	if used, err := s.store.ContentInUse(context.WithoutCancel(ctx), sum); used || err != nil {
		return err
	}
	return s.blobs.Delete(sum)
}
