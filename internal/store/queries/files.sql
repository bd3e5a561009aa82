-- name: InsertFile :exec
INSERT INTO files (id, project_id, bucket, name, version, media_type, size, sha256, created_by, created_at,
    conversation_id)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11);

-- name: File :one
SELECT * FROM files WHERE id = $1;

-- name: LatestFileVersion :one
SELECT version FROM files WHERE project_id = $1 AND bucket = $2 AND name = $3 ORDER BY version DESC LIMIT 1;

-- name: DeleteFile :exec
DELETE FROM files WHERE id = $1;

-- name: ContentInUse :one
SELECT EXISTS (SELECT 1 FROM files WHERE sha256 = $1);

-- name: ConversationFiles :many
SELECT * FROM files WHERE conversation_id = $1;
