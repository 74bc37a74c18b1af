# Shared by the set-up scripts, which run from the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# The cache is outside the checkout, so a fresh clone downloads nothing twice.
cache=${MAX_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/max}
mkdir -p "$cache/bin"
PATH=$cache/bin:$PATH

say() { printf '%s\n' "$*" >&2; }
die() { say "$@"; exit 1; }
have() { command -v "$1" >/dev/null; }

# intact FILE SHA256
intact() { [[ -f $1 && $(sha256sum <"$1") == "$2 "* ]]; }

# at_least VERSION MINIMUM
at_least() { [[ -n $1 ]] && printf '%s\n' "$2" "$1" | sort -CV; }

# from_conda NAME SPEC installs SPEC from conda-forge in $cache/NAME. It fails without a conda client.
from_conda() {
	local client prefix=$cache/$1
	[[ -e $prefix/.complete ]] && return
	for client in micromamba mamba conda; do
		have "$client" || continue
		say "Getting $2 from conda-forge"
		rm -rf "$prefix"
		"$client" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$2" >&2 || return
		touch "$prefix/.complete"
		return
	done
	return 1
}
