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
