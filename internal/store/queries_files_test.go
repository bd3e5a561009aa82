package store_test

import (
	"testing"

	"github.com/parley-chat/parley/internal/store/db"
)

func addFile(t *testing.T, q *db.Queries, f db.File) db.File {
	t.Helper()
	f.ProjectID, f.Folded = "ada's", f.Name
	ok(t, q.InsertFile(t.Context(), db.InsertFileParams(f)))
	return f
}

func fileVersions(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	addChat(t, q)
	first := addFile(t, q, db.File{ID: "v1", Bucket: "b", Name: "a_1", Version: 1, Size: 1 << 40, Sha256: "same", CreatedAt: 1})
	second := addFile(t, q, db.File{ID: "v2", Bucket: "b", Name: "a_1", Version: 2, Sha256: "same", CreatedAt: 2})
	other := addFile(t, q, db.File{ID: "other", Bucket: "b", Name: "ab1", CreatedAt: 3})
	got(q.File(ctx, "v1")).is(t, first)
	got(q.FileVersions(ctx, db.FileVersionsParams{ProjectID: "ada's", Bucket: "b", Name: "a_1", Limit: 9})).is(t, []db.File{second, first})
	got(q.BucketFiles(ctx, db.BucketFilesParams{ProjectID: "ada's", Bucket: "b", Pattern: "%!_%", Page: 9})).is(t, []db.File{second})
	got(q.BucketFiles(ctx, db.BucketFilesParams{ProjectID: "ada's", Bucket: "b", Pattern: "%", After: "a_1", Page: 9})).is(t, []db.File{other})
	got(q.OldFiles(ctx, "ada's", "b", 1)).is(t, []db.File{first})
	ok(t, q.DeleteFile(ctx, "v1"))
	got(q.ContentInUse(ctx, "same")).is(t, true)
	ok(t, q.DeleteFile(ctx, "v2"))
	got(q.ContentInUse(ctx, "same")).is(t, false)
}

func attachments(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	f := addFile(t, q, db.File{ID: "staged", Bucket: "attachments", ExpiresAt: 5})
	listed := func(owner string) outcome[[]db.File] {
		return got(q.AttachedFiles(ctx, db.AttachedFilesParams{ProjectID: "ada's", OwnerID: owner, CreatedAt: 9, Pattern: "%", Page: 9}))
	}
	got(q.ExpiredFiles(ctx, 5)).is(t, []db.File{f})
	listed("ada").is(t, nil)
	ok(t, q.ClaimFile(ctx, f.ID, "c"))
	f.ConversationID, f.ExpiresAt = "c", 0
	got(q.ConversationFiles(ctx, "c")).is(t, []db.File{f})
	listed("ada").is(t, []db.File{f})
	listed("bob").is(t, nil)
}

func buckets(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	ok(t, q.EnsureBucket(ctx, "ada's", "b"))
	ok(t, q.SetRetention(ctx, "ada's", "b", 3))
	ok(t, q.EnsureBucket(ctx, "ada's", "b"))
	got(q.RetainingBuckets(ctx)).is(t, []db.Bucket{{ProjectID: "ada's", Name: "b", RetentionDays: 3}})
	ok(t, q.DeleteBucket(ctx, "ada's", "b"))
	got(q.Buckets(ctx, "ada's")).is(t, nil)
}
