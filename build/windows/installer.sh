#!/usr/bin/env bash
# Cross-builds MAX, and packs it as a signed per-user installer. Usage: installer.sh WORK VERSION
source "$(dirname "$0")/../common.sh"
source build/fetch.sh
source build/windows/toolchain.sh

files=$1/windows version=$2
build/windows/libraries.sh

say "Building MAX for Windows"
# Wails takes the window's icon from resource 3.
"$host-windres" --preprocessor cat -O coff build/windows/max.rc "$1/resources.o"
# max.exe is a console program, so that its commands print. Launchers start the supervisor, which gives it no console.
for_windows go build -ldflags "-s -w -extldflags '$1/resources.o -static -lwinpthread -lwinmm -lole32 -luuid'" \
	-o "$files/max.exe" .
CGO_ENABLED=0 for_windows go build -ldflags '-s -w -H windowsgui' -o "$files/max-supervisor.exe" ./supervisor

unpack "$files/lib/onnxruntime.dll" package/bin/napi-v6/win32/x64/onnxruntime.dll "${onnxruntime[@]}"
cp -R build/bin/lib/*.onnx "$windows"/espeak-ng/* "$files/lib/"
for_windows build/licences.sh "$files/licences"
cp "$windows"/licences/* "$files/licences/"
# The licence of MinGW's thread library stands at the top of its header.
sed '/^#ifndef/,$d' "$mingw/$host/sysroot/usr/include/pthread.h" >"$files/licences/winpthreads"
cp "$mingw/share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION" "$files/licences/GCC-runtime"
cp "$cache/sources/$espeak_source" build/dist/

installer=$PWD/build/dist/max-$version-windows-x64-setup.exe
build/windows/sign.sh "$files"/*.exe "$files"/lib/*.exe
makensis -V2 -WX -DFILES="$files" -DVERSION="$version" -DINSTALLER="$installer" build/windows/installer.nsi
build/windows/sign.sh "$installer"
