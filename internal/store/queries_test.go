package store_test

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parley-chat/parley/internal/store"
	"github.com/parley-chat/parley/internal/store/db"
	"github.com/parley-chat/parley/internal/store/storetest"
)

// scenarios has, for each file in queries/, a test that runs all its queries.
var scenarios = map[string]func(*testing.T, *db.Queries){
	"catalog.sql":       providers,
	"agents.sql":        steps(agents, skills),
	"records.sql":       steps(tasks, memories, sent),
	"toolkits.sql":      steps(toolkits, toolkitSpecs, secrets, toolkitAccounts),
	"conversations.sql": steps(listing, sections, unindexed, recentAgents),
	"knowledge.sql":     steps(collections, documents, passages),
	"marks.sql":         marks,
	"path.sql":          path,
	"prompts.sql":       prompts,
	"shares.sql":        shares,
	"files.sql":         steps(fileVersions, attachments, buckets),
	"messages.sql":      steps(messageRows, chunks, queue, tree),
	"runs.sql":          steps(runs, ledger, pauses, noRuns),
	"settings.sql":      settings,
	"users.sql":         steps(users, credentials, invitations),
}

// steps run in order on one database, so each may use the rows of those before.
func steps(list ...func(*testing.T, *db.Queries)) func(*testing.T, *db.Queries) {
	return func(t *testing.T, q *db.Queries) {
		for _, step := range list {
			step(t, q)
		}
	}
}

var queryName = regexp.MustCompile(`-- name: (\w+)`)

// sqlc checks the queries only against PostgreSQL, so each must be run to be trusted on SQLite.
func TestEveryQueryWorksOnBothDatabases(t *testing.T) {
	files, err := os.ReadDir("queries")
	ok(t, err)
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(filepath.Join("queries", file.Name()))
			ok(t, err)
			storetest.Stores(t, func(t *testing.T, s *store.Store) {
				sent := record(t, s, file.Name())
				for _, name := range queryName.FindAllStringSubmatch(string(source), -1) {
					if _, ran := sent[name[1]]; !ran {
						t.Errorf("no test runs the query %s", name[1])
					}
				}
			})
		})
	}
}

// mayScan is what a plan may read from end to end: tables that do not grow with
// use, and indexes that hold only the work that is left to do.
var mayScan = regexp.MustCompile(`^SCAN (CONSTANT ROW|above|below|settings|providers|toolkits|agents|skills|collections|users|invitations|unindexed` +
	`|conversations USING INDEX conversations_unfinished|runs USING INDEX runs_unfinished)\b`)

// A conversation's id alone narrows these indexes to its whole history.
var wholeHistory = regexp.MustCompile(`(autoindex_messages_\d|autoindex_path_\d|messages_by_parent|runs_by_conversation) \(conversation_id=\?\)`)

// wholeConversation are the queries that copy or delete all of one.
var wholeConversation = []string{"Messages", "MessageIDs", "ConversationFeedback", "DeleteSomeMessages", "DeleteRuns", "DeleteConversation"}

func TestCostFollowsThePageNotTheHistory(t *testing.T) {
	for file := range scenarios {
		s := openSQLite(t, t.TempDir())
		for name, statement := range record(t, s, file) {
			if slices.Contains(wholeConversation, name) {
				continue
			}
			plan := explain(t, s, statement)
			if slices.ContainsFunc(plan, func(step string) bool {
				return strings.HasPrefix(step, "SCAN") && !mayScan.MatchString(step) || wholeHistory.MatchString(step) ||
					strings.Contains(step, "AUTOMATIC") || strings.HasSuffix(name, "Conversations") && strings.Contains(step, "TEMP B-TREE")
			}) {
				t.Errorf("%s reads more as the database grows: %q", name, plan)
			}
		}
	}
}

func explain(t *testing.T, s *store.Store, statement statement) (plan []string) {
	rows, err := s.Conn().QueryContext(t.Context(), "EXPLAIN QUERY PLAN\n"+statement.sql, statement.args...)
	ok(t, err)
	defer rows.Close()
	for rows.Next() {
		var unused int
		var step string
		ok(t, rows.Scan(&unused, &unused, &unused, &step))
		plan = append(plan, step)
	}
	ok(t, rows.Err())
	return plan
}

type statement struct {
	sql  string
	args []any
}

// record runs a file's scenario, and gives the statements that it sent, by query name.
func record(t *testing.T, s *store.Store, file string) map[string]statement {
	if scenarios[file] == nil {
		t.Fatalf("add a test of %s to scenarios", file)
	}
	r := recorder{s.Conn(), map[string]statement{}}
	scenarios[file](t, db.New(r))
	return r.sent
}

type recorder struct {
	db.DBTX
	sent map[string]statement
}

func (r recorder) note(query string, args []any) string {
	r.sent[queryName.FindStringSubmatch(query)[1]] = statement{query, args}
	return query
}

func (r recorder) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	return r.DBTX.ExecContext(ctx, r.note(query, args), args...)
}

func (r recorder) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return r.DBTX.QueryContext(ctx, r.note(query, args), args...)
}

func (r recorder) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	return r.DBTX.QueryRowContext(ctx, r.note(query, args), args...)
}
