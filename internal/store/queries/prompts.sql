-- name: SavePrompt :exec
INSERT INTO prompts (id, project_id, title, text)
VALUES ($1, $2, $3, $4)
ON CONFLICT (id) DO UPDATE SET project_id = excluded.project_id, title = excluded.title, text = excluded.text;

-- name: Prompt :one
SELECT * FROM prompts WHERE id = $1;

-- name: Prompts :many
SELECT * FROM prompts WHERE project_id IN ('', $1) ORDER BY id;

-- name: DeletePrompt :exec
DELETE FROM prompts WHERE id = $1;
