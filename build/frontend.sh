#!/usr/bin/env bash
# Builds frontend/dist, skipping each step whose inputs are unchanged.
source "$(dirname "$0")/common.sh"
cd frontend

# step NAME SUM COMMAND... runs the command unless it last succeeded with the same sum.
step() {
	local stamp=node_modules/.max-$1
	[[ $(cat "$stamp" 2>/dev/null) == "$2" ]] && return
	"${@:3}"
	echo "$2" >"$stamp"
}

step installed "$(cat package.json package-lock.json | sha256sum)" npm ci --no-audit --no-fund
[[ -e dist/index.html ]] || rm -f node_modules/.max-built
sources=$(find . \( -name node_modules -o -name dist -o -name test-results \) -prune -o -type f -print0 |
	sort -z | xargs -0 sha256sum | sha256sum)
step built "$sources" npm run build

# The build empties dist, and Go needs one file there to compile a fresh checkout.
touch dist/.keep
