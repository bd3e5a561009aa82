package store_test

import (
	"testing"

	"github.com/parley-chat/parley/internal/store/db"
)

func toolkits(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	ada, bob := addUser(t, q, "ada"), addUser(t, q, "bob")
	private := db.Toolkit{ID: "1", ProjectID: ada.ProjectID, Name: "private"}
	shared := db.Toolkit{ID: "2", ProjectID: ada.ProjectID, Name: "common", Connection: "sealed", Shared: true, Trusted: true}
	for _, kit := range []db.Toolkit{private, {ID: "2", ProjectID: ada.ProjectID}, shared} {
		ok(t, q.SaveToolkit(ctx, db.SaveToolkitParams(kit)))
	}
	got(q.Toolkit(ctx, "2")).is(t, shared)
	got(q.ToolkitsFor(ctx, ada.ID)).is(t, []db.Toolkit{shared, private})
	got(q.ToolkitsFor(ctx, bob.ID)).is(t, []db.Toolkit{shared})
	ok(t, q.DeleteToolkit(ctx, "2"))
	got(q.Toolkit(ctx, "2")).isMissing(t)
}
