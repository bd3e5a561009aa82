-- name: SaveProvider :exec
INSERT INTO providers (id, name, connection, models)
VALUES ($1, $2, $3, $4)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, connection = excluded.connection, models = excluded.models;

-- name: Providers :many
SELECT * FROM providers ORDER BY id;

-- name: DeleteProvider :exec
DELETE FROM providers WHERE id = $1;

-- name: SaveAgent :exec
INSERT INTO agents (id, project_id, source, shared, version, deleted)
VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (id) DO UPDATE SET project_id = excluded.project_id, source = excluded.source, shared = excluded.shared,
    version = excluded.version, deleted = excluded.deleted;

-- name: InsertAgentVersion :exec
INSERT INTO agent_versions (agent_id, version, spec, created_at)
VALUES ($1, $2, $3, $4);

-- name: Agent :one
SELECT sqlc.embed(agents), v.spec FROM agents
JOIN agent_versions v ON v.agent_id = agents.id AND v.version = agents.version
WHERE agents.id = $1;

-- name: AgentsFor :many
SELECT sqlc.embed(agents), v.spec FROM agents
JOIN agent_versions v ON v.agent_id = agents.id AND v.version = agents.version
WHERE NOT deleted AND (shared OR project_id IN (SELECT m.project_id FROM members m WHERE m.user_id = $1))
ORDER BY source, agents.id;

-- name: ServerAgents :many
SELECT * FROM agents WHERE project_id = '' AND NOT deleted;

-- name: AgentSpec :one
SELECT spec FROM agent_versions WHERE agent_id = $1 AND version = $2;
