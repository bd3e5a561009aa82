-- name: Keep :exec
INSERT INTO kept (message_id, reason, conversation_id)
VALUES ($1, $2, $3)
ON CONFLICT (message_id, reason) DO NOTHING;

-- name: Unkeep :exec
DELETE FROM kept WHERE message_id = $1 AND reason = $2;

-- name: Pins :many
SELECT message_id FROM kept WHERE conversation_id = $1 AND reason = 'pinned';

-- name: KeptMessages :many
SELECT kept.reason, sqlc.embed(messages) FROM kept CROSS JOIN messages CROSS JOIN path
WHERE kept.conversation_id = $1 AND messages.id = kept.message_id AND messages.depth < $2 AND kept.reason <> 'files'
    AND path.conversation_id = kept.conversation_id AND path.depth = messages.depth AND path.message_id = messages.id
ORDER BY messages.depth, kept.reason;

-- name: AnswersWithFiles :many
SELECT messages.* FROM kept CROSS JOIN messages CROSS JOIN path
WHERE kept.conversation_id = $1 AND messages.id = kept.message_id AND messages.depth < $2 AND kept.reason = 'files'
    AND path.conversation_id = kept.conversation_id AND path.depth = messages.depth AND path.message_id = messages.id
ORDER BY messages.depth DESC LIMIT $3;

-- name: SaveSummary :exec
INSERT INTO summaries (message_id, conversation_id, depth, text)
VALUES ($1, $2, $3, $4)
ON CONFLICT (message_id) DO UPDATE SET text = excluded.text;

-- name: Summaries :many
SELECT * FROM summaries WHERE conversation_id = $1;

-- name: LatestSummary :one
SELECT summaries.* FROM summaries CROSS JOIN path
WHERE summaries.conversation_id = $1 AND summaries.depth < $2
    AND path.conversation_id = summaries.conversation_id AND path.depth = summaries.depth AND path.message_id = summaries.message_id
ORDER BY summaries.depth DESC LIMIT 1;

-- name: SaveFeedback :exec
INSERT INTO feedback (message_id, user_id, agent_id, agent_version, rating, comment, correction, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
ON CONFLICT (message_id, user_id) DO UPDATE SET rating = excluded.rating, comment = excluded.comment,
    correction = excluded.correction, created_at = excluded.created_at;

-- name: DeleteFeedback :exec
DELETE FROM feedback WHERE message_id = $1 AND user_id = $2;

-- name: ConversationFeedback :many
SELECT feedback.* FROM messages CROSS JOIN feedback
WHERE messages.conversation_id = $1 AND feedback.message_id = messages.id AND feedback.user_id = $2;
