#!/usr/bin/env bash
# Runs the Go tests of the given packages, each in the way that it needs.
# Usage: test.sh TAGS PACKAGE...
source "$(dirname "$0")/common.sh"

tags=$1
shift

# These play sound in real time or run a language model, so nothing may compete with them.
alone='^max/(app|providers/cloud|providers/ollama|tiers/skills/answer/chat|voice/device)$'
# These share state between goroutines.
raced='^max/(app/core|app/socket|audit|retrieval|spendgate|voice|tiers|'
raced+='tiers/(actions|connections|dialogue|runs|schedule))$'

all=$(go list -tags "$tags" -f '{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}' "$@")
status=0

# make lint runs all of vet, so the tests leave it out.
flags=(-tags "$tags" -vet=off -count=1 -timeout 15m)
# Most test programs link DuckDB, which gold does a third quicker.
if have ld.gold; then flags+=(-ldflags=-extldflags=-fuse-ld=gold); fi

run() {
	local packages=$1
	shift
	[[ -n $packages ]] || return 0
	# shellcheck disable=SC2086 # one word for each package
	gotestsum --format pkgname -- "${flags[@]}" "$@" $packages || status=1
}

run "$(grep -Ev -e "$alone" -e "$raced" <<<"$all" || true)"
run "$(grep -E "$raced" <<<"$all" || true)" -race
run "$(grep -E "$alone" <<<"$all" || true)" -p 1
exit $status
