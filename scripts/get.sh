#!/usr/bin/env bash
# Gets one thing that development needs, without root, unless it is there already.
# For a program, it prints the path.
set -euo pipefail
cd "$(dirname "$0")/.."

GOLANGCI_LINT=2.12.2
SQLC=1.31.1
AIR=1.67.4

has() { command -v "$1" >/dev/null; }

# from_go NAME VERSION PACKAGE. Tools stay out of go.mod, and so out of the product.
from_go() {
  local bin=$PWD/.tools/$1-$2/bin
  [ -x "$bin/$1" ] || { echo "Building $1 $2; the first time takes minutes." && GOBIN=$bin go install "$3@v$2"; } >&2 || return
  echo "$bin/$1"
}

# from_conda PROGRAM FOLDER PACKAGE...
from_conda() {
  local prefix=${conda_tools:-$PWD/.tools}/$2
  [ -x "$prefix/bin/$1" ] || { has micromamba && micromamba create -qy -p "$prefix" -c conda-forge "${@:3}" >&2; } || return
  echo "$prefix/bin/$1"
}

case $1 in
web | e2e)
  has npm || { echo "Node.js and npm are not on the PATH." >&2 && exit 1; }
  cd "$1"
  # npm writes the second file at the end of each install.
  if [ package-lock.json -nt node_modules/.package-lock.json ]; then npm ci --no-audit --no-fund; fi
  ;;
chromium)
  has chromium || has chromium-browser || (cd e2e && npx playwright install --only-shell chromium)
  ;;
pg_ctl)
  installed=$(command -v pg_ctl || printf '%s\n' /usr/lib/postgresql/*/bin/pg_ctl | grep -v '\*' | tail -n 1 || true)
  # One with pgvector comes first. Without it, the tests of search by meaning skip PostgreSQL.
  if [ -e "$("${installed%/*}/pg_config" --sharedir 2>/dev/null)/extension/vector.control" ]; then
    echo "$installed"
  else
    # For root it runs as nobody, who may have no way into this folder.
    if [ "$(id -u)" = 0 ]; then conda_tools=/var/cache/parley-tools; fi
    from_conda pg_ctl postgresql-pgvector postgresql pgvector || { [ -n "$installed" ] && echo "$installed"; }
  fi
  ;;
mysqld) from_conda mysqld mysql mysql-server ;;
node22)
  if node -e 'process.exit(+(parseInt(process.versions.node) < 22))'; then command -v node; else from_conda node node-22 nodejs=22; fi
  ;;
golangci-lint)
  from_conda golangci-lint "golangci-lint-$GOLANGCI_LINT" "golangci-lint=$GOLANGCI_LINT" ||
    from_go golangci-lint $GOLANGCI_LINT github.com/golangci/golangci-lint/v2/cmd/golangci-lint
  ;;
sqlc) from_go sqlc $SQLC github.com/sqlc-dev/sqlc/cmd/sqlc ;;
air) from_go air $AIR github.com/air-verse/air ;;
*) echo "There is no recipe for $1." >&2 && exit 2 ;;
esac
