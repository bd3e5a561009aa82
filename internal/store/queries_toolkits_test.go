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

func toolkitSpecs(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	ok(t, q.SaveToolkitSpec(ctx, "1", "old", "old"))
	ok(t, q.SaveToolkitSpec(ctx, "1", "[]", "openapi: 3.1.0"))
	got(q.ToolkitOperations(ctx, "1")).is(t, "[]")
	got(q.ToolkitDocument(ctx, "1")).is(t, "openapi: 3.1.0")
	ok(t, q.DeleteToolkit(ctx, "1"))
	got(q.ToolkitDocument(ctx, "1")).isMissing(t)
}

func secrets(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	cy := addUser(t, q, "cy")
	key := db.Secret{ID: "1", ProjectID: cy.ProjectID, Name: "Key", Server: "https://example.test", Value: "sealed", UpdatedAt: 2}
	ok(t, q.SaveSecret(ctx, db.SaveSecretParams{ID: "1", ProjectID: cy.ProjectID}))
	ok(t, q.SaveSecret(ctx, db.SaveSecretParams(key)))
	got(q.SecretsFor(ctx, cy.ID)).is(t, []db.Secret{key})
	got(q.SecretsFor(ctx, "another")).is(t, nil)
	ok(t, q.DeleteSecret(ctx, "1"))
	got(q.Secret(ctx, "1")).isMissing(t)
}

func toolkitAccounts(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	dee := addUser(t, q, "dee").ID
	begun := db.ToolkitSignIn{UserID: dee, ToolkitID: "crm", State: "second", Flow: "sealed", ExpiresAt: 9}
	ok(t, q.SaveToolkitSignIn(ctx, db.SaveToolkitSignInParams{UserID: dee, ToolkitID: "crm", State: "first"}))
	ok(t, q.SaveToolkitSignIn(ctx, db.SaveToolkitSignInParams(begun)))
	got(q.TakeToolkitSignIn(ctx, "another", "second")).isMissing(t)
	got(q.TakeToolkitSignIn(ctx, dee, "second")).is(t, begun)
	got(q.TakeToolkitSignIn(ctx, dee, "second")).isMissing(t)

	ok(t, q.OfferToolkitAccount(ctx, "crm", dee))
	ok(t, q.SaveToolkitAccount(ctx, db.SaveToolkitAccountParams{ToolkitID: "crm", UserID: dee, Binding: "b", Tokens: "one", ConnectedAt: 1}))
	ok(t, q.OfferToolkitAccount(ctx, "crm", dee))
	lease := func(tokens string, now int64) outcome[int64] {
		return got(q.LeaseTokens(ctx, db.LeaseTokensParams{ToolkitID: "crm", UserID: dee, Tokens: tokens, Now: now, Until: now + 10}))
	}
	lease("one", 1).is(t, 1)
	lease("one", 5).is(t, 0)
	lease("one", 12).is(t, 1) // its holder died
	ok(t, q.ReplaceTokens(ctx, db.ReplaceTokensParams{ToolkitID: "crm", UserID: dee, Stale: "one", Fresh: "two"}))
	ok(t, q.ReplaceTokens(ctx, db.ReplaceTokensParams{ToolkitID: "crm", UserID: dee, Stale: "one", Fresh: "late"}))
	lease("one", 50).is(t, 0)
	ok(t, q.WantScopes(ctx, "write", "crm", dee))
	ok(t, q.DropStaleTokens(ctx, "crm", "b"))
	got(q.ToolkitAccount(ctx, "crm", dee)).is(t, db.ToolkitAccount{ToolkitID: "crm", UserID: dee, Binding: "b", Tokens: "two", Wanted: "write", ConnectedAt: 1})
	ok(t, q.DropStaleTokens(ctx, "crm", "moved"))
	got(q.ToolkitAccountsOf(ctx, dee)).is(t, []db.ToolkitAccount{{ToolkitID: "crm", UserID: dee, Binding: "b", ConnectedAt: 1}})
	ok(t, q.DeleteToolkitAccounts(ctx, "crm"))
	got(q.ToolkitAccount(ctx, "crm", dee)).isMissing(t)
}
