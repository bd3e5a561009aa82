-- name: ExtendPath :exec
INSERT INTO path (conversation_id, depth, message_id, asked, label)
SELECT m.conversation_id, m.depth, m.id, m.role = 'user', m.label FROM messages m WHERE m.id = $1;

-- name: CutPath :exec
DELETE FROM path WHERE conversation_id = $1 AND depth > $2;

-- name: PathAt :one
SELECT message_id FROM path WHERE conversation_id = $1 AND depth = $2;

-- name: Branch :many
SELECT messages.* FROM path CROSS JOIN messages
WHERE path.conversation_id = @conversation_id AND path.depth >= @from_depth AND path.depth <= @to_depth
    AND messages.id = path.message_id
ORDER BY path.depth;

-- name: Turns :many
SELECT message_id, depth, label FROM path WHERE conversation_id = $1 AND depth >= $2 AND asked ORDER BY depth LIMIT $3;

-- name: LastTurn :one
SELECT message_id, depth, label FROM path WHERE conversation_id = $1 AND depth <= $2 AND asked ORDER BY depth DESC LIMIT 1;

-- Siblings gives, for each message of a page, the others that share its parent.
-- name: Siblings :many
SELECT own.id AS own_id, own.created_at AS own_created_at, other.id, other.created_at
FROM path CROSS JOIN messages own CROSS JOIN messages other
WHERE path.conversation_id = @conversation_id AND path.depth >= @from_depth AND path.depth <= @to_depth
    AND own.id = path.message_id AND other.conversation_id = own.conversation_id AND other.parent_id = own.parent_id
    AND other.id <> own.id AND other.depth > 0;

-- name: Marks :many
SELECT path.message_id, COALESCE(kept.reason, '') AS kept, COALESCE(summaries.text, '') AS summary,
    COALESCE(feedback.rating, '') AS rating, COALESCE(feedback.comment, '') AS comment,
    COALESCE(feedback.correction, '') AS correction
FROM path
LEFT JOIN kept ON kept.message_id = path.message_id AND kept.reason = 'pinned'
LEFT JOIN summaries ON summaries.message_id = path.message_id
LEFT JOIN feedback ON feedback.message_id = path.message_id AND feedback.user_id = @user_id
WHERE path.conversation_id = @conversation_id AND path.depth >= @from_depth AND path.depth <= @to_depth
    AND COALESCE(kept.message_id, summaries.message_id, feedback.message_id) IS NOT NULL;

-- NewestLeaf gives the end of the branch through a message that was written to last.
-- name: NewestLeaf :one
WITH RECURSIVE below AS (
    SELECT top.id, top.created_at FROM messages top WHERE top.id = @id
    UNION ALL
    SELECT m.id, m.created_at FROM below CROSS JOIN messages m WHERE m.conversation_id = @conversation_id AND m.parent_id = below.id
)
SELECT below.id FROM below
WHERE NOT EXISTS (SELECT 1 FROM messages child WHERE child.conversation_id = @conversation_id AND child.parent_id = below.id)
ORDER BY below.created_at DESC, below.id DESC LIMIT 1;

-- SharedDepth gives the depth down to which a message's branch is the active one.
-- name: SharedDepth :one
WITH RECURSIVE above AS (
    SELECT leaf.parent_id, leaf.depth FROM messages leaf WHERE leaf.id = @id
    UNION ALL
    SELECT m.parent_id, m.depth FROM above CROSS JOIN messages m
    WHERE m.id = above.parent_id AND NOT EXISTS (
        SELECT 1 FROM path WHERE path.conversation_id = m.conversation_id AND path.depth = m.depth AND path.message_id = m.id
    )
)
SELECT CAST(MIN(above.depth) - 1 AS BIGINT) FROM above;

-- FillPath adds a message and its ancestors, up to where the active branch ends.
-- name: FillPath :exec
WITH RECURSIVE above AS (
    SELECT leaf.conversation_id, leaf.id, leaf.parent_id, leaf.depth, leaf.role, leaf.label FROM messages leaf WHERE leaf.id = @id
    UNION ALL
    SELECT m.conversation_id, m.id, m.parent_id, m.depth, m.role, m.label FROM above CROSS JOIN messages m
    WHERE m.id = above.parent_id AND m.depth > @shared_depth
)
INSERT INTO path (conversation_id, depth, message_id, asked, label)
SELECT above.conversation_id, above.depth, above.id, above.role = 'user', above.label FROM above;
