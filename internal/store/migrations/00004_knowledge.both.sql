-- +goose Up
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
