package sql

import (
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgproto3"
	"pgregory.net/rapid"

	"github.com/parley-chat/parley/internal/outbound"
	"github.com/parley-chat/parley/internal/store/storetest"
	"github.com/parley-chat/parley/internal/tool"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func execute(t *testing.T, driver, source string, statements ...string) {
	t.Helper()
	conn, err := sql.Open(driver, source)
	check(t, err)
	defer conn.Close()
	for _, statement := range statements {
		_, err := conn.Exec(statement)
		check(t, err)
	}
}

// both runs test on each kind of database, as its superuser, for whom only our own guards hold.
func both(t *testing.T, test func(t *testing.T, d Database)) {
	run := func(t *testing.T, driver, source, address string) {
		execute(t, driver, source,
			"CREATE TABLE customers (id integer PRIMARY KEY, name varchar(40))",
			"CREATE TABLE orders (id integer PRIMARY KEY, customer integer NOT NULL, FOREIGN KEY (customer) REFERENCES customers (id))",
			"INSERT INTO customers VALUES (1, 'Zoë'), (2, NULL), (3, ''), (4, 'Di')")
		parsed, err := ParseAddress(address)
		check(t, err)
		test(t, Database{parsed, outbound.TrustedDial, 3, time.Minute})
	}
	t.Run("postgres", func(t *testing.T) {
		address := storetest.Postgres(t)
		run(t, "pgx", address, address)
	})
	t.Run("mysql", func(t *testing.T) {
		server, name := os.Getenv("PARLEY_TEST_MYSQL"), "test_"+strings.ToLower(rand.Text())
		if server == "" && os.Getenv("CI") == "true" {
			t.Fatal("PARLEY_TEST_MYSQL is not set")
		} else if server == "" {
			t.Skip("PARLEY_TEST_MYSQL is not set; make test starts MySQL")
		}
		root := "root@tcp(" + server + ")/"
		execute(t, "mysql", root, "CREATE DATABASE "+name+" CHARACTER SET utf8mb4")
		t.Cleanup(func() { execute(t, "mysql", root, "DROP DATABASE "+name) })
		run(t, "mysql", root+name, "mysql://root@"+server+"/"+name)
	})
}

func call(t *testing.T, d Database, index int, key, value string) tool.Result {
	t.Helper()
	arguments, _ := json.Marshal(map[string]string{key: value})
	result, err := d.Tools()[index].Call(t.Context(), tool.Input{Arguments: arguments})
	check(t, err)
	return result
}

func want(t *testing.T, d Database, statement, part string) {
	t.Helper()
	if got := call(t, d, 1, "sql", statement).Text; !strings.Contains(got, part) {
		t.Errorf("%s gave %.300s, want %s", statement, got, part)
	}
}

func TestAQueryGivesRowsAndSaysWhereItCuts(t *testing.T) {
	both(t, func(t *testing.T, d Database) {
		want(t, d, "-- three\n(SELECT * FROM customers WHERE id < 4 ORDER BY id);", `{"columns":["id","name"],"rows":[["1","Zoë"],["2",null],["3",""]]}`)
		want(t, d, "SELECT id FROM customers WHERE id > 9", `{"columns":["id"],"rows":[]}`)
		want(t, d, "SELECT id FROM customers", "Only the first 3 rows")
		want(t, d, "SELECT id FROM customers LIMIT 100", "Only the first 3 rows")
		want(t, d, "SELECT repeat('x', 5000)", "cut at 4000 bytes")
		want(t, d, "EXPLAIN SELECT * FROM customers", "customers")
		want(t, d, "SELECT missing FROM customers", "missing")

		all, one := call(t, d, 0, "table", "").Text, call(t, d, 0, "table", "ORD").Text
		if !strings.HasPrefix(all, "customers\n  id int") || !strings.HasPrefix(one, "orders\n") || !strings.Contains(one, "FOREIGN KEY (customer) REFERENCES customers(id)") {
			t.Errorf("got the schemas\n%s\nand\n%s", all, one)
		}
	})
}

func TestNoQueryWrites(t *testing.T) {
	both(t, func(t *testing.T, d Database) {
		dir, err := os.MkdirTemp("", "parley-sql") // the database runs as another user
		check(t, err)
		defer os.RemoveAll(dir)
		check(t, os.Chmod(dir, 0o777))
		file := filepath.Join(dir, "out")
		for _, statement := range []string{
			"DELETE FROM customers", "DROP TABLE orders", "SELECT 1; DELETE FROM customers", "SELECT 1; COMMIT; DELETE FROM customers",
			"WITH gone AS (DELETE FROM customers RETURNING id) SELECT * FROM gone", "WITH one AS (SELECT 1) DELETE FROM customers",
			"SELECT * INTO made FROM customers", "SELECT * FROM customers FOR UPDATE", "-- a\rSELECT\nDELETE FROM customers", "/*! DELETE FROM customers WHERE 1 IN ( */ SELECT 1)",
			"SELECT 1 INTO OUTFILE '" + file + "'", "SELECT 1 INTO/*!50000DUMPFILE*/'" + file + "'", "SELECT LOAD_FILE('" + file + "')",
			"LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE customers", "SELECT /*+ MAX_EXECUTION_TIME(0) */ missing",
			"COPY customers TO '" + file + "'", "SELECT lo_export(1, '" + file + "')", "SELECT pg_ls_dir('" + dir + "')",
			"SELECT set_config('statement_timeout', '0', false)", `SELECT U&"set\005fconfig"('statement_timeout', '0', false)`,
			"SELECT query_to_xml('SELECT set_' || 'config(''statement_timeout'', ''0'', false)', true, true, '')",
			"SELECT (pg_backend_pid()).pg_cancel_backend", "SELECT pg_advisory_lock(1)",
		} {
			if got := call(t, d, 1, "sql", statement); !got.IsError {
				t.Errorf("%s gave %s", statement, got.Text)
			}
		}
		call(t, d, 1, "sql", "EXPLAIN ANALYZE CREATE TABLE made AS SELECT 1") // some versions of PostgreSQL run it
		want(t, d, "SELECT count(*) FROM customers", `[["4"]]`)
		if _, err := os.Stat(file); err == nil || strings.Contains(call(t, d, 0, "table", "").Text, "made") {
			t.Error("a file or a table was made")
		}
	})
}

func TestTheDatabaseStopsASlowStatement(t *testing.T) {
	both(t, func(t *testing.T, d Database) {
		if d.Timeout = 200 * time.Millisecond; d.MySQL {
			want(t, d, "SELECT id FROM customers WHERE SLEEP(600) = 0", "exceeded")
		} else {
			want(t, d, "SELECT pg_sleep(600)", "statement timeout")
		}
	})
}

func TestADatabaseIsDialledThroughTheGuardByItsName(t *testing.T) {
	both(t, func(t *testing.T, d Database) {
		guard := outbound.NewGuard()
		d.Dial, d.Host = guard.Dial, "localhost"
		want(t, d, "SELECT 1", "only an admin")
		host, err := outbound.ParseHost(fmt.Sprint("localhost:", d.Port))
		check(t, err)
		guard.Allow([]outbound.Host{host})
		check(t, d.Check(t.Context()))
	})
}

func TestNothingOfTheServersEnvironmentIsSent(t *testing.T) {
	passfile := filepath.Join(t.TempDir(), "pgpass")
	check(t, os.WriteFile(passfile, []byte("*:*:*:*:servers-own\n"), 0o600))
	for name, value := range map[string]string{
		"PGPASSWORD": "servers-own", "PGPASSFILE": passfile, "PGOPTIONS": "servers-own", "PGAPPNAME": "servers-own", "PGDATABASE": "servers-own",
		"PGSSLKEY": passfile, "PGSSLCERT": passfile, "PGSSLROOTCERT": passfile, "PGSSLMODE": "verify-full",
	} {
		t.Setenv(name, value)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	heard := make(chan string, 1)
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		backend := pgproto3.NewBackend(conn, conn)
		startup, _ := backend.ReceiveStartupMessage()
		backend.Send(&pgproto3.AuthenticationCleartextPassword{})
		_ = backend.Flush()
		password, _ := backend.Receive()
		heard <- fmt.Sprintf("%+v %+v", startup, password)
	}()
	address, err := ParseAddress("postgres://member@" + listener.Addr().String() + "/theirs?sslmode=disable")
	check(t, err)
	err = Database{address, outbound.TrustedDial, 1, time.Minute}.Check(t.Context())
	select {
	case got := <-heard:
		if strings.Contains(got, "servers-own") || !strings.Contains(got, "member") {
			t.Errorf("the database heard %s", got)
		}
	default:
		t.Errorf("the database heard nothing: %v", err)
	}
}

func TestAnAddressNamesAHostAndNothingOnTheServer(t *testing.T) {
	for _, address := range []string{
		"host=/run/postgresql", "postgres:///db", "postgres://u@%2Frun/db", "postgres://host/db", "postgres://u:hunter2@host", "postgres://u@host:70000/db",
		"postgres://u@host/db?host=/run", "postgres://u@host/db?sslkey=key", "postgres://u@host/db?passfile=f", "mysql://u@host/db?allowAllFiles=true",
		"mysql://u:hunter2@unix(/run/mysql.sock)/db", "postgres://u@host/db?sslmode=allow", "postgres://u%00options@host/db", "sqlite://u@host/db",
	} {
		if _, err := ParseAddress(address); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", address, err)
		}
	}
	word := rapid.StringMatching(`[a-z@:/?#%& é']{1,8}`)
	rapid.Check(t, func(t *rapid.T) {
		want := Address{true, "db.example.test", 3306, word.Draw(t, "user"), word.Draw(t, "password"), word.Draw(t, "name"), "prefer"}
		u := url.URL{Scheme: "mysql", User: url.UserPassword(want.User, want.Password), Host: want.Host, Path: "/" + want.Name}
		if got, err := ParseAddress(u.String()); got != want || err != nil {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}
