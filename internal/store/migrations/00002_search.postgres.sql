-- +goose Up
CREATE TABLE search_docs (
    conversation_id TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    message_id      TEXT NOT NULL,
    words           TSVECTOR NOT NULL,
    PRIMARY KEY (conversation_id, message_id)
);
CREATE INDEX search_docs_by_word ON search_docs USING gin (words);

-- passage_vectors needs pgvector, so EnableVectors makes it.
CREATE TABLE passage_keys (
    passage_id BIGINT PRIMARY KEY REFERENCES passages (id) ON DELETE CASCADE,
    keys       BIGINT[] NOT NULL
);
-- Each lookup reads the whole pending list, and a search makes dozens.
CREATE INDEX passage_keys_by_key ON passage_keys USING gin (keys) WITH (gin_pending_list_limit = 128);
