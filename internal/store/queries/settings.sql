-- name: Settings :many
SELECT * FROM settings;

-- name: SaveSetting :exec
INSERT INTO settings (name, value)
VALUES ($1, $2)
ON CONFLICT (name) DO UPDATE SET value = excluded.value;
