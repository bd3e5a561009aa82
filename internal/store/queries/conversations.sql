-- name: SaveConversation :exec
INSERT INTO conversations (id, project_id, owner_id, origin, title, naming, preview, pinned, folder_id, fleeting,
    status, agent_id, model, settings, participants, leaf_id, leaf_depth, context_from, outputs_from, trimmed_for, summarizing, summary_error,
    run_id, version, created_at, updated_at, deleted_at, purge_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20,
    $21, $22, $23, $24, $25, $26, $27, $28)
ON CONFLICT (id) DO UPDATE SET title = excluded.title, naming = excluded.naming, preview = excluded.preview,
    pinned = excluded.pinned, folder_id = excluded.folder_id, fleeting = excluded.fleeting,
    status = excluded.status, agent_id = excluded.agent_id, model = excluded.model, settings = excluded.settings,
    participants = excluded.participants, leaf_id = excluded.leaf_id, leaf_depth = excluded.leaf_depth, context_from = excluded.context_from,
    outputs_from = excluded.outputs_from,
    trimmed_for = excluded.trimmed_for, summarizing = excluded.summarizing,
    summary_error = excluded.summary_error, run_id = excluded.run_id, version = excluded.version,
    updated_at = excluded.updated_at, deleted_at = excluded.deleted_at, purge_at = excluded.purge_at;

-- name: Conversation :one
SELECT * FROM conversations WHERE id = $1;

-- name: Conversations :many
SELECT * FROM conversations
WHERE owner_id = @owner_id AND deleted_at = 0 AND NOT fleeting AND (agent_id = @agent_id OR @agent_id = '')
    AND updated_at <= @updated_at AND (updated_at < @updated_at OR id < @id)
ORDER BY updated_at DESC, id DESC LIMIT @page;

-- name: PinnedConversations :many
SELECT * FROM conversations
WHERE owner_id = @owner_id AND deleted_at = 0 AND NOT fleeting AND (agent_id = @agent_id OR @agent_id = '') AND pinned
    AND updated_at <= @updated_at AND (updated_at < @updated_at OR id < @id)
ORDER BY updated_at DESC, id DESC LIMIT @page;

-- name: LooseConversations :many
SELECT * FROM conversations
WHERE owner_id = @owner_id AND deleted_at = 0 AND NOT fleeting AND (agent_id = @agent_id OR @agent_id = '')
    AND NOT pinned AND folder_id = ''
    AND updated_at <= @updated_at AND (updated_at < @updated_at OR id < @id)
ORDER BY updated_at DESC, id DESC LIMIT @page;

-- name: FiledConversations :many
SELECT * FROM conversations
WHERE owner_id = @owner_id AND deleted_at = 0 AND NOT fleeting AND (agent_id = @agent_id OR @agent_id = '')
    AND folder_id <> '' AND folder_id = @folder_id
    AND updated_at <= @updated_at AND (updated_at < @updated_at OR id < @id)
ORDER BY updated_at DESC, id DESC LIMIT @page;

-- name: TrashedConversations :many
SELECT * FROM conversations
WHERE owner_id = @owner_id AND deleted_at > 0 AND deleted_at <= @deleted_at AND (deleted_at < @deleted_at OR id < @id)
ORDER BY deleted_at DESC, id DESC LIMIT @page;

-- name: RecentAgents :many
SELECT agent_id FROM conversations WHERE owner_id = $1 AND deleted_at = 0 AND NOT fleeting
ORDER BY updated_at DESC, id DESC LIMIT 200;

-- name: ConversationByOrigin :one
SELECT * FROM conversations WHERE owner_id = $1 AND origin <> '' AND origin = $2 AND deleted_at = 0 ORDER BY id LIMIT 1;

-- name: ConversationsToPurge :many
SELECT id FROM conversations WHERE purge_at > 0 AND purge_at <= $1 LIMIT 100;

-- name: DeleteConversation :exec
DELETE FROM conversations WHERE id = $1;

-- name: UnfinishedConversations :many
SELECT * FROM conversations WHERE naming OR summarizing;

-- name: MarkUnindexed :exec
INSERT INTO unindexed (message_id) VALUES ($1) ON CONFLICT (message_id) DO NOTHING;

-- name: Unindexed :many
SELECT sqlc.embed(messages), conversations.owner_id FROM unindexed CROSS JOIN messages CROSS JOIN conversations
WHERE messages.id = unindexed.message_id AND conversations.id = messages.conversation_id LIMIT $1;

-- name: AnyUnindexed :one
SELECT EXISTS (SELECT 1 FROM unindexed);

-- name: MarkIndexed :exec
DELETE FROM unindexed WHERE message_id = $1;

-- name: SaveFolder :exec
INSERT INTO folders (id, project_id, name, created_by)
VALUES ($1, $2, $3, $4)
ON CONFLICT (id) DO UPDATE SET name = excluded.name;

-- name: Folder :one
SELECT * FROM folders WHERE id = $1;

-- name: Folders :many
SELECT * FROM folders WHERE project_id = $1;

-- name: DeleteFolder :exec
DELETE FROM folders WHERE id = $1;
