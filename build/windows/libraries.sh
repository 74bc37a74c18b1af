#!/usr/bin/env bash
# Gets the Windows compiler, and builds PortAudio, speexdsp and espeak-ng with it, once, in the cache.
source "$(dirname "$0")/../common.sh"
source build/fetch.sh
source build/windows/toolchain.sh

# Debian's own MinGW cannot link DuckDB.
from_conda "$(basename "$mingw")" gxx_impl_win-64=14.3 ||
	die "Could not get conda-forge's MinGW. Check the connection, then run make again."

sources=$cache/sources
mkdir -p "$sources"/{lists/partial,parts} "$windows/licences"

# from_debian PACKAGE uses package lists of its own, so the system's stay as they are.
from_debian() {
	local mirror=${MAX_DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -1)}
	[[ -n $mirror ]] || die "Set MAX_DEBIAN_MIRROR to the address of a Debian mirror, then run make again."
	echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" \
		>"$sources/sources.list"
	local apt=(apt-get -qq -o "Dir::Etc::SourceList=$sources/sources.list" -o "Dir::Etc::SourceParts=$sources/parts"
		-o "Dir::State::Lists=$sources/lists" -o "Dir::Cache=$sources" -o "APT::Sandbox::User=$(id -un)")
	(cd "$sources" && "${apt[@]}" update && "${apt[@]}" source --download-only "$1")
}

# library PACKAGE ARCHIVE SUM runs the function PACKAGE in a fresh copy of the source.
library() {
	local archive=$sources/$2 work=$windows/work stamp
	stamp=$windows/.$1-${3:0:12}-$(declare -f "$1" | sha256sum | head -c 8) # a changed recipe builds anew
	[[ -e $stamp && -e $archive ]] && return
	intact "$archive" "$3" || from_debian "$1" ||
		die "Could not download the source of $1. Check the connection, or put $2 in $sources."
	intact "$archive" "$3" ||
		die "$2 is missing or does not match its pinned SHA-256 sum. Put the right file in $sources."
	say "Building $1 for Windows; its log is $windows/$1.log"
	rm -rf "$work" && mkdir "$work"
	tar -xf "$archive" -C "$work" --strip-components 1
	(
		cd "$work"
		"$1"
	) >"$windows/$1.log" 2>&1
	rm -rf "$work"
	touch "$stamp"
}

configure() { ./configure --host "$host" --prefix "$windows" --disable-shared --enable-static CFLAGS=-O2 "$@"; }

portaudio19() {
	# The WASAPI file takes the system's headers only from Microsoft's compiler. MinGW has them by now,
	# and the copies that come with it no longer compile.
	rm src/hostapi/wasapi/mingw-include/*
	sed -i -e 's/^#if defined(_MSC_VER) && (_MSC_VER >= 1400)/#if 1/' \
		-e 's/<Avrt.h>/<avrt.h>/; s/<Audioclient.h>/<audioclient.h>/' \
		-e 's/<functiondiscoverykeys.h>/<functiondiscoverykeys_devpkey.h>/' src/hostapi/wasapi/pa_win_wasapi.c
	configure --with-winapi=wmme,wasapi
	make -j"$(nproc)" lib/libportaudio.la
	install -D -t "$windows/lib" lib/.libs/libportaudio.a
	install -D -t "$windows/lib/pkgconfig" portaudio-2.0.pc
	install -D -t "$windows/include" include/portaudio.h
	cp LICENSE.txt "$windows/licences/PortAudio"
}

speexdsp() {
	configure --disable-examples
	make -j"$(nproc)" install
	cp COPYING "$windows/licences/speexdsp"
}

# The voice data is compiled by espeak-ng itself, so it is built for this machine too.
espeak-ng() {
	# Naming a sonic library, unused, keeps CMake from cloning one.
	local options=(-DSONIC_LIB=none -DSONIC_INC=none
		-DUSE_{LIBSONIC,LIBPCAUDIO,MBROLA,ASYNC,SPEECHPLAYER}=OFF -DEXTRA_{ru,cmn,yue}=OFF -DBUILD_TESTING=OFF)
	cmake -B native "${options[@]}"
	cmake --build native --parallel "$(nproc)" --target data
	cmake -B cross "${options[@]}" -DCMAKE_SYSTEM_NAME=Windows \
		-DCMAKE_{C_COMPILER="$host-gcc",CXX_COMPILER="$host-g++",RC_COMPILER="$host-windres"} \
		-DCMAKE_C_FLAGS="-O1 -s"
	cmake --build cross --parallel "$(nproc)" --target espeak-ng-bin
	rm -rf "$windows/espeak-ng" && mkdir "$windows/espeak-ng"
	cp -r cross/src/espeak-ng.exe native/espeak-ng-data "$windows/espeak-ng/"
	cat COPYING* >"$windows/licences/espeak-ng"
}

# The compiler links MinGW's C runtime into each program, but comes without its notice.
mingw-w64() { cp COPYING.MinGW-w64-runtime/COPYING.MinGW-w64-runtime.txt "$windows/licences/MinGW-runtime"; }

library mingw-w64 mingw-w64_12.0.0.orig.tar.bz2 cc41898aac4b6e8dd5cffd7331b9d9515b912df4420a3a612b5ea2955bbeed2f
library portaudio19 portaudio19_19.6.0.orig.tar.gz f5a21d7dcd6ee84397446fa1fa1a0675bb2e8a4a6dceb4305a8404698d8d1513
library speexdsp speexdsp_1.2.1.orig.tar.gz 8c777343e4a6399569c72abc38a95b24db56882c83dbdb6c6424a5f4aeb54d3d
library espeak-ng "$espeak_source" d2a886bae3547a15c52801cb37e415230834a7ee7f9a57352b98d60454d97cea
