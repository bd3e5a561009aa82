-- name: InsertFile :exec
INSERT INTO files (id, project_id, bucket, name, version, media_type, size, sha256, created_by, created_at,
    conversation_id, expires_at, folded)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13);

-- name: File :one
SELECT * FROM files WHERE id = $1;

-- name: FileVersions :many
SELECT * FROM files WHERE project_id = $1 AND bucket = $2 AND name = $3 ORDER BY version DESC LIMIT $4;

-- name: DeleteFile :exec
DELETE FROM files WHERE id = $1;

-- name: ContentInUse :one
SELECT EXISTS (SELECT 1 FROM files WHERE sha256 = $1);

-- name: ConversationFiles :many
SELECT * FROM files WHERE conversation_id = $1;

-- name: ClaimFile :exec
UPDATE files SET conversation_id = $2, expires_at = 0 WHERE id = $1;

-- name: ExpiredFiles :many
SELECT * FROM files WHERE expires_at > 0 AND expires_at <= $1 LIMIT 100;

-- name: OldFiles :many
SELECT * FROM files WHERE project_id = $1 AND bucket = $2 AND created_at <= $3 LIMIT 100;

-- name: BucketFiles :many
SELECT * FROM files f
WHERE f.project_id = @project_id AND f.bucket = @bucket AND f.name > @after AND f.folded LIKE CAST(@pattern AS TEXT) ESCAPE '!' AND NOT EXISTS (
    SELECT 1 FROM files n WHERE n.project_id = f.project_id AND n.bucket = f.bucket AND n.name = f.name AND n.version > f.version
)
ORDER BY f.name LIMIT @page;

-- name: AttachedFiles :many
SELECT * FROM files f
WHERE f.project_id = @project_id AND f.bucket = 'attachments' AND f.created_at <= @created_at AND (f.created_at < @created_at OR f.id < @id)
    AND f.expires_at = 0 AND f.folded LIKE CAST(@pattern AS TEXT) ESCAPE '!' AND (f.conversation_id = '' OR EXISTS (
        SELECT 1 FROM conversations c WHERE c.id = f.conversation_id AND c.owner_id = @owner_id AND c.deleted_at = 0 AND NOT c.fleeting
    ))
ORDER BY f.created_at DESC, f.id DESC LIMIT @page;

-- name: EnsureBucket :exec
INSERT INTO buckets (project_id, name, retention_days) VALUES ($1, $2, 0) ON CONFLICT (project_id, name) DO NOTHING;

-- name: SetRetention :exec
UPDATE buckets SET retention_days = $3 WHERE project_id = $1 AND name = $2;

-- name: Buckets :many
SELECT * FROM buckets WHERE project_id = $1 ORDER BY name;

-- name: RetainingBuckets :many
SELECT * FROM buckets WHERE retention_days > 0;

-- name: DeleteBucket :exec
DELETE FROM buckets WHERE project_id = $1 AND name = $2;
