#!/usr/bin/env bash
# Signs Windows programs in place, with the identity that dist.sh exports. Usage: sign.sh FILE...
set -euo pipefail
for file in "$@"; do
	osslsigncode sign -certs "$MAX_SIGN_CERT" -key "$MAX_SIGN_KEY" \
		-readpass <(printf '%s\n' "$MAX_SIGN_PASSWORD") -h sha256 -n MAX \
		${MAX_SIGN_TIMESTAMP:+-ts "$MAX_SIGN_TIMESTAMP"} -in "$file" -out "$file.signed" >/dev/null
	mv "$file.signed" "$file"
done
