#!/usr/bin/env bash
# Runs a command with PARLEY_TEST_POSTGRES naming a server that lasts as long as it does.
set -euo pipefail

pg_ctl=$("$(dirname "$0")/get.sh" pg_ctl)
dir=$(mktemp -d)
owner=(env)
if [ "$(id -u)" = 0 ]; then # PostgreSQL refuses to run as root
  chown nobody "$dir"
  owner=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
fi
pg() { (cd "$dir" && LC_ALL=C "${owner[@]}" "$pg_ctl" --silent --pgdata data "$@"); }

stop() {
  if [ -e "$dir/data/postmaster.pid" ]; then pg stop --mode immediate || true; fi
  rm -rf "$dir"
}
trap stop EXIT

pg initdb -o '--username parley --auth trust --encoding UTF8 --no-sync'
# PostgreSQL cannot pick a free port, so a few are tried.
for _ in 1 2 3 4 5; do
  port=$((20000 + RANDOM % 10000))
  if pg start --log log -o "-h 127.0.0.1 -p $port -k '' -c max_connections=300 -c fsync=off"; then
    PARLEY_TEST_POSTGRES=postgres://parley@127.0.0.1:$port/postgres "$@"
    exit
  fi
done
cat "$dir/log" >&2
exit 1
