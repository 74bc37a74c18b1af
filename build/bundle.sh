#!/usr/bin/env bash
# Puts the files that ship with the program in build/bin/lib. Each comes from its makers' own
# package, which is checked against a pinned sum and never run.
source "$(dirname "$0")/common.sh"

lib=build/bin/lib
downloads=$cache/downloads
mkdir -p "$lib" "$downloads"

case $(uname -sm) in
"Linux x86_64") platform=linux/x64 ;;
"Linux aarch64") platform=linux/arm64 ;;
*) die "make builds MAX on Linux for x86-64 and arm64, not on $(uname -sm)." ;;
esac

from_npm() { npm pack --silent --ignore-scripts --pack-destination "$downloads" "$1"; }
from_pypi() {
	python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: \
		--python-version 3.12 --dest "$downloads" "$1"
}

# bundle NAME MEMBER ARCHIVE SUM FETCH... unpacks MEMBER of ARCHIVE as NAME.
bundle() {
	local name=$1 member=$2 archive=$downloads/$3 sum=$4
	local unpacked=$downloads/${sum:0:12}-$name
	if [[ ! -f $unpacked ]]; then
		if ! intact "$archive" "$sum"; then
			say "Getting $3"
			rm -f "$archive"
			"${@:5}" >/dev/null || die "Could not download $3. Check the connection, or put the file in $downloads, then run make again."
			intact "$archive" "$sum" || die "$3 does not match its pinned SHA-256 sum. Check which mirror the package client uses."
		fi
		case $archive in
		*.tgz) tar -xzOf "$archive" "$member" ;;
		*) unzip -p "$archive" "$member" ;;
		esac >"$unpacked.$$"
		mv "$unpacked.$$" "$unpacked"
	fi
	# install makes a new file, which leaves a running MAX its old one.
	cmp -s "$unpacked" "$lib/$name" || install -m 644 "$unpacked" "$lib/$name"
}

bundle libonnxruntime.so "package/bin/napi-v6/$platform/libonnxruntime.so.1" onnxruntime-node-1.31.1.tgz \
	d7a3de2b1bba92614abc74af909cc0ba4f4dd5347735418794edeb58cfef2d22 from_npm onnxruntime-node@1.31.1
bundle silero_vad.onnx silero_vad/data/silero_vad.onnx silero_vad-6.3-py3-none-any.whl \
	4ac390372ab796e13051684f3f61bb87e2ee49ed947626285f4d55a19e6a3b90 from_pypi silero-vad==6.3
bundle smart-turn-v3.2-cpu.onnx pipecat/audio/turn/smart_turn/data/smart-turn-v3.2-cpu.onnx pipecat_ai-1.15.0-py3-none-any.whl \
	e3c004bef6003567f4b20d098bce5129c1f17554ac44aabad3f7755d613d8815 from_pypi pipecat-ai==1.15.0

if have ollama; then
	exit
elif from_conda ollama-0.24.0 'ollama=0.24.0=cpu*'; then
	ln -sfn "$cache/ollama-0.24.0/bin/ollama" "$lib/ollama"
else
	say "Ollama is not installed, so MAX will run its skills but answer no open questions. To install it:"
	say "    curl -fsSL https://ollama.com/install.sh | sh"
fi
