-- name: InsertProject :exec
INSERT INTO projects (id, name, created_at)
VALUES ($1, $2, $3);

-- name: InsertMember :exec
INSERT INTO members (user_id, project_id, role)
VALUES ($1, $2, $3);

-- name: Memberships :many
SELECT project_id, role FROM members WHERE user_id = $1;

-- name: SaveUser :exec
INSERT INTO users (id, email, name, password_hash, admin, project_id, preferences, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, password_hash = excluded.password_hash, admin = excluded.admin,
    preferences = excluded.preferences;

-- name: User :one
SELECT * FROM users WHERE id = $1;

-- name: UserByEmail :one
SELECT * FROM users WHERE email = $1;

-- name: Users :many
SELECT * FROM users WHERE email > $1 ORDER BY email LIMIT $2;

-- name: HasAdmin :one
SELECT EXISTS (SELECT 1 FROM users WHERE admin);

-- name: InsertCredential :exec
INSERT INTO credentials (id, user_id, kind, hash, name, created_at, last_used_at)
VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: CredentialByHash :one
SELECT sqlc.embed(credentials), sqlc.embed(users)
FROM credentials JOIN users ON users.id = credentials.user_id WHERE hash = $1;

-- name: Credentials :many
SELECT * FROM credentials WHERE user_id = $1 ORDER BY id DESC;

-- name: TouchCredential :exec
UPDATE credentials SET last_used_at = $2 WHERE id = $1;

-- name: DeleteCredential :execrows
DELETE FROM credentials WHERE id = $1 AND user_id = $2;

-- name: DeleteOtherSignIns :exec
DELETE FROM credentials WHERE user_id = $1 AND kind = 'browser' AND id <> $2;

-- name: DeleteStaleSignIns :exec
DELETE FROM credentials WHERE user_id = $1 AND kind = 'browser' AND last_used_at < $2;

-- name: InsertInvitation :exec
INSERT INTO invitations (id, hash, email, admin, expires_at)
VALUES ($1, $2, $3, $4, $5);

-- name: InvitationByHash :one
SELECT * FROM invitations WHERE hash = $1 AND expires_at > $2;

-- name: Invitations :many
SELECT * FROM invitations WHERE expires_at > $1 ORDER BY id DESC;

-- name: DeleteInvitation :execrows
DELETE FROM invitations WHERE id = $1;

-- name: DeleteInvitationsFor :exec
DELETE FROM invitations WHERE email = $1;
