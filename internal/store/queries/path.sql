-- name: ExtendPath :exec
INSERT INTO path (conversation_id, depth, message_id, asked, label)
VALUES ($1, $2, $3, $4, $5);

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
