-- name: SaveToolkit :exec
INSERT INTO toolkits (id, project_id, name, connection, shared, trusted, read_only)
VALUES ($1, $2, $3, $4, $5, $6, $7)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, connection = excluded.connection, shared = excluded.shared,
    trusted = excluded.trusted, read_only = excluded.read_only;

-- name: Toolkit :one
SELECT * FROM toolkits WHERE id = $1;

-- name: ToolkitsFor :many
SELECT * FROM toolkits
WHERE (shared OR project_id IN (SELECT m.project_id FROM members m WHERE m.user_id = $1))
ORDER BY name, id;

-- name: DeleteToolkit :exec
DELETE FROM toolkits WHERE id = $1;

-- name: SaveToolkitSpec :exec
INSERT INTO toolkit_specs (toolkit_id, operations, document)
VALUES ($1, $2, $3)
ON CONFLICT (toolkit_id) DO UPDATE SET operations = excluded.operations, document = excluded.document;

-- name: ToolkitOperations :one
SELECT operations FROM toolkit_specs WHERE toolkit_id = $1;

-- name: ToolkitDocument :one
SELECT document FROM toolkit_specs WHERE toolkit_id = $1;

-- name: SaveSecret :exec
INSERT INTO secrets (id, project_id, name, server, value, updated_at)
VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, server = excluded.server, value = excluded.value, updated_at = excluded.updated_at;

-- name: Secret :one
SELECT * FROM secrets WHERE id = $1;

-- name: SecretsFor :many
SELECT * FROM secrets
WHERE project_id IN (SELECT m.project_id FROM members m WHERE m.user_id = $1)
ORDER BY name, id;

-- name: DeleteSecret :exec
DELETE FROM secrets WHERE id = $1;

-- name: SaveToolkitAccount :exec
INSERT INTO toolkit_accounts (toolkit_id, user_id, binding, tokens, wanted, lease_until, connected_at)
VALUES ($1, $2, $3, $4, '', 0, $5)
ON CONFLICT (user_id, toolkit_id) DO UPDATE SET binding = excluded.binding, tokens = excluded.tokens, wanted = '', lease_until = 0,
    connected_at = excluded.connected_at;

-- name: ToolkitAccount :one
SELECT * FROM toolkit_accounts WHERE toolkit_id = $1 AND user_id = $2;

-- name: LeaseTokens :execrows
UPDATE toolkit_accounts SET lease_until = sqlc.arg(until)
WHERE toolkit_id = sqlc.arg(toolkit_id) AND user_id = sqlc.arg(user_id) AND tokens = sqlc.arg(tokens) AND lease_until < sqlc.arg(now);

-- name: ReplaceTokens :exec
UPDATE toolkit_accounts SET tokens = sqlc.arg(fresh), lease_until = 0
WHERE toolkit_id = sqlc.arg(toolkit_id) AND user_id = sqlc.arg(user_id) AND tokens = sqlc.arg(stale);

-- name: WantScopes :exec
UPDATE toolkit_accounts SET wanted = $1 WHERE toolkit_id = $2 AND user_id = $3;

-- name: OfferToolkitAccount :exec
INSERT INTO toolkit_accounts (toolkit_id, user_id, binding, tokens, wanted, lease_until, connected_at)
VALUES ($1, $2, '', '', '', 0, 0)
ON CONFLICT (user_id, toolkit_id) DO NOTHING;

-- name: ToolkitAccountsOf :many
SELECT * FROM toolkit_accounts WHERE user_id = $1 ORDER BY toolkit_id;

-- name: DropStaleTokens :exec
UPDATE toolkit_accounts SET tokens = '', wanted = '' WHERE toolkit_id = $1 AND binding <> $2;

-- name: DeleteToolkitAccounts :exec
DELETE FROM toolkit_accounts WHERE toolkit_id = $1;

-- name: SaveToolkitSignIn :exec
INSERT INTO toolkit_sign_ins (user_id, toolkit_id, state, flow, expires_at)
VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (user_id, toolkit_id) DO UPDATE SET state = excluded.state, flow = excluded.flow, expires_at = excluded.expires_at;

-- name: TakeToolkitSignIn :one
DELETE FROM toolkit_sign_ins WHERE user_id = $1 AND state = $2 RETURNING *;
