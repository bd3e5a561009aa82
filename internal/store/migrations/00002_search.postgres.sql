-- +goose Up
CREATE TABLE search_docs (
    conversation_id TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    message_id      TEXT NOT NULL,
    words           TSVECTOR NOT NULL,
    PRIMARY KEY (conversation_id, message_id)
);
CREATE INDEX search_docs_by_word ON search_docs USING gin (words);
