-- name: SaveProvider :exec
INSERT INTO providers (id, name, connection, models)
VALUES ($1, $2, $3, $4)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, connection = excluded.connection, models = excluded.models;

-- name: Providers :many
SELECT * FROM providers ORDER BY id;

-- name: DeleteProvider :exec
DELETE FROM providers WHERE id = $1;
