-- name: SaveMessage :exec
INSERT INTO messages (id, conversation_id, parent_id, depth, role, author_id, client_id, status, run_id, epoch, seq,
    created_at, worked_ms, label, parts)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
ON CONFLICT (id) DO UPDATE SET parent_id = excluded.parent_id, depth = excluded.depth, status = excluded.status,
    run_id = excluded.run_id, epoch = excluded.epoch, seq = excluded.seq, worked_ms = excluded.worked_ms,
    parts = excluded.parts;

-- name: SetMessageState :exec
UPDATE messages SET status = $2, epoch = $3, worked_ms = $4 WHERE id = $1;

-- name: Message :one
SELECT * FROM messages WHERE conversation_id = $1 AND id = $2;

-- name: MessageByClientID :one
SELECT * FROM messages WHERE conversation_id = $1 AND client_id = $2;

-- name: MessageAnywhere :one
SELECT * FROM messages WHERE id = $1;

-- name: Messages :many
SELECT * FROM messages WHERE conversation_id = $1 ORDER BY depth, created_at, id;

-- name: MessageIDs :many
SELECT id, client_id FROM messages WHERE conversation_id = $1;

-- name: DeleteSomeMessages :execrows
DELETE FROM messages WHERE id IN (SELECT m.id FROM messages m WHERE m.conversation_id = $1 LIMIT 500);

-- A batch that is written again, after a commit whose outcome was lost, replaces itself.
-- name: SaveChunk :exec
INSERT INTO chunks (message_id, after_seq, edits)
VALUES ($1, $2, $3)
ON CONFLICT (message_id, after_seq) DO UPDATE SET edits = excluded.edits;

-- name: Chunks :many
SELECT edits FROM chunks WHERE message_id = $1 ORDER BY after_seq;

-- name: DeleteChunks :exec
DELETE FROM chunks WHERE message_id = $1;

-- name: Enqueue :exec
INSERT INTO queue (conversation_id, position, message_id, request)
VALUES ($1, $2, $3, $4);

-- name: Queue :many
SELECT queue.position, queue.request, sqlc.embed(messages) FROM queue JOIN messages ON messages.id = queue.message_id
WHERE queue.conversation_id = $1 ORDER BY queue.position;

-- name: Dequeue :exec
DELETE FROM queue WHERE conversation_id = $1 AND position <= $2;

-- name: ClearQueue :exec
DELETE FROM queue WHERE conversation_id = $1;
