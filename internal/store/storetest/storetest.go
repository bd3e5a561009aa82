// Package storetest gives tests empty databases of both kinds.
package storetest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/parley-chat/parley/internal/store"
)

// Both runs test once for each kind of database. url is what --database would
// be given: empty for SQLite.
func Both(t *testing.T, test func(t *testing.T, url string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, "") })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// Stores is Both with the database open.
func Stores(t *testing.T, test func(t *testing.T, s *store.Store)) {
	Both(t, func(t *testing.T, url string) {
		s, err := store.Open(t.Context(), t.TempDir(), url)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			if err := s.Close(); err != nil {
				t.Error(err)
			}
		})
		test(t, s)
	})
}

// Postgres makes a database that lasts as long as the test, on the server that
// PARLEY_TEST_POSTGRES names. `make test` starts one.
func Postgres(t *testing.T) string {
	server := os.Getenv("PARLEY_TEST_POSTGRES")
	if server == "" {
		if os.Getenv("CI") == "true" {
			t.Fatal("PARLEY_TEST_POSTGRES is not set")
		}
		t.Skip("PARLEY_TEST_POSTGRES is not set; make test starts PostgreSQL")
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	exec := func(statement string) {
		ctx := context.Background()
		conn, err := pgx.Connect(ctx, server)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = conn.Close(ctx) }()
		if _, err := conn.Exec(ctx, statement); err != nil {
			t.Fatal(err)
		}
	}
	address.Path = "test_" + strings.ToLower(rand.Text())
	exec("CREATE DATABASE " + address.Path)
	t.Cleanup(func() { exec("DROP DATABASE " + address.Path + " WITH (FORCE)") })
	return address.String()
}
