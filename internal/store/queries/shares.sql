-- name: InsertShare :exec
INSERT INTO shares (id, conversation_id, title, audience, message_count, created_at, expires_at)
VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: InsertSharePage :exec
INSERT INTO share_pages (share_id, position, messages)
VALUES ($1, $2, $3);

-- name: Share :one
SELECT sqlc.embed(shares), sqlc.embed(conversations)
FROM shares JOIN conversations ON conversations.id = shares.conversation_id WHERE shares.id = $1;

-- name: SharePage :one
SELECT messages FROM share_pages WHERE share_id = $1 AND position = $2;

-- name: Shares :many
SELECT * FROM shares WHERE conversation_id = $1 ORDER BY created_at DESC;

-- name: DeleteShare :exec
DELETE FROM shares WHERE id = $1;

-- name: InsertShareFile :exec
INSERT INTO share_files (share_id, number, file_id)
VALUES ($1, $2, $3);

-- name: SharedFile :one
SELECT files.* FROM share_files JOIN files ON files.id = share_files.file_id WHERE share_id = $1 AND number = $2;
