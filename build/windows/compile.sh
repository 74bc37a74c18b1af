#!/usr/bin/env bash
# Compiles for Windows those of the program's packages that need no C compiler. make dist compiles them all.
source "$(dirname "$0")/../common.sh"
source build/windows/toolchain.sh

# The libraries of these take minutes to compile.
slow='max/(providers/cloud|retrieval/document)\b'

# Each line is one of MAX's packages, and then all that it depends on.
own='{{if and .Module .Module.Main}}{{.ImportPath}} {{join .Deps " "}}{{end}}'
packages=$(for_windows go list -deps -f "$own" . ./supervisor | grep -Ev -e runtime/cgo -e "$slow" | cut -d ' ' -f 1)
CGO_ENABLED=0 for_windows xargs go build <<<"$packages"
say "$(wc -l <<<"$packages") packages compile for Windows."
