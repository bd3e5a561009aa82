-- +goose Up
CREATE TABLE toolkits (
    id         TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    name       TEXT NOT NULL,
    connection TEXT NOT NULL, -- sealed JSON
    shared     BOOLEAN NOT NULL,
    trusted    BOOLEAN NOT NULL, -- an admin chose its address
    read_only  TEXT NOT NULL -- JSON: what editors have said of its tools, by name
);
CREATE INDEX toolkits_by_project ON toolkits (project_id);

-- An OpenAPI toolkit's document, which is large, and the operations that were picked from it.
CREATE TABLE toolkit_specs (
    toolkit_id TEXT PRIMARY KEY REFERENCES toolkits (id) ON DELETE CASCADE,
    operations TEXT NOT NULL, -- JSON
    document   TEXT NOT NULL
);

CREATE TABLE secrets (
    id         TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    name       TEXT NOT NULL,
    server     TEXT NOT NULL, -- the only one that it is sent to
    value      TEXT NOT NULL, -- sealed
    updated_at BIGINT NOT NULL,
    UNIQUE (project_id, name)
);

-- A user's OAuth connection. Its toolkit may be in the config file, and so have no row.
CREATE TABLE toolkit_accounts (
    toolkit_id   TEXT NOT NULL,
    user_id      TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    binding      TEXT NOT NULL, -- a hash of the settings that it was made under
    tokens       TEXT NOT NULL, -- sealed; empty if there are none
    wanted       TEXT NOT NULL, -- scopes that the service has asked for since
    lease_until  BIGINT NOT NULL, -- someone is refreshing the tokens
    connected_at BIGINT NOT NULL, -- 0 until the user connects, and after they disconnect
    PRIMARY KEY (user_id, toolkit_id)
);
CREATE INDEX toolkit_accounts_by_toolkit ON toolkit_accounts (toolkit_id);

-- The OAuth sign-in that a user began last, for each toolkit.
CREATE TABLE toolkit_sign_ins (
    user_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    toolkit_id TEXT NOT NULL,
    state      TEXT NOT NULL, -- hashed
    flow       TEXT NOT NULL, -- sealed
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, toolkit_id)
);
