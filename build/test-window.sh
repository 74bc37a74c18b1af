#!/usr/bin/env bash
# Runs the window's tests. They leave a core idle, on which the make targets in BESIDE run meanwhile.
# Usage: test-window.sh [SPEC...]
set -euo pipefail
cd "$(dirname "$0")/.."

status=0
log=$(mktemp)
trap 'rm -f "$log"' EXIT
# shellcheck disable=SC2086 # one word for each target
{ [[ -z ${BESIDE:-} ]] || nice -n 19 make --keep-going $BESIDE; } >"$log" 2>&1 &
(cd frontend && npm test -- "$@") || status=1
wait $! || status=1
cat "$log"
exit $status
