-- name: SaveCollection :exec
INSERT INTO collections (id, project_id, name, description, shared, deleted, embedded_with) VALUES ($1, $2, $3, $4, $5, $6, $7)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, description = excluded.description, shared = excluded.shared, deleted = excluded.deleted;

-- name: Collection :one
SELECT * FROM collections WHERE id = $1 AND NOT deleted;

-- name: CollectionsFor :many
SELECT * FROM collections
WHERE NOT deleted AND (shared OR project_id IN (SELECT m.project_id FROM members m WHERE m.user_id = $1))
ORDER BY name, id;

-- name: AllCollections :many
SELECT * FROM collections ORDER BY id;

-- name: SetCollectionModel :exec
UPDATE collections SET embedded_with = $2 WHERE id = $1;

-- name: DeleteCollection :exec
DELETE FROM collections WHERE id = $1;

-- name: CollectionCounts :many
SELECT status, embedded_with, COUNT(*) AS documents, CAST(SUM(passages) AS BIGINT) AS passages
FROM documents WHERE collection_id = $1 GROUP BY status, embedded_with;

-- name: SaveSite :exec
INSERT INTO sites (id, collection_id, url, max_pages, depth, every_hours, created_by, due_at, crawled_at, problem)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
ON CONFLICT (id) DO UPDATE SET max_pages = excluded.max_pages, depth = excluded.depth, every_hours = excluded.every_hours,
    due_at = excluded.due_at, crawled_at = excluded.crawled_at, problem = excluded.problem;

-- name: Site :one
SELECT * FROM sites WHERE id = $1;

-- name: Sites :many
SELECT sqlc.embed(s), (SELECT COUNT(*) FROM documents d WHERE d.site_id = s.id AND d.status <> 'deleted') AS pages
FROM sites s WHERE s.collection_id = $1 ORDER BY s.url;

-- name: ScheduledSites :many
SELECT id, due_at FROM sites WHERE due_at > 0 ORDER BY due_at;

-- name: DeleteSite :exec
DELETE FROM sites WHERE id = $1;

-- name: SaveDocument :exec
INSERT INTO documents (id, collection_id, site_id, path, title, file_id, size, status, problem, passages, embedded_with, updated_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
ON CONFLICT (id) DO UPDATE SET title = excluded.title, file_id = excluded.file_id, size = excluded.size, status = excluded.status,
    problem = excluded.problem, passages = excluded.passages, embedded_with = excluded.embedded_with, updated_at = excluded.updated_at;

-- name: Document :one
SELECT * FROM documents WHERE id = $1 AND status <> 'deleted';

-- name: DocumentAt :one
SELECT * FROM documents WHERE collection_id = $1 AND path = $2 AND status <> 'deleted';

-- name: Documents :many
SELECT * FROM documents
WHERE collection_id = @collection_id AND status <> 'deleted' AND path > @after AND (problem <> '' OR NOT CAST(@troubled AS BOOLEAN))
ORDER BY path LIMIT @page;

-- name: SiteDocuments :many
SELECT * FROM documents WHERE site_id = $1 AND status <> 'deleted';

-- name: OldestDocument :one
SELECT * FROM documents WHERE status = $1 ORDER BY updated_at LIMIT 1;

-- name: UnembeddedDocuments :many
SELECT * FROM documents WHERE collection_id = $1 AND status = 'ready' AND embedded_with <> $2;

-- name: RetryDocuments :exec
UPDATE documents SET status = 'queued', problem = '' WHERE collection_id = $1 AND status = 'failed' AND file_id <> '';

-- name: DiscardDocuments :exec
UPDATE documents SET status = 'deleted'
WHERE collection_id = @collection_id AND (id = @just OR site_id = @just OR @just = '');

-- name: DeleteDocument :exec
DELETE FROM documents WHERE id = $1;

-- name: SetFileExpiry :exec
UPDATE files SET expires_at = $2 WHERE id = $1;

-- name: LastPassageID :one
SELECT CAST(COALESCE(MAX(id), 0) AS BIGINT) FROM passages;

-- name: InsertPassage :exec
INSERT INTO passages (id, document_id, section, opening, text) VALUES ($1, $2, $3, $4, $5);

-- name: PassagesFrom :many
SELECT * FROM passages WHERE document_id = $1 AND id >= $2 ORDER BY id LIMIT $3;

-- name: PassagesBefore :many
SELECT * FROM passages WHERE document_id = $1 AND id < $2 ORDER BY id DESC LIMIT $3;

-- name: PassageFor :one
SELECT sqlc.embed(p), d.path, d.title, d.collection_id, c.name AS collection
FROM passages p JOIN documents d ON d.id = p.document_id JOIN collections c ON c.id = d.collection_id
WHERE p.id = $1 AND d.status <> 'deleted' AND NOT c.deleted
    AND (c.shared OR c.project_id IN (SELECT m.project_id FROM members m WHERE m.user_id = $2));

-- name: DeleteSomePassages :execrows
DELETE FROM passages WHERE id IN (SELECT p.id FROM passages p WHERE p.document_id = $1 LIMIT 50);
