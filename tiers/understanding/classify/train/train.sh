#!/usr/bin/env bash
# Trains the classifier. It needs a built MAX, for ONNX Runtime and the encoder, and PyTorch: either
# in the interpreter that PYTHON names, or through a conda client.
source "$(dirname "$0")/../../../../build/common.sh"

version=2.13.0
if [[ -z ${PYTHON:-} ]]; then
	from_conda "pytorch-$version" "pytorch-cpu=$version" ||
		die "Could not install PyTorch. Set PYTHON to an interpreter that has it."
	PYTHON=$cache/pytorch-$version/bin/python
fi
export MAX_LIB=${MAX_LIB:-$PWD/build/bin/lib}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
package=tiers/understanding/classify
go run "./$package/train" tiers/skills "$work"
"$PYTHON" -B "$package/train/train.py" "$work" "$package/weights.bin"
