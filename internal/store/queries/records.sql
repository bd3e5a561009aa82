-- name: ProjectMembers :many
SELECT users.id, users.name, users.email FROM members CROSS JOIN users
WHERE members.project_id = $1 AND users.id = members.user_id ORDER BY users.name, users.id;

-- name: SaveTask :exec
INSERT INTO tasks (id, project_id, title, description, priority, due, assignee_id, status, place, conversation_id, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
ON CONFLICT (id) DO UPDATE SET title = excluded.title, description = excluded.description, priority = excluded.priority,
    due = excluded.due, assignee_id = excluded.assignee_id, status = excluded.status, place = excluded.place;

-- name: Task :one
SELECT * FROM tasks WHERE id = $1;

-- name: Tasks :many
SELECT * FROM tasks
WHERE project_id = @project_id AND place > @place AND (assignee_id = @assignee_id OR @assignee_id = '')
    AND (status = @status OR @status = '' OR @status = 'active' AND status IN ('open', 'in_progress'))
ORDER BY place LIMIT @page;

-- name: DeleteTask :exec
DELETE FROM tasks WHERE id = $1;

-- name: SaveMemory :exec
INSERT INTO memories (id, user_id, text, preference, updated_at)
VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (id) DO UPDATE SET text = excluded.text, preference = excluded.preference, updated_at = excluded.updated_at;

-- name: Memories :many
SELECT * FROM memories WHERE user_id = $1 ORDER BY id DESC;

-- name: DeleteMemories :execrows
DELETE FROM memories WHERE user_id = @user_id AND (id = @id OR @id = '');

-- name: SaveSent :exec
INSERT INTO sent (message_id, step, conversation_id, pieces)
VALUES ($1, $2, $3, $4)
ON CONFLICT (message_id, step) DO UPDATE SET pieces = excluded.pieces;

-- name: Sent :one
SELECT pieces FROM sent WHERE message_id = $1 AND step = $2;

-- name: SentSteps :many
SELECT step FROM sent WHERE message_id = $1 ORDER BY step;

-- name: LastSent :one
SELECT pieces FROM sent WHERE conversation_id = $1 ORDER BY message_id DESC, step DESC LIMIT 1;

-- name: SaveSentPiece :exec
INSERT INTO sent_pieces (conversation_id, hash, body)
VALUES ($1, $2, $3)
ON CONFLICT (conversation_id, hash) DO NOTHING;

-- name: SentPiece :one
SELECT body FROM sent_pieces WHERE conversation_id = $1 AND hash = $2;

-- name: DeleteSentPieces :exec
DELETE FROM sent_pieces WHERE conversation_id = $1;
