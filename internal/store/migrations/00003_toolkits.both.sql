-- +goose Up
CREATE TABLE toolkits (
    id         TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    name       TEXT NOT NULL,
    connection TEXT NOT NULL, -- sealed JSON
    shared     BOOLEAN NOT NULL,
    trusted    BOOLEAN NOT NULL -- an admin chose its address
);
CREATE INDEX toolkits_by_project ON toolkits (project_id);
