-- +goose Up
-- passage_vectors needs pgvector, so EnableVectors makes it.
CREATE TABLE passage_keys (
    passage_id BIGINT PRIMARY KEY REFERENCES passages (id) ON DELETE CASCADE,
    keys       BIGINT[] NOT NULL
);
-- Each lookup reads the whole pending list, and a search makes dozens.
CREATE INDEX passage_keys_by_key ON passage_keys USING gin (keys) WITH (gin_pending_list_limit = 128);
