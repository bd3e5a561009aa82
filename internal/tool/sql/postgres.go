package sql

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

const postgresSchema = `SELECT name, line FROM (
	SELECT c.oid::regclass::text AS name, item.* FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace, LATERAL (
		SELECT attnum::int AS place, quote_ident(attname) || ' ' || format_type(atttypid, atttypmod) ||
			CASE WHEN attnotnull THEN ' NOT NULL' ELSE '' END || coalesce(' -- ' || col_description(c.oid, attnum), '') AS line
		FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND has_column_privilege(c.oid, attnum, 'SELECT')
		UNION ALL
		SELECT 10000, pg_get_constraintdef(oid) FROM pg_constraint
		WHERE conrelid = c.oid AND contype IN ('p', 'f') AND has_table_privilege(c.oid, 'SELECT')
	) item
	WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition AND n.nspname !~ '^(pg_|information_schema$)'
) lines WHERE strpos(lower(name), convert_from(decode('%x', 'hex'), 'UTF8')) > 0 ORDER BY name, place, line`

// A read-only transaction lets functions write files, end sessions, change
// settings and run statements from text. PostgreSQL marks its own such functions
// as volatile, and so do extensions, but for the few that are named here.
const postgresUnsafe = `SELECT proname FROM pg_proc p JOIN pg_language l ON l.oid = prolang
	WHERE proname = ANY (string_to_array($1, ' ')) AND (
		provolatile = 'v' AND (lanname IN ('internal', 'c') OR pronamespace = 'pg_catalog'::regnamespace)
		OR proname ~ '^(crosstab[2-4]?|connectby|xpath_table)$'
	) AND proname !~ '^(random|random_normal|gen_random_uuid|clock_timestamp|timeofday|system|bernoulli|pg_sleep|pg_stat_statements|pg_.*_size)$'`

// Words are taken from strings and comments too, so that nothing depends on parsing as the database does.
var word = regexp.MustCompile(`[a-z_][a-z0-9_]*`)

func (d Database) queryPostgres(ctx context.Context, statement string, t *table) error {
	lower := strings.ToLower(statement)
	if strings.Contains(lower, `u&"`) { // it would spell a name in escapes
		return notAllowed(`U&"`)
	}
	config, err := d.postgresConfig()
	if err != nil {
		return err
	}
	conn, err := pgconn.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if err := conn.Exec(ctx, "BEGIN READ ONLY; SET LOCAL statement_timeout = "+strconv.FormatInt(max(1, d.Timeout.Milliseconds()), 10)).Close(); err != nil {
		return err
	}
	words := []byte(strings.Join(word.FindAllString(lower, -1), " "))
	if found := conn.ExecParams(ctx, postgresUnsafe, [][]byte{words}, nil, nil, nil).Read(); found.Err != nil {
		return found.Err
	} else if len(found.Rows) > 0 && len(found.Rows[0]) > 0 {
		return notAllowed(string(found.Rows[0][0]))
	}

	rows := conn.ExecParams(ctx, statement, nil, nil, nil, nil) // this protocol takes one statement
	for _, field := range rows.FieldDescriptions() {
		t.Columns = append(t.Columns, field.Name)
	}
	for rows.NextRow() {
		if !t.add(rows.Values()) {
			return nil // closing the connection drops the rest
		}
	}
	_, err = rows.Close()
	return err
}

// postgresConfig keeps nothing that the driver found in the environment, which it cannot be told to ignore.
func (d Database) postgresConfig() (*pgconn.Config, error) {
	c, err := pgconn.ParseConfig("host=none port=1 user=none password=none sslmode=disable sslrootcert='' sslcert='' sslkey='' " +
		"sslnegotiation=postgres target_session_attrs=any channel_binding=prefer require_auth=''")
	if err != nil {
		return nil, fmt.Errorf("the server's PG variables are in the way: %w", err)
	}
	c.Host, c.Port, c.User, c.Password, c.Database, c.TLSConfig, c.Fallbacks = d.Host, d.Port, d.User, d.Password, d.Name, d.tls(), nil
	if d.SSLMode == "prefer" {
		c.Fallbacks = []*pgconn.FallbackConfig{{Host: d.Host, Port: d.Port}}
	}
	c.RuntimeParams = map[string]string{"application_name": "parley", "client_encoding": "UTF8"}
	c.DialFunc, c.MaxProtocolMessageBodyLen = pgconn.DialFunc(d.Dial), 32<<20
	c.LookupFunc = func(_ context.Context, host string) ([]string, error) { return []string{host}, nil } // the guard goes by names too
	return c, nil
}
