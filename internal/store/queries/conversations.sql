-- name: SaveConversation :exec
INSERT INTO conversations (id, project_id, owner_id, title, naming, status, agent_id, model, leaf_id, leaf_depth,
    context_from, run_id, version, created_at, updated_at, deleted_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)
ON CONFLICT (id) DO UPDATE SET title = excluded.title, naming = excluded.naming, status = excluded.status,
    agent_id = excluded.agent_id, model = excluded.model, leaf_id = excluded.leaf_id,
    leaf_depth = excluded.leaf_depth, context_from = excluded.context_from, run_id = excluded.run_id,
    version = excluded.version, updated_at = excluded.updated_at, deleted_at = excluded.deleted_at;

-- name: Conversation :one
SELECT * FROM conversations WHERE id = $1;

-- name: Conversations :many
SELECT * FROM conversations
WHERE owner_id = @owner_id AND deleted_at = 0 AND updated_at <= @updated_at AND (updated_at < @updated_at OR id < @id)
ORDER BY updated_at DESC, id DESC LIMIT @page;

-- name: UnnamedConversations :many
SELECT * FROM conversations WHERE naming;

-- name: MarkUnindexed :exec
INSERT INTO unindexed (message_id) VALUES ($1) ON CONFLICT (message_id) DO NOTHING;

-- name: Unindexed :many
SELECT messages.* FROM unindexed CROSS JOIN messages WHERE messages.id = unindexed.message_id LIMIT $1;

-- name: AnyUnindexed :one
SELECT EXISTS (SELECT 1 FROM unindexed);

-- name: MarkIndexed :exec
DELETE FROM unindexed WHERE message_id = $1;
