#!/usr/bin/env bash
# Puts a pinned development tool in the cache's bin folder, which the Makefile has on PATH.
# Usage: tool.sh gotestsum|golangci-lint|mediawiki|uv|mcp-server-filesystem
source "$(dirname "$0")/common.sh"
source build/fetch.sh

from_go() { say "Building $1" && GOBIN=$prefix/bin go install "$1"; }

case $1 in
gotestsum)
	version=1.13.0
	get() { from_go "gotest.tools/gotestsum@v$version"; }
	;;
golangci-lint)
	version=2.12.2
	get() {
		from_conda "$1-$version" "$1=$version" ||
			GOTOOLCHAIN=$(go env GOVERSION) from_go "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
	}
	;;
mediawiki)
	# The system's package is only unpacked, since installing it would bring a web server.
	# The command is PHP, run in MediaWiki's folder.
	version=system
	get() (
		mkdir -p "$prefix/bin" && cd "$prefix" || exit
		apt-get download -qq -o APT::Sandbox::User="$(id -un)" mediawiki mediawiki-classes || exit
		for package in ./*.deb; do dpkg-deb --extract "$package" . && rm "$package" || exit; done
		find usr/share/mediawiki -maxdepth 1 -type l -delete && mkdir usr/share/mediawiki/extensions || exit
		printf '#!/bin/sh\ncd "%s" && exec php "$@"\n' "$prefix/usr/share/mediawiki" >bin/mediawiki
		chmod +x bin/mediawiki
	)
	;;
uv)
	version=0.13.15
	get() { python3 -m venv "$prefix" && "$prefix/bin/pip" install --quiet --disable-pip-version-check "uv==$version"; }
	;;
mcp-server-filesystem)
	version=2026.8.31
	get() {
		npm install --global --silent --ignore-scripts --prefix "$prefix" \
			"@modelcontextprotocol/server-filesystem@$version"
	}
	;;
*) die "Usage: tool.sh gotestsum|golangci-lint|mediawiki|uv|mcp-server-filesystem" ;;
esac

prefix=$cache/$1-$version
[[ -x $prefix/bin/$1 ]] || get "$1" || die "Could not install $1 $version. Check the connection, then run make again."
ln -sfn "$prefix/bin/$1" "$cache/bin/$1"
