#!/usr/bin/env bash
# Puts the files that ship with the program in build/bin/lib.
source "$(dirname "$0")/common.sh"
source build/fetch.sh

lib=build/bin/lib

unpack "$lib/libonnxruntime.so" "package/bin/napi-v6/linux/$npm_arch/libonnxruntime.so.1" "${onnxruntime[@]}"
unpack "$lib/silero_vad.onnx" silero_vad/data/silero_vad.onnx "${silero[@]}"
unpack "$lib/smart-turn-v3.2-cpu.onnx" pipecat/audio/turn/smart_turn/data/smart-turn-v3.2-cpu.onnx "${pipecat[@]}"

if have ollama; then
	exit
elif from_conda ollama-0.24.0 'ollama=0.24.0=cpu*'; then
	ln -sfn "$cache/ollama-0.24.0/bin/ollama" "$lib/ollama"
else
	say "Ollama could not be installed, so MAX will run its skills but answer no open questions. To install it:"
	say "    curl -fsSL https://ollama.com/install.sh | sh"
fi
