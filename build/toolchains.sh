#!/usr/bin/env bash
# Puts a pinned Go or Node.js in the cache's bin folder, unless the installed one is new enough.
source "$(dirname "$0")/common.sh"
source build/fetch.sh

# Change these with the version in go.mod.
go_version=1.26.8
declare -A go_sums=(
	[amd64]=30c2b1bf7dcc88d3eb0a1364e47ddd9128edb3110a30e8a0ef61cd5856b31de7
	[arm64]=02b36b6787b3ac767668f630e2998df45a3b1f9ffee08d1bf3ef6487cd658d99
)

node_version=22.22.3
declare -A node_specs=(
	[amd64]="nodejs==${node_version}[sha256=9516dbc3101c01d319286f4d8c51623b9ff7484614aafa66edcb35eccfef0b85]"
	[arm64]="nodejs==$node_version"
)

go_suits() {
	local found
	found=$(go env GOVERSION 2>/dev/null) && at_least "${found#go}" "$(sed -n 's/^go //p' go.mod)"
}

# These are the versions that Vite runs on.
node_suits() {
	local found
	have npm && found=$(node --version 2>/dev/null) || return
	case $found in
	v20.*) at_least "${found#v}" 20.19 ;;
	*) at_least "${found#v}" 22.12 ;;
	esac
}

get_go() {
	local release=v0.0.1-go$go_version.linux-$go_arch prefix=$cache/go-$go_version work
	if [[ ! -d $prefix ]]; then
		download "$release.zip" "${go_sums[$go_arch]}" from_modules "golang.org/toolchain@$release"
		work=$(mktemp -d -p "$cache")
		unzip -q "$downloads/$release.zip" -d "$work"
		# A module's archive holds no file modes, and no go.mod but its own.
		chmod -R +x "$work"/*/*/{bin,pkg/tool}
		find "$work" -name _go.mod -printf '%h\0' | xargs -0 -I{} cp {}/_go.mod {}/go.mod
		mv "$work"/*/* "$prefix"
		rm -r "$work"
	fi
	ln -sf "$prefix"/bin/{go,gofmt} "$cache/bin/"
	hash -r
	go_suits || die "go.mod asks for a newer Go than $go_version. Pin that version in build/toolchains.sh."
}

get_node() {
	from_conda "nodejs-$node_version" "${node_specs[$go_arch]}" ||
		die "Could not get Node.js. Check the connection, or install version 22.12 or later, then run make again."
	ln -sf "$cache/nodejs-$node_version"/bin/{node,npm,npx} "$cache/bin/"
}

go_suits || get_go
node_suits || get_node
