#!/usr/bin/env bash
# Writes the installers and their signed checksums to build/dist. Usage: dist.sh [linux] [windows]
source "$(dirname "$0")/common.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
version=$(build/bin/max --version | awk '{print $NF}')

if [[ -z ${MAX_SIGN_CERT:-}${MAX_SIGN_KEY:-} ]]; then
	say "MAX_SIGN_CERT and MAX_SIGN_KEY are not set, so this is a test build, signed with a throwaway certificate."
	export MAX_SIGN_CERT=$work/cert.pem MAX_SIGN_KEY=$work/key.pem
	openssl req -x509 -newkey rsa:3072 -nodes -days 90 -subj '/CN=MAX test build' -addext extendedKeyUsage=codeSigning \
		-out "$MAX_SIGN_CERT" -keyout "$MAX_SIGN_KEY" 2>/dev/null
	version+=+test
fi
[[ -r ${MAX_SIGN_CERT:-} && -r ${MAX_SIGN_KEY:-} ]] ||
	die "MAX_SIGN_CERT and MAX_SIGN_KEY must each name a PEM file, by its absolute path."
export MAX_SIGN_PASSWORD=${MAX_SIGN_PASSWORD:-}

rm -rf build/dist && mkdir build/dist
for platform in "$@"; do
	case $platform in
	linux) build/linux/deb.sh "$work" "$version" ;;
	windows) build/windows/installer.sh "$work" "$version" ;;
	*) die "There is no installer for $platform; use linux or windows." ;;
	esac
done

cd build/dist
sums=$(sha256sum -- *)
echo "$sums" >SHA256SUMS
openssl dgst -sha256 -sign "$MAX_SIGN_KEY" -passin env:MAX_SIGN_PASSWORD -out SHA256SUMS.sig SHA256SUMS
openssl x509 -in "$MAX_SIGN_CERT" -out signer.pem
openssl dgst -sha256 -verify <(openssl x509 -in signer.pem -pubkey -noout) \
	-signature SHA256SUMS.sig SHA256SUMS >/dev/null ||
	die "MAX_SIGN_KEY is not the key of MAX_SIGN_CERT."
ls -sh1 >&2
