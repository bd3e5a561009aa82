-- name: SaveRun :exec
INSERT INTO runs (id, conversation_id, parent_id, user_id, request, message_id, steps_before, status, epoch, stop,
    crashes, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
ON CONFLICT (id) DO UPDATE SET request = excluded.request, message_id = excluded.message_id,
    steps_before = excluded.steps_before, status = excluded.status, epoch = excluded.epoch, stop = excluded.stop,
    crashes = excluded.crashes;

-- name: Run :one
SELECT * FROM runs WHERE id = $1;

-- name: UnfinishedRuns :many
SELECT id, conversation_id, stop FROM runs WHERE status IN ('queued', 'running') ORDER BY id;

-- name: SaveToolCall :exec
INSERT INTO tool_calls (run_id, step, position, conversation_id, tool, digest, status, started_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
ON CONFLICT (run_id, step, position) DO UPDATE SET status = excluded.status, started_at = excluded.started_at;

-- name: ToolCallStatus :one
SELECT status FROM tool_calls WHERE run_id = $1 AND step = $2 AND position = $3;

-- name: SetToolCallStatus :exec
UPDATE tool_calls SET status = $4 WHERE run_id = $1 AND step = $2 AND position = $3;

-- name: GiveUpToolCalls :exec
UPDATE tool_calls SET status = 'unknown' WHERE run_id = $1 AND status = 'running';

-- name: HasUnknownCall :one
SELECT EXISTS (
    SELECT 1 FROM tool_calls WHERE conversation_id = $1 AND status = 'unknown' AND tool = $2 AND (run_id = $3 OR digest = $4)
);

-- name: SavePause :exec
INSERT INTO pauses (id, run_id, user_id, kind, digest, scope, standing, schema, status, answer, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
ON CONFLICT (id) DO UPDATE SET status = excluded.status, answer = excluded.answer, standing = excluded.standing;

-- name: Pause :one
SELECT sqlc.embed(pauses), runs.conversation_id FROM pauses JOIN runs ON runs.id = pauses.run_id WHERE pauses.id = $1;

-- name: ClosePause :exec
UPDATE pauses SET status = 'closed' WHERE id = $1;

-- name: WithdrawPauses :execrows
UPDATE pauses SET status = 'withdrawn' WHERE run_id = $1 AND user_id = $2 AND status = 'open';

-- name: ClosePauses :exec
UPDATE pauses SET status = 'closed', standing = FALSE WHERE run_id = $1;

-- name: ApproveScope :exec
UPDATE pauses SET status = 'answered', answer = '{"approved":true}' WHERE run_id = $1 AND scope = $2 AND status = 'open';

-- name: HasStandingApproval :one
SELECT EXISTS (SELECT 1 FROM pauses WHERE run_id = $1 AND scope = $2 AND standing);

-- name: OpenPauses :many
SELECT p.id, p.kind, p.created_at, r.conversation_id, r.message_id, c.fleeting
FROM pauses p CROSS JOIN runs r CROSS JOIN conversations c
WHERE p.user_id = $1 AND p.status = 'open' AND r.id = p.run_id AND c.id = r.conversation_id AND c.deleted_at = 0
ORDER BY p.id DESC LIMIT 10000;

-- name: HasPauseToAct :one
SELECT EXISTS (SELECT 1 FROM pauses WHERE run_id = $1 AND status IN ('answered', 'withdrawn'));

-- name: DeleteRuns :exec
DELETE FROM runs WHERE conversation_id = $1;
