package file

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/parley-chat/parley/internal/access"
	"github.com/parley-chat/parley/internal/fault"
	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/words"
)

// DefaultBucket is there in every project, beside Attachments.
const DefaultBucket = "files"

const (
	pageSize    = 100
	maxVersions = 1000 // that are listed
	maxBuckets  = 200
	matches     = 8
)

var validBucket = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,62}$`)

func checkBucket(name string) error {
	if !validBucket.MatchString(name) {
		return fault.Invalid("name", "A bucket's name has up to 63 small letters, digits and dashes.")
	}
	return nil
}

// Bucket is a folder of a project's files.
type Bucket struct {
	Name          string `json:"name"`
	RetentionDays int64  `json:"retentionDays" doc:"A version is deleted this long after its upload. With 0 it stays, or as an attachment lives as long as its conversation."`
}

// Buckets lists those of the actor's project.
func (s *Service) Buckets(ctx context.Context, actor access.Actor) ([]Bucket, error) {
	rows, err := s.store.Buckets(ctx, actor.ProjectID)
	list := []Bucket{{Name: DefaultBucket}, {Name: Attachments}}
	for _, row := range rows {
		if i := slices.IndexFunc(list[:2], func(b Bucket) bool { return b.Name == row.Name }); i >= 0 {
			list[i].RetentionDays = row.RetentionDays
		} else {
			list = append(list, Bucket{row.Name, row.RetentionDays})
		}
	}
	return list, err
}

// SaveBucket makes a bucket, or sets its retention.
func (s *Service) SaveBucket(ctx context.Context, actor access.Actor, b Bucket) error {
	all, err := s.Buckets(ctx, actor)
	if err := cmp.Or(checkBucket(b.Name), err); err != nil {
		return err
	}
	if len(all) >= maxBuckets && !slices.ContainsFunc(all, func(other Bucket) bool { return other.Name == b.Name }) {
		return fault.Conflict("A project can have at most %d buckets.", maxBuckets)
	}
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.EnsureBucket(ctx, actor.ProjectID, b.Name); err != nil {
			return err
		}
		return tx.SetRetention(ctx, actor.ProjectID, b.Name, b.RetentionDays)
	})
	if err != nil || b.RetentionDays == 0 {
		return err
	}
	return s.retain(ctx, db.Bucket{ProjectID: actor.ProjectID, Name: b.Name, RetentionDays: b.RetentionDays}, time.Now())
}

// DeleteBucket removes a bucket with all its files.
func (s *Service) DeleteBucket(ctx context.Context, actor access.Actor, name string) error {
	if name == Attachments || checkBucket(name) != nil {
		return fault.Conflict("That bucket cannot be deleted.")
	}
	if err := s.removeAll(ctx, func() ([]db.File, error) { return s.store.OldFiles(ctx, actor.ProjectID, name, math.MaxInt64) }); err != nil {
		return err
	}
	return s.store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteBucket(ctx, actor.ProjectID, name) })
}

func (s *Service) retain(ctx context.Context, b db.Bucket, now time.Time) error {
	before := now.AddDate(0, 0, -int(b.RetentionDays)).UnixMilli()
	return s.removeAll(ctx, func() ([]db.File, error) { return s.store.OldFiles(ctx, b.ProjectID, b.Name, before) })
}

// Sweep deletes the files whose time is up by now.
func (s *Service) Sweep(ctx context.Context, now time.Time) error {
	buckets, err := s.store.RetainingBuckets(ctx)
	for _, b := range buckets {
		err = cmp.Or(err, s.retain(ctx, b, now))
	}
	return cmp.Or(err, s.removeAll(ctx, func() ([]db.File, error) { return s.store.ExpiredFiles(ctx, now.UnixMilli()) }))
}

// Listing says which files to list.
type Listing struct {
	Bucket string `query:"bucket" doc:"Left out, it gives the eight newest matches of all buckets."`
	Query  string `query:"q" maxLength:"255" doc:"What the name must contain."`
	Cursor string `query:"cursor"`
}

// List gives a page of a bucket: each name's newest version, by name. Attachments
// are no versions of each other, and come newest first.
func (s *Service) List(ctx context.Context, actor access.Actor, l Listing) (list []File, next string, err error) {
	if l.Bucket == "" {
		return s.match(ctx, actor, l.Query)
	}
	if err := checkBucket(l.Bucket); err != nil {
		return nil, "", err
	}
	var rows []db.File
	pattern := "%" + strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(words.Fold(l.Query)) + "%"
	if l.Bucket == Attachments {
		page := db.AttachedFilesParams{ProjectID: actor.ProjectID, OwnerID: actor.UserID, Pattern: pattern, CreatedAt: math.MaxInt64, Page: pageSize + 1}
		if _, err := fmt.Sscan(l.Cursor, &page.CreatedAt, &page.ID); err != nil && l.Cursor != "" {
			return nil, "", fault.Invalid("", "The cursor must be the next of an earlier page.")
		}
		rows, err = s.store.AttachedFiles(ctx, page)
	} else {
		rows, err = s.store.BucketFiles(ctx, db.BucketFilesParams{ProjectID: actor.ProjectID, Bucket: l.Bucket, After: l.Cursor, Pattern: pattern, Page: pageSize + 1})
	}
	if len(rows) > pageSize {
		last := rows[pageSize-1]
		if rows, next = rows[:pageSize], last.Name; l.Bucket == Attachments {
			next = fmt.Sprintf("%d %s", last.CreatedAt, last.ID)
		}
	}
	return files(rows), next, err
}

// match puts the library's files before attachments, and gives the same content under one name once.
func (s *Service) match(ctx context.Context, actor access.Actor, query string) (found []File, _ string, err error) {
	buckets, err := s.Buckets(ctx, actor)
	for _, b := range buckets {
		list, _, err := s.List(ctx, actor, Listing{Bucket: b.Name, Query: query})
		if err != nil {
			return nil, "", err
		}
		found = append(found, list...)
	}
	last := func(f File) int { return slices.Index([]string{Attachments}, f.Bucket) }
	slices.SortFunc(found, func(a, b File) int { return cmp.Or(last(a)-last(b), cmp.Compare(b.ID, a.ID)) })
	seen := map[string]bool{}
	found = slices.DeleteFunc(found, func(f File) bool {
		defer func() { seen[f.Sha256+f.Name] = true }()
		return seen[f.Sha256+f.Name]
	})
	return found[:min(len(found), matches)], "", err
}

// Versions lists those of a file's name, newest first.
func (s *Service) Versions(ctx context.Context, actor access.Actor, id string) ([]File, error) {
	f, err := s.Find(ctx, actor, id)
	if err != nil || f.Bucket == Attachments {
		return []File{f}, err
	}
	rows, err := s.store.FileVersions(ctx, db.FileVersionsParams{ProjectID: f.ProjectID, Bucket: f.Bucket, Name: f.Name, Limit: maxVersions})
	return files(rows), err
}

// Newest finds a file of the library by its name.
func (s *Service) Newest(ctx context.Context, actor access.Actor, bucket, name string) (File, error) {
	rows, err := s.store.FileVersions(ctx, db.FileVersionsParams{ProjectID: actor.ProjectID, Bucket: bucket, Name: name, Limit: 1})
	if err != nil || len(rows) == 0 || bucket == Attachments || checkBucket(bucket) != nil {
		return File{}, cmp.Or(err, fault.NotFound("file"))
	}
	return File(rows[0]), nil
}

func files(rows []db.File) (list []File) {
	for _, row := range rows {
		list = append(list, File(row))
	}
	return list
}
