-- +goose Up
CREATE TABLE search_docs (
    id              INTEGER PRIMARY KEY,
    conversation_id TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    message_id      TEXT NOT NULL,
    UNIQUE (conversation_id, message_id)
);

-- The words arrive already folded and split, so that both databases agree.
CREATE VIRTUAL TABLE search_words USING fts5(words, content='', contentless_delete=1, detail=none, tokenize=ascii);

-- +goose StatementBegin
CREATE TRIGGER search_docs_deleted AFTER DELETE ON search_docs BEGIN
    DELETE FROM search_words WHERE rowid = old.id;
END;
-- +goose StatementEnd

CREATE VIRTUAL TABLE passage_keys USING fts5(keys, content='', contentless_delete=1, detail=none, tokenize=ascii);

-- +goose StatementBegin
CREATE TRIGGER passages_deleted AFTER DELETE ON passages BEGIN
    DELETE FROM passage_keys WHERE rowid = old.id;
END;
-- +goose StatementEnd

CREATE TABLE passage_vectors (
    passage_id    BIGINT NOT NULL REFERENCES passages (id) ON DELETE CASCADE,
    model         TEXT NOT NULL,
    collection_id TEXT NOT NULL,
    embedding     BLOB NOT NULL,
    PRIMARY KEY (passage_id, model)
);
CREATE INDEX passage_vectors_by_collection ON passage_vectors (collection_id, model);
