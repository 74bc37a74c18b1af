#!/usr/bin/env bash
# Checks the installer's signatures, and runs what it installs under Wine, in a prefix of its own.
source "$(dirname "$0")/../common.sh"
source build/windows/toolchain.sh

work=$(mktemp -d)
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=
trap 'wineserver -k || true; rm -rf "$work"' EXIT
models=${MAX_MODELS:-${XDG_DATA_HOME:-$HOME/.local/share}/max/models}
MAX_HOME=$work/home build/bin/max say --out "$work/warm.wav" hello ||
	die "Run max setup first: the check uses its models."
export MAX_MODELS=Z:$models
unset MAX_HOME MAX_LIB
wineboot --init 2>/dev/null

# Go needs this function of Windows 10, which Wine 8 lacks.
"$host-gcc" -shared -x c -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" - -ladvapi32 <<'END'
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
END

wine build/dist/max-*-setup.exe /S
installed=$(echo "$WINEPREFIX"/drive_c/users/*/AppData/Local/Programs/MAX)
for program in build/dist/*.exe "$installed"/*.exe "$installed"/lib/*.exe; do
	osslsigncode verify -CAfile "${MAX_SIGN_CA:-build/dist/signer.pem}" -in "$program" >/dev/null ||
		die "The signature of $program does not verify."
done

# expect PATTERN PROGRAM ARG...
expect() {
	local output
	output=$(wine "$installed/$2" "${@:3}") || die "$2 ${*:3} failed: $output"
	say "$output"
	[[ $output == *"$1"* ]] || die "$2 ${*:3} did not print $1."
}
expect timer.set max.exe ask --json "set a timer for five minutes"
wine "$installed/max.exe" say --out "Z:$work/request.wav" "Add apples to my shopping list."
expect list.add max.exe hear --json "Z:$work/request.wav"
expect "verifies: 2 rows" max-supervisor.exe audit verify

wine "$installed/uninstall.exe" /S
wineserver -w
[[ ! -e $installed && -e ${installed%/Programs/MAX}/max/data/max.duckdb ]] ||
	die "Uninstalling left the program, or took the data."
say "The installer is signed, and MAX runs under Wine."
