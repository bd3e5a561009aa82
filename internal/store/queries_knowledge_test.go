package store_test

import (
	"testing"

	"github.com/parley-chat/parley/internal/store/db"
)

func collections(t *testing.T, q *db.Queries) {
	ctx, ada := t.Context(), addUser(t, q, "ada")
	addUser(t, q, "bob")
	c := db.Collection{ID: "c", ProjectID: ada.ProjectID, Name: "Handbook"}
	ok(t, q.SaveCollection(ctx, db.SaveCollectionParams(c)))
	ok(t, q.SetCollectionModel(ctx, "c", "m"))
	c.EmbeddedWith = "m"
	got(q.Collection(ctx, "c")).is(t, c)
	got(q.AllCollections(ctx)).is(t, []db.Collection{c})
	got(q.CollectionsFor(ctx, "ada")).is(t, []db.Collection{c})
	got(q.CollectionsFor(ctx, "bob")).is(t, nil)
}

func documents(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	site := db.Site{ID: "s", CollectionID: "c", Url: "https://example.test/", DueAt: 5}
	ok(t, q.SaveSite(ctx, db.SaveSiteParams(site)))
	page := db.Document{ID: "page", CollectionID: "c", SiteID: "s", Path: site.Url, Status: "ready", Passages: 2}
	upload := db.Document{ID: "upload", CollectionID: "c", Path: "a.md", FileID: "f", Status: "failed", Problem: "No."}
	ok(t, q.SaveDocument(ctx, db.SaveDocumentParams(page)))
	ok(t, q.SaveDocument(ctx, db.SaveDocumentParams(upload)))
	ok(t, q.SetFileExpiry(ctx, "f", 0))

	got(q.Site(ctx, "s")).is(t, site)
	got(q.Sites(ctx, "c")).is(t, []db.SitesRow{{Site: site, Pages: 1}})
	got(q.ScheduledSites(ctx)).is(t, []db.ScheduledSitesRow{{ID: "s", DueAt: 5}})
	got(q.SiteDocuments(ctx, "s")).is(t, []db.Document{page})
	got(q.DocumentAt(ctx, "c", "a.md")).is(t, upload)
	got(q.Documents(ctx, db.DocumentsParams{CollectionID: "c", After: "a.md", Page: 9})).is(t, []db.Document{page})
	got(q.Documents(ctx, db.DocumentsParams{CollectionID: "c", Troubled: true, Page: 9})).is(t, []db.Document{upload})
	got(q.UnembeddedDocuments(ctx, "c", "m")).is(t, []db.Document{page})

	ok(t, q.RetryDocuments(ctx, "c"))
	upload.Status, upload.Problem = "queued", ""
	got(q.OldestDocument(ctx, "queued")).is(t, upload)
	ok(t, q.DiscardDocuments(ctx, "c", "upload"))
	got(q.Document(ctx, "upload")).isMissing(t)
	ok(t, q.DeleteDocument(ctx, "upload"))
	got(q.CollectionCounts(ctx, "c")).is(t, []db.CollectionCountsRow{{Status: "ready", Documents: 1, Passages: 2}})
}

func passages(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	first, second := db.Passage{ID: 1 << 50, DocumentID: "page", Text: "One"}, db.Passage{ID: 1<<50 + 1, DocumentID: "page", Text: "Two"}
	ok(t, q.InsertPassage(ctx, db.InsertPassageParams(first)))
	ok(t, q.InsertPassage(ctx, db.InsertPassageParams(second)))
	got(q.LastPassageID(ctx)).is(t, second.ID)
	got(q.PassagesFrom(ctx, "page", second.ID, 9)).is(t, []db.Passage{second})
	got(q.PassagesBefore(ctx, "page", second.ID, 9)).is(t, []db.Passage{first})
	got(q.PassageFor(ctx, first.ID, "ada")).is(t, db.PassageForRow{Passage: first, Path: "https://example.test/", CollectionID: "c", Collection: "Handbook"})
	got(q.PassageFor(ctx, first.ID, "bob")).isMissing(t)

	got(q.DeleteSomePassages(ctx, "page")).is(t, 2)
	ok(t, q.DeleteDocument(ctx, "page"))
	ok(t, q.DeleteSite(ctx, "s"))
	ok(t, q.DeleteCollection(ctx, "c"))
	got(q.AllCollections(ctx)).is(t, nil)
}
