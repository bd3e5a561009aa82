#!/usr/bin/env bash
# Writes internal/store/db from the SQL, then the web app's types from the API.
set -euo pipefail
cd "$(dirname "$0")/.."

sqlc=$(scripts/get.sh sqlc)
"$sqlc" generate

scripts/get.sh web
document=$PWD/.tools/openapi.json
go run ./cmd/parley openapi >"$document"
cd web && npm run generate "$document"
