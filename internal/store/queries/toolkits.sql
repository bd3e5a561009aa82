-- name: SaveToolkit :exec
INSERT INTO toolkits (id, project_id, name, connection, shared, trusted)
VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, connection = excluded.connection, shared = excluded.shared,
    trusted = excluded.trusted;

-- name: Toolkit :one
SELECT * FROM toolkits WHERE id = $1;

-- name: ToolkitsFor :many
SELECT * FROM toolkits
WHERE (shared OR project_id IN (SELECT m.project_id FROM members m WHERE m.user_id = $1))
ORDER BY name, id;

-- name: DeleteToolkit :exec
DELETE FROM toolkits WHERE id = $1;
