#!/usr/bin/env bash
# Runs the suites that it is given, going on after a failure, and sums them up.
# One whose programs cannot be had is skipped, which with CI=true is a failure.
set -uo pipefail
cd "$(dirname "$0")/.." || exit

summary=
status=0
# Property tests draw the same cases at every run. RAPID_SEED=0 draws new ones.
export RAPID_SEED=${RAPID_SEED:-1}

# run NAME COMMAND...
run() {
  local start=$SECONDS outcome=ok
  printf '\n== %s\n' "$1"
  "${@:2}" || { outcome=FAILED && status=1; }
  summary+=$(printf '\n%-8s%s (%d s)' $outcome "$1" $((SECONDS - start)))
}

# skip NAME ADVICE
skip() {
  summary+=$'\n'"SKIPPED $1: $2"
  if [ "${CI:-}" = true ]; then status=1; fi
  return 1
}

# need THING NAME gets a thing, or else skips what needs it.
need() {
  scripts/get.sh "$1" >/dev/null && return
  case $1 in
  web | e2e) skip "$2" "install Node.js 20.19 or later, and see that 'npm ci' works in $1/" ;;
  chromium) skip "$2" "put chromium on the PATH, or run 'npx playwright install chromium' in e2e/" ;;
  pg_ctl) skip "$2" "install PostgreSQL (apt install postgresql, brew install postgresql) or micromamba" ;;
  mysqld) skip "$2" "install micromamba, or set PARLEY_TEST_MYSQL to the host:port of a server whose root has no password" ;;
  node22) skip "$2" "install Node.js 22 or later, or micromamba" ;;
  golangci-lint) skip "$2" "install micromamba, or see why 'scripts/get.sh golangci-lint' fails" ;;
  esac
}

lint_go() {
  local linter
  linter=$(scripts/get.sh golangci-lint) && "$linter" run && "$linter" run --build-tags crashtest ./internal/store
}

lint_web() { (cd web && npm run lint && npm run typecheck && cd ../e2e && npm run typecheck); }

lint() {
  need golangci-lint "Go linters" && run "Go linters" lint_go
  need web "web linters" && need e2e "web linters" && run "web linters" lint_web
}

test-go() {
  # The linters have run vet. Results are not cached, since Go cannot see into
  # the binary that some tests build. Many tests mostly wait, so four run at once even on two cores.
  local command=(go test -vet=off -count=1 -parallel 4)
  if command -v "$(go env CC)" >/dev/null || skip "the race detector" "install a C compiler"; then
    # This fills the cache of compiled pdfium, which takes ten times as long under the detector.
    go test -vet=off -count=1 -run PDFRefusals ./internal/extract >/dev/null || true
    # The detector needs cgo, but that binary must not have it.
    command=(env CGO_ENABLED=1 "${command[@]}" -race -exec 'env CGO_ENABLED=0')
  fi
  need e2e "Go tests against the official MCP servers and AG-UI client"
  if [ -z "${PARLEY_TEST_POSTGRES:-}" ] && need pg_ctl "Go tests on PostgreSQL"; then
    command=(scripts/with-postgres.sh "${command[@]}")
  fi
  if [ -z "${PARLEY_TEST_MYSQL:-}" ] && need mysqld "Go tests on MySQL"; then
    command=(scripts/with-mysql.sh "${command[@]}")
  fi
  run "Go tests" "${command[@]}" ./...
}

conform() { PARLEY_TEST_NODE22=$(scripts/get.sh node22) go test -vet=off -count=1 -run Conformance ./internal/toolkit; }

test-conformance() { need e2e "MCP conformance" && need node22 "MCP conformance" && run "MCP conformance" conform; }

test-web() { need web "web tests" && run "web tests" npm --prefix web test; }

browse() {
  make dist build &&
    go build -o bin/ ./internal/llm/llmtest/fakemodel &&
    "$@" npm --prefix e2e test
}

test-browser() {
  local wrapper=env
  if [ -z "${PARLEY_TEST_POSTGRES:-}" ] && need pg_ctl "the browser test of a database"; then wrapper=scripts/with-postgres.sh; fi
  need web "browser tests" && need e2e "browser tests" && need chromium "browser tests" && run "browser tests" browse $wrapper
}

trap 'exit 130' INT
for suite in "$@"; do "$suite"; done
printf '\n== Summary%s\n' "$summary"
exit $status
