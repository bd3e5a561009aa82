package server

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/parley-chat/parley/internal/knowledge"
	"github.com/parley-chat/parley/internal/llm/llmtest"
	"github.com/parley-chat/parley/internal/store/storetest"
)

// embedding is the way to the fake's embedding models, which a test can hold up or break.
type embedding struct {
	held   sync.RWMutex
	broken atomic.Bool
}

func withEmbedding(t *testing.T, database string) (*world, *embedding) {
	w, e := newWorld(t, database, usual, llmtest.Options{}), &embedding{}
	way := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		e.held.RLock()
		defer e.held.RUnlock()
		if e.broken.Load() {
			http.Error(out, `{"error":{"message":"The key was revoked."}}`, http.StatusUnauthorized)
			return
		}
		w.model.ServeHTTP(out, r)
	}))
	t.Cleanup(way.Close)
	w.config = strings.Replace(w.config, "toolkits:\n", "  - {id: e, kind: openai-chat, base_url: "+way.URL+
		"/v1, models: [{id: embed-64}, {id: embed-8}, {id: embed-16}]}\ntoolkits:\n", 1)
	return w.serve(), e
}

func onPostgres(t *testing.T, database, query string, into ...any) {
	conn, err := pgx.Connect(t.Context(), database)
	check(t, err)
	defer func() { _ = conn.Close(t.Context()) }()
	if into == nil {
		_, err = conn.Exec(t.Context(), query)
	} else {
		err = conn.QueryRow(t.Context(), query).Scan(into...)
	}
	check(t, err)
}

func withVectors(t *testing.T, test func(t *testing.T, w *world, e *embedding)) {
	t.Parallel()
	storetest.Both(t, func(t *testing.T, url string) {
		available := true
		if url != "" && os.Getenv("CI") != "true" {
			onPostgres(t, url, "SELECT EXISTS (SELECT FROM pg_available_extensions WHERE name = 'vector')", &available)
		}
		if !available {
			t.Skip("this PostgreSQL has no pgvector")
		}
		w, e := withEmbedding(t, url)
		test(t, w, e)
	})
}

func fleet(c *client) shelf {
	s := c.collection(false).add("a.md", "Doctor visits.").add("b.md", "Car car.").add("c.md", "Form ZX81 covers parking.")
	s.indexed()
	return s
}

func firstOf(paths string) string { return strings.Split(paths, " ")[0] }

func TestHybridSearchFindsByMeaningAndFallsBackToKeywords(t *testing.T) {
	withVectors(t, func(t *testing.T, w *world, e *embedding) {
		s := fleet(w.user("ann"))
		equal(t, "the ranking", s.indexed().Ranking, "hybrid")
		equal(t, "a synonym", firstOf(s.found("automobile")), "b.md")
		equal(t, "a code", firstOf(s.found("zx81")), "c.md")

		e.broken.Store(true)
		s.add("d.md", "Holiday rules.")
		stalled := s.when("embedding has failed", func(c knowledge.Collection) bool { return c.Problem != "" })
		contains(t, "the problem", stalled.Problem, "The key was revoked.")
		equal(t, "by keywords", s.found("holiday"), "d.md")
		contains(t, "the note", s.search("holiday").Note, "Only keywords were used")

		e.broken.Store(false)
		s.ok("POST", s.path+"/retry", nil)
		equal(t, "the problem", s.indexed().Problem, "")
		equal(t, "a synonym", firstOf(s.found("vacation")), "d.md")
	})
}

func TestF3AnotherEmbeddingModelIsBuiltBesideTheOld(t *testing.T) {
	withVectors(t, func(t *testing.T, w *world, e *embedding) {
		admin := w.user("admin")
		choose := func(model string) {
			admin.ok("PUT", "/api/model-jobs", object{"job": "embedding", "ref": "e/" + model})
		}
		choose("embed-8")
		s := fleet(admin)
		equal(t, "results with 8 dimensions", len(s.search("automobile").Sources), 3)

		e.held.Lock()
		release := sync.OnceFunc(e.held.Unlock)
		defer release()
		choose("embed-16")
		s.when("it is rebuilt", func(c knowledge.Collection) bool { return c.Ranking == "building" })
		equal(t, "meanwhile", s.found("parking"), "c.md")
		contains(t, "meanwhile", s.search("parking").Note, "being built")
		release()

		equal(t, "the ranking", s.indexed().Ranking, "hybrid")
		found := s.search("automobile")
		equal(t, "results with 16 dimensions", len(found.Sources), 3)
		equal(t, "the note", found.Note, "")
	})
}

func TestWithoutPgvectorSearchIsByKeywordsAndSaysWhy(t *testing.T) {
	t.Parallel()
	database := storetest.Postgres(t)
	onPostgres(t, database, "CREATE TYPE vector AS (x INT)") // which keeps the extension out
	w, _ := withEmbedding(t, database)
	s := fleet(w.user("ann"))
	contains(t, "the problem", s.indexed().Problem, "pgvector")
	equal(t, "a search", s.found("parking"), "c.md")
}
