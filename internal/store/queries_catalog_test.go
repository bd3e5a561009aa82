package store_test

import (
	"testing"

	"github.com/parley-chat/parley/internal/store/db"
)

func settings(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	ok(t, q.SaveSetting(ctx, "model", "old"))
	ok(t, q.SaveSetting(ctx, "model", "new"))
	got(q.Settings(ctx)).is(t, []db.Setting{{Name: "model", Value: "new"}})
}

func providers(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	a, b := db.Provider{ID: "a", Name: "A", Connection: "sealed", Models: "[]"}, db.Provider{ID: "b"}
	for _, p := range []db.Provider{b, {ID: "a"}, a} {
		ok(t, q.SaveProvider(ctx, db.SaveProviderParams(p)))
	}
	got(q.Providers(ctx)).is(t, []db.Provider{a, b})
	ok(t, q.DeleteProvider(ctx, "a"))
	got(q.Providers(ctx)).is(t, []db.Provider{b})
}

func agents(t *testing.T, q *db.Queries) {
	ctx := t.Context()
	addUser(t, q, "ada")
	addUser(t, q, "bob")
	save := func(agent db.Agent, spec string) db.AgentsForRow {
		ok(t, q.SaveAgent(ctx, db.SaveAgentParams(agent)))
		ok(t, q.InsertAgentVersion(ctx, db.InsertAgentVersionParams{AgentID: agent.ID, Version: agent.Version, Spec: spec}))
		return db.AgentsForRow{Agent: agent, Spec: spec}
	}
	save(db.Agent{ID: "own", ProjectID: "ada's", Source: "user", Version: 1}, "first")
	own := save(db.Agent{ID: "own", ProjectID: "ada's", Source: "user", Version: 2}, "second")
	servers := save(db.Agent{ID: "servers", Source: "config", Shared: true, Version: 1}, "only")
	save(db.Agent{ID: "gone", Source: "config", Shared: true, Version: 1, Deleted: true}, "kept")

	got(q.Agent(ctx, "own")).is(t, db.AgentRow(own))
	got(q.AgentsFor(ctx, "ada")).is(t, []db.AgentsForRow{servers, own})
	got(q.AgentsFor(ctx, "bob")).is(t, []db.AgentsForRow{servers})
	got(q.ServerAgents(ctx)).is(t, []db.Agent{servers.Agent})
	got(q.AgentVersions(ctx, "own", 2, 9)).is(t, []db.AgentVersion{{AgentID: "own", Version: 1, Spec: "first"}})
	draft := db.Agent{ID: "new", ProjectID: "eve's", Draft: "unpublished", CreatedBy: "eve"}
	ok(t, q.SaveAgent(ctx, db.SaveAgentParams(draft)))
	got(q.Agent(ctx, "new")).is(t, db.AgentRow{Agent: draft})
	// A run that pinned a version can still read it.
	got(q.AgentSpec(ctx, "own", 1)).is(t, "first")
	got(q.AgentSpec(ctx, "gone", 1)).is(t, "kept")
}
