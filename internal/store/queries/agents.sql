-- name: SaveAgent :exec
INSERT INTO agents (id, project_id, source, shared, version, draft, created_by, deleted)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
ON CONFLICT (id) DO UPDATE SET project_id = excluded.project_id, source = excluded.source, shared = excluded.shared,
    version = excluded.version, draft = excluded.draft, created_by = excluded.created_by, deleted = excluded.deleted;

-- name: InsertAgentVersion :exec
INSERT INTO agent_versions (agent_id, version, spec, created_by, created_at)
VALUES ($1, $2, $3, $4, $5);

-- name: Agent :one
SELECT sqlc.embed(agents), COALESCE(v.spec, '') AS spec FROM agents
LEFT JOIN agent_versions v ON v.agent_id = agents.id AND v.version = agents.version
WHERE agents.id = $1;

-- name: AgentsFor :many
SELECT sqlc.embed(agents), COALESCE(v.spec, '') AS spec FROM agents
LEFT JOIN agent_versions v ON v.agent_id = agents.id AND v.version = agents.version
WHERE NOT deleted AND (shared OR project_id IN (SELECT m.project_id FROM members m WHERE m.user_id = $1))
ORDER BY source, agents.id;

-- name: ServerAgents :many
SELECT * FROM agents WHERE project_id = '' AND NOT deleted;

-- name: AgentSpec :one
SELECT spec FROM agent_versions WHERE agent_id = $1 AND version = $2;

-- name: AgentVersions :many
SELECT * FROM agent_versions WHERE agent_id = $1 AND version < $2 ORDER BY version DESC LIMIT $3;

-- name: SaveSkill :exec
INSERT INTO skills (id, project_id, name, description, shared)
VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, description = excluded.description, shared = excluded.shared;

-- name: Skill :one
SELECT * FROM skills WHERE id = $1;

-- name: SkillByName :one
SELECT id FROM skills WHERE project_id = $1 AND name = $2;

-- name: SkillsFor :many
SELECT * FROM skills
WHERE (shared OR project_id IN (SELECT m.project_id FROM members m WHERE m.user_id = $1))
ORDER BY name, shared, id;

-- name: DeleteSkill :exec
DELETE FROM skills WHERE id = $1;

-- name: DeleteServerSkills :exec
DELETE FROM skills WHERE project_id = '';

-- name: SaveSkillFile :exec
INSERT INTO skill_files (skill_id, path, content)
VALUES ($1, $2, $3)
ON CONFLICT (skill_id, path) DO UPDATE SET content = excluded.content;

-- name: SkillFile :one
SELECT content FROM skill_files WHERE skill_id = $1 AND path = $2;

-- name: SkillFiles :many
SELECT path FROM skill_files WHERE skill_id = $1 ORDER BY path;

-- name: DeleteSkillFiles :exec
DELETE FROM skill_files WHERE skill_id = $1;
