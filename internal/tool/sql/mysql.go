package sql

import (
	"context"
	"database/sql"
	"fmt"
	"net"
	"regexp"
	"strconv"

	"github.com/go-sql-driver/mysql"
)

const mysqlSchema = `SELECT name, line FROM (
	SELECT table_name AS name, ordinal_position AS place, CONCAT(column_name, ' ', column_type, IF(is_nullable = 'NO', ' NOT NULL', ''),
		IF(column_key = 'PRI', ' PRIMARY KEY', ''), IF(column_comment = '', '', CONCAT(' -- ', column_comment))) AS line
	FROM information_schema.columns WHERE table_schema = DATABASE()
	UNION ALL
	SELECT table_name, 10000, CONCAT('FOREIGN KEY (', column_name, ') REFERENCES ', referenced_table_name, '(', referenced_column_name, ')')
	FROM information_schema.key_column_usage WHERE table_schema = DATABASE() AND referenced_table_name IS NOT NULL
) items WHERE INSTR(CAST(LOWER(name) AS BINARY), X'%x') > 0 ORDER BY name, place, line`

// mysqlUnsafe is what a read-only transaction lets through: files, ways around the
// timeout, and plugins' functions. It is sought in strings and comments too, since MySQL runs some comments.
var mysqlUnsafe = regexp.MustCompile(`(?i)outfile|dumpfile|load_file|max_execution_time|max_statement_time|sys_exec|sys_eval|` +
	`group_replication_|asynchronous_connection_failover_|keyring_key_|audit_log_(filter|encryption|rotate)|version_tokens_|_direct_sql`)

func (d Database) queryMySQL(ctx context.Context, statement string, t *table) error {
	if found := mysqlUnsafe.FindString(statement); found != "" {
		return notAllowed(found)
	}
	// By default the driver takes one statement at a time, and gives the database no local file.
	c := mysql.NewConfig()
	c.Net, c.Addr, c.User, c.Passwd, c.DBName = "tcp", net.JoinHostPort(d.Host, strconv.Itoa(int(d.Port))), d.User, d.Password, d.Name
	c.DialFunc, c.TLS, c.AllowFallbackToPlaintext, c.Logger = d.Dial, d.tls(), d.SSLMode == "prefer", &mysql.NopLogger{}
	connector, err := mysql.NewConnector(c)
	if err != nil {
		return err
	}
	pool := sql.OpenDB(connector)
	defer pool.Close()
	conn, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, fmt.Sprintf("SET max_execution_time = %d", max(1, d.Timeout.Milliseconds()))); err != nil {
		if _, err := conn.ExecContext(ctx, fmt.Sprintf("SET max_statement_time = %f", d.Timeout.Seconds())); err != nil { // MariaDB's name
			return err
		}
	}
	for _, setting := range []string{fmt.Sprintf("SET sql_select_limit = %d", t.limit+1), "SET SESSION TRANSACTION READ ONLY", "START TRANSACTION"} {
		if _, err := conn.ExecContext(ctx, setting); err != nil {
			return err
		}
	}
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	rows, err := conn.QueryContext(ctx, statement)
	if err != nil {
		return err
	}
	defer rows.Close()
	if t.Columns, err = rows.Columns(); err != nil {
		return err
	}
	cells, targets := make([][]byte, len(t.Columns)), make([]any, len(t.Columns))
	for i := range cells {
		targets[i] = &cells[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil || !t.add(cells) {
			hangUp() // or closing would read the rest
			return err
		}
	}
	return rows.Err()
}
