#!/usr/bin/env bash
# Runs a command with PARLEY_TEST_MYSQL naming a server that lasts as long as it does.
set -euo pipefail

mysqld=$("$(dirname "$0")/get.sh" mysqld)
dir=$(mktemp -d)
server=("$mysqld" --no-defaults --datadir="$dir/data" --log-error="$dir/log.err" --innodb-redo-log-capacity=8M --performance-schema=OFF)
if [ "$(id -u)" = 0 ]; then server+=(--user=root); fi

pid=
stop() {
  if [ -n "$pid" ]; then kill -9 "$pid" && wait "$pid"; fi 2>/dev/null || true
  rm -rf "$dir"
}
trap stop EXIT

"${server[@]}" --initialize-insecure || { cat "$dir/log.err" >&2 && exit 1; }
# MySQL cannot pick a free port, so a few are tried. It may write files anywhere, so that tests can show that no query does.
for _ in 1 2 3 4 5; do
  port=$((10000 + RANDOM % 10000))
  "${server[@]}" --bind-address=127.0.0.1 --port=$port --socket="$dir/socket" --mysqlx=OFF --skip-log-bin --secure-file-priv= &
  pid=$!
  while kill -0 $pid 2>/dev/null && [ $SECONDS -lt 300 ]; do
    if grep -q "ready for connections.*port: $port" "$dir/log.err"; then
      PARLEY_TEST_MYSQL=127.0.0.1:$port "$@"
      exit
    fi
    sleep 0.2
  done
  if [ $SECONDS -ge 300 ]; then break; fi
done
cat "$dir/log.err" >&2
exit 1
