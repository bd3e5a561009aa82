-- One schema for SQLite and PostgreSQL: TEXT ids, BIGINT Unix milliseconds,
-- JSON as TEXT, and '' where another schema would have NULL.

-- +goose Up
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE projects (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE users (
    id            TEXT PRIMARY KEY,
    email         TEXT NOT NULL UNIQUE,
    name          TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    admin         BOOLEAN NOT NULL,
    project_id    TEXT NOT NULL REFERENCES projects (id), -- the personal one
    preferences   TEXT NOT NULL,
    created_at    BIGINT NOT NULL
);

CREATE TABLE members (
    user_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    role       TEXT NOT NULL,
    PRIMARY KEY (user_id, project_id)
);
CREATE INDEX members_by_project ON members (project_id);

-- Browser sign-ins and API tokens. Only a hash of the secret is kept.
CREATE TABLE credentials (
    id           TEXT PRIMARY KEY,
    user_id      TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    kind         TEXT NOT NULL,
    hash         TEXT NOT NULL UNIQUE,
    name         TEXT NOT NULL,
    created_at   BIGINT NOT NULL,
    last_used_at BIGINT NOT NULL
);
CREATE INDEX credentials_by_user ON credentials (user_id);

CREATE TABLE invitations (
    id         TEXT PRIMARY KEY,
    hash       TEXT NOT NULL UNIQUE,
    email      TEXT NOT NULL,
    admin      BOOLEAN NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE providers (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    connection TEXT NOT NULL, -- sealed JSON
    models     TEXT NOT NULL
);

CREATE TABLE agents (
    id         TEXT PRIMARY KEY,
    project_id TEXT NOT NULL, -- '' for the server's own
    source     TEXT NOT NULL,
    shared     BOOLEAN NOT NULL,
    version    BIGINT NOT NULL, -- 0 until it is first published
    draft      TEXT NOT NULL,
    created_by TEXT NOT NULL,
    deleted    BOOLEAN NOT NULL -- the row stays, since runs pin its versions
);
CREATE INDEX agents_by_project ON agents (project_id);

CREATE TABLE agent_versions (
    agent_id   TEXT NOT NULL REFERENCES agents (id) ON DELETE CASCADE,
    version    BIGINT NOT NULL,
    spec       TEXT NOT NULL,
    created_by TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (agent_id, version)
);

CREATE TABLE skills (
    id          TEXT PRIMARY KEY,
    project_id  TEXT NOT NULL, -- '' for the config file's
    name        TEXT NOT NULL,
    description TEXT NOT NULL,
    shared      BOOLEAN NOT NULL,
    UNIQUE (project_id, name)
);

CREATE TABLE skill_files (
    skill_id TEXT NOT NULL REFERENCES skills (id) ON DELETE CASCADE,
    path     TEXT NOT NULL,
    content  TEXT NOT NULL, -- base64
    PRIMARY KEY (skill_id, path)
);

CREATE TABLE prompts (
    id         TEXT PRIMARY KEY,
    project_id TEXT NOT NULL, -- '' for everyone's
    title      TEXT NOT NULL,
    text       TEXT NOT NULL
);
CREATE INDEX prompts_by_project ON prompts (project_id);

CREATE TABLE folders (
    id         TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    name       TEXT NOT NULL,
    created_by TEXT NOT NULL
);
CREATE INDEX folders_by_project ON folders (project_id);

CREATE TABLE conversations (
    id            TEXT PRIMARY KEY,
    project_id    TEXT NOT NULL REFERENCES projects (id),
    owner_id      TEXT NOT NULL REFERENCES users (id),
    origin        TEXT NOT NULL,   -- of an import, which a second one adds to
    title         TEXT NOT NULL,
    naming        BOOLEAN NOT NULL,
    preview       TEXT NOT NULL,   -- the start of the last message
    pinned        BOOLEAN NOT NULL,
    folder_id     TEXT NOT NULL,
    fleeting      BOOLEAN NOT NULL, -- a temporary chat
    status        TEXT NOT NULL,
    agent_id      TEXT NOT NULL,
    model         TEXT NOT NULL,
    settings      TEXT NOT NULL,
    participants  TEXT NOT NULL,
    leaf_id       TEXT NOT NULL,   -- the last message of the active branch
    leaf_depth    BIGINT NOT NULL,
    context_from  BIGINT NOT NULL, -- models see the branch from this depth on,
    outputs_from  BIGINT NOT NULL, -- and whole tool results from this one,
    trimmed_for   BIGINT NOT NULL, -- unless their window is larger than this
    summarizing   BOOLEAN NOT NULL,
    summary_error TEXT NOT NULL,
    run_id        TEXT NOT NULL,   -- the run that wrote the leaf
    version       BIGINT NOT NULL,
    created_at    BIGINT NOT NULL,
    updated_at    BIGINT NOT NULL,
    deleted_at    BIGINT NOT NULL, -- above 0 in the trash; -1 while it is copied in or purged
    purge_at      BIGINT NOT NULL
);
CREATE INDEX conversations_listed ON conversations (owner_id, updated_at, id) WHERE deleted_at = 0 AND NOT fleeting;
CREATE INDEX conversations_filed ON conversations (owner_id, folder_id, updated_at, id)
    WHERE deleted_at = 0 AND NOT fleeting AND folder_id <> '';
CREATE INDEX conversations_pinned ON conversations (owner_id, updated_at, id) WHERE deleted_at = 0 AND NOT fleeting AND pinned;
CREATE INDEX conversations_trashed ON conversations (owner_id, deleted_at, id) WHERE deleted_at > 0;
CREATE INDEX conversations_by_origin ON conversations (owner_id, origin) WHERE origin <> '';
CREATE INDEX conversations_to_purge ON conversations (purge_at) WHERE purge_at > 0;
CREATE INDEX conversations_unfinished ON conversations (id) WHERE naming OR summarizing;

CREATE TABLE messages (
    id              TEXT PRIMARY KEY,
    conversation_id TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    parent_id       TEXT NOT NULL,
    depth           BIGINT NOT NULL,
    role            TEXT NOT NULL,
    author_id       TEXT NOT NULL,
    client_id       TEXT NOT NULL, -- the sender's id for it, else its own
    status          TEXT NOT NULL,
    run_id          TEXT NOT NULL,
    epoch           BIGINT NOT NULL,
    seq             BIGINT NOT NULL,
    created_at      BIGINT NOT NULL,
    worked_ms       BIGINT NOT NULL,
    label           TEXT NOT NULL, -- a person's message, as a line of the outline
    parts           TEXT NOT NULL,
    UNIQUE (conversation_id, client_id)
);
CREATE INDEX messages_by_parent ON messages (conversation_id, parent_id);

-- The active branch, so that any page of it costs the same.
CREATE TABLE path (
    conversation_id TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    depth           BIGINT NOT NULL,
    message_id      TEXT NOT NULL,
    asked           BOOLEAN NOT NULL, -- it is a person's turn,
    label           TEXT NOT NULL,    -- and this is its line in the outline
    PRIMARY KEY (conversation_id, depth)
);

-- Messages that stay in a model's context when their turn is trimmed.
CREATE TABLE kept (
    message_id      TEXT NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    reason          TEXT NOT NULL, -- 'pinned', 'system', 'plan' or 'files'
    conversation_id TEXT NOT NULL,
    PRIMARY KEY (message_id, reason)
);
CREATE INDEX kept_by_conversation ON kept (conversation_id);

-- A summary stands for a message and all that leads up to it.
CREATE TABLE summaries (
    message_id      TEXT PRIMARY KEY REFERENCES messages (id) ON DELETE CASCADE,
    conversation_id TEXT NOT NULL,
    depth           BIGINT NOT NULL,
    text            TEXT NOT NULL
);
CREATE INDEX summaries_by_depth ON summaries (conversation_id, depth);

CREATE TABLE feedback (
    message_id    TEXT NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    user_id       TEXT NOT NULL,
    agent_id      TEXT NOT NULL,
    agent_version BIGINT NOT NULL, -- 0 for an answer that was copied in
    rating        TEXT NOT NULL,
    comment       TEXT NOT NULL,
    correction    TEXT NOT NULL,
    created_at    BIGINT NOT NULL,
    PRIMARY KEY (message_id, user_id)
);

CREATE TABLE shares (
    id              TEXT PRIMARY KEY, -- random; it is the link
    conversation_id TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    title           TEXT NOT NULL,
    audience        TEXT NOT NULL,
    message_count   BIGINT NOT NULL,
    created_at      BIGINT NOT NULL,
    expires_at      BIGINT NOT NULL
);
CREATE INDEX shares_by_conversation ON shares (conversation_id);

CREATE TABLE share_pages (
    share_id TEXT NOT NULL REFERENCES shares (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    messages TEXT NOT NULL,
    PRIMARY KEY (share_id, position)
);

-- Edits to an open message. They are folded into its parts when it closes.
CREATE TABLE chunks (
    message_id TEXT NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    after_seq  BIGINT NOT NULL,
    edits      TEXT NOT NULL,
    PRIMARY KEY (message_id, after_seq)
);

-- Messages that wait for a run to take them.
CREATE TABLE queue (
    conversation_id TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    position        BIGINT NOT NULL,
    message_id      TEXT NOT NULL,
    request         TEXT NOT NULL,
    PRIMARY KEY (conversation_id, position)
);

CREATE TABLE runs (
    id              TEXT PRIMARY KEY,
    conversation_id TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    parent_id       TEXT NOT NULL, -- '' for a foreground run
    user_id         TEXT NOT NULL,
    request         TEXT NOT NULL,
    message_id      TEXT NOT NULL, -- the answer that it writes now
    steps_before    BIGINT NOT NULL, -- steps in its earlier answers
    status          TEXT NOT NULL,
    epoch           BIGINT NOT NULL,
    stop            BOOLEAN NOT NULL,
    crashes         BIGINT NOT NULL,
    created_at      BIGINT NOT NULL
);
CREATE INDEX runs_by_conversation ON runs (conversation_id);
CREATE UNIQUE INDEX runs_one_foreground ON runs (conversation_id) WHERE parent_id = '' AND status <> 'ended';
CREATE INDEX runs_unfinished ON runs (id) WHERE status IN ('queued', 'running');

-- The ledger: a row is committed before a tool is called.
CREATE TABLE tool_calls (
    run_id          TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    step            BIGINT NOT NULL,
    position        BIGINT NOT NULL,
    conversation_id TEXT NOT NULL,
    tool            TEXT NOT NULL,
    digest          TEXT NOT NULL, -- of the tool and its arguments
    status          TEXT NOT NULL,
    started_at      BIGINT NOT NULL,
    PRIMARY KEY (run_id, step, position)
);
CREATE INDEX tool_calls_unknown ON tool_calls (conversation_id) WHERE status = 'unknown';

CREATE TABLE pauses (
    id         TEXT PRIMARY KEY,
    run_id     TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    user_id    TEXT NOT NULL, -- who may answer
    kind       TEXT NOT NULL,
    digest     TEXT NOT NULL, -- of the call that the answer is bound to
    scope      TEXT NOT NULL, -- of the calls that it may allow for the rest of the turn,
    standing   BOOLEAN NOT NULL, -- and whether it does
    schema     TEXT NOT NULL, -- of the answer's values
    status     TEXT NOT NULL,
    answer     TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX pauses_by_run ON pauses (run_id);
CREATE INDEX pauses_open ON pauses (user_id, id) WHERE status = 'open';

-- What was sent to a model in each step, for an agent's editors. Requests
-- repeat each other, so one is a list of hashes of its pieces.
CREATE TABLE sent (
    message_id      TEXT NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    step            BIGINT NOT NULL,
    conversation_id TEXT NOT NULL,
    pieces          TEXT NOT NULL,
    PRIMARY KEY (message_id, step)
);
CREATE INDEX sent_by_conversation ON sent (conversation_id, message_id, step);

CREATE TABLE sent_pieces (
    conversation_id TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    hash            TEXT NOT NULL,
    body            TEXT NOT NULL,
    PRIMARY KEY (conversation_id, hash)
);

CREATE TABLE tasks (
    id              TEXT PRIMARY KEY,
    project_id      TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    title           TEXT NOT NULL,
    description     TEXT NOT NULL,
    priority        TEXT NOT NULL,
    due             TEXT NOT NULL, -- YYYY-MM-DD
    assignee_id     TEXT NOT NULL,
    status          TEXT NOT NULL,
    place           TEXT NOT NULL, -- sorts a list: by due date, priority and age
    conversation_id TEXT NOT NULL, -- that made it, if one did
    created_at      BIGINT NOT NULL
);
CREATE INDEX tasks_listed ON tasks (project_id, place);

CREATE TABLE memories (
    id         TEXT PRIMARY KEY,
    user_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    text       TEXT NOT NULL,
    preference BOOLEAN NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX memories_by_user ON memories (user_id, id);

CREATE TABLE files (
    id         TEXT PRIMARY KEY, -- of one version
    project_id TEXT NOT NULL REFERENCES projects (id),
    bucket     TEXT NOT NULL,
    name       TEXT NOT NULL,
    version    BIGINT NOT NULL,
    media_type TEXT NOT NULL,
    size       BIGINT NOT NULL,
    sha256     TEXT NOT NULL,
    created_by TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    conversation_id TEXT NOT NULL, -- that it lives as long as, if any
    expires_at BIGINT NOT NULL, -- of an attachment that no message has taken yet
    folded     TEXT NOT NULL,   -- its name without case or accents
    UNIQUE (project_id, bucket, name, version)
);
CREATE INDEX files_by_conversation ON files (conversation_id);
CREATE INDEX files_by_content ON files (sha256);
CREATE INDEX files_by_age ON files (project_id, bucket, created_at, id);
CREATE INDEX files_expiring ON files (expires_at) WHERE expires_at > 0;

CREATE TABLE buckets (
    project_id     TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    name           TEXT NOT NULL,
    retention_days BIGINT NOT NULL,
    PRIMARY KEY (project_id, name)
);
CREATE INDEX buckets_retaining ON buckets (retention_days) WHERE retention_days > 0;

CREATE TABLE share_files (
    share_id TEXT NOT NULL REFERENCES shares (id) ON DELETE CASCADE,
    number   BIGINT NOT NULL,
    file_id  TEXT NOT NULL,
    PRIMARY KEY (share_id, number)
);

-- Messages that the search index has yet to read.
CREATE TABLE unindexed (
    message_id TEXT PRIMARY KEY REFERENCES messages (id) ON DELETE CASCADE
);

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

CREATE TABLE collections (
    id            TEXT PRIMARY KEY,
    project_id    TEXT NOT NULL REFERENCES projects (id),
    name          TEXT NOT NULL,
    description   TEXT NOT NULL,
    shared        BOOLEAN NOT NULL,
    deleted       BOOLEAN NOT NULL, -- until its documents are gone
    embedded_with TEXT NOT NULL     -- the model whose vectors searches use
);
CREATE INDEX collections_by_project ON collections (project_id);

CREATE TABLE sites (
    id            TEXT PRIMARY KEY,
    collection_id TEXT NOT NULL REFERENCES collections (id) ON DELETE CASCADE,
    url           TEXT NOT NULL,
    max_pages     BIGINT NOT NULL,
    depth         BIGINT NOT NULL,
    every_hours   BIGINT NOT NULL,
    created_by    TEXT NOT NULL,
    due_at        BIGINT NOT NULL,  -- stays in the past until a crawl ends; 0 for never
    crawled_at    BIGINT NOT NULL,
    problem       TEXT NOT NULL,
    UNIQUE (collection_id, url)
);
CREATE INDEX sites_due ON sites (due_at);

CREATE TABLE documents (
    id            TEXT PRIMARY KEY,
    collection_id TEXT NOT NULL REFERENCES collections (id),
    site_id       TEXT NOT NULL, -- '' for an upload
    path          TEXT NOT NULL, -- for a page, its address
    title         TEXT NOT NULL,
    file_id       TEXT NOT NULL,
    size          BIGINT NOT NULL,
    status        TEXT NOT NULL, -- queued, ready, failed or deleted
    problem       TEXT NOT NULL,
    passages      BIGINT NOT NULL,
    embedded_with TEXT NOT NULL,
    updated_at    BIGINT NOT NULL
);
CREATE UNIQUE INDEX documents_by_path ON documents (collection_id, path) WHERE status <> 'deleted';
CREATE INDEX documents_by_collection ON documents (collection_id, status, embedded_with, passages);
CREATE INDEX documents_by_status ON documents (status, updated_at);
CREATE INDEX documents_by_site ON documents (site_id, status);

-- In the order of their ids, a document's passages are its whole text.
CREATE TABLE passages (
    id          BIGINT PRIMARY KEY,
    document_id TEXT NOT NULL REFERENCES documents (id),
    section     TEXT NOT NULL,
    opening     TEXT NOT NULL, -- of the table or code block that it starts inside
    text        TEXT NOT NULL
);
CREATE INDEX passages_by_document ON passages (document_id, id);
