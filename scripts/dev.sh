#!/usr/bin/env bash
# Runs Vite, which reloads the web app, in front of a server that Air rebuilds on each change.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/get.sh web
air=$(scripts/get.sh air)

(cd web && exec node_modules/.bin/vite --host 127.0.0.1 --port 5173 --strictPort --clearScreen false </dev/null) &
vite=$!
trap 'kill $vite 2>/dev/null' EXIT

echo "Open http://127.0.0.1:5173/, or the set-up link below. Port 8080 has the last 'make dist'."
PARLEY_DATA=.data PARLEY_CONFIG=${PARLEY_CONFIG:-scripts/dev.yaml} "$air" -c scripts/air.toml
