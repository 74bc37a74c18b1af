# Gets packages through each registry's own client, so that the person's mirrors apply.
# Source it after common.sh.
downloads=$cache/downloads
mkdir -p "$downloads"

from_npm() { npm pack --silent --ignore-scripts --pack-destination "$downloads" "$1"; }
from_pypi() {
	python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: \
		--python-version 3.12 --dest "$downloads" "$@"
}
# Any Go can download a module, and a toolchain is one.
from_modules() (
	modules=$(mktemp -d)
	trap 'rm -rf "$modules"' EXIT
	cd "$modules"
	GOMODCACHE=$modules/cache GOTOOLCHAIN=local go mod download -modcacherw "$1" &&
		mv "cache/cache/download/${1/@//@v/}.zip" "$downloads/"
)

# Each package is its archive, its sum, and the command that gets it.
onnxruntime=(onnxruntime-node-1.31.1.tgz
	d7a3de2b1bba92614abc74af909cc0ba4f4dd5347735418794edeb58cfef2d22
	from_npm onnxruntime-node@1.31.1)
silero=(silero_vad-6.3-py3-none-any.whl
	4ac390372ab796e13051684f3f61bb87e2ee49ed947626285f4d55a19e6a3b90
	from_pypi silero-vad==6.3)
pipecat=(pipecat_ai-1.15.0-py3-none-any.whl
	e3c004bef6003567f4b20d098bce5129c1f17554ac44aabad3f7755d613d8815
	from_pypi pipecat-ai==1.15.0)
# These two give only the licence texts that the npm package and the Go module lack.
onnxruntime_notices=(onnxruntime-1.31.1-cp312-cp312-win_amd64.whl
	ae8a9a351efda685cc59a66226cdefaa37a126c1d66872ca23a2de9425326130
	from_pypi --platform win_amd64 onnxruntime==1.31.1)
pdfium_notices=(pypdfium2-5.16.0-py3-none-win_amd64.whl
	20b6c37a2e88c2f8a446f4c64fa782fb55851202026bff743583be7ea7be47dc
	from_pypi --platform win_amd64 pypdfium2==5.16.0)

# Rattler is the conda project's client as a library, for a system that has no other.
case $(uname -sm) in
"Linux x86_64")
	go_arch=amd64 npm_arch=x64
	rattler=(py_rattler-0.30.0-cp310-abi3-manylinux2014_x86_64.manylinux_2_17_x86_64.whl
		01f325df4a174af9f7ebdc286f2c8dcda71f9719d2c3a96c8d6768aa76714a6d
		from_pypi py-rattler==0.30.0)
	;;
"Linux aarch64")
	go_arch=arm64 npm_arch=arm64
	rattler=(py_rattler-0.30.0-cp310-abi3-manylinux_2_28_aarch64.whl
		30b3a85d4b722cf4337834ccc6d614484de10ae95cb84e00582531f09147ed0a
		from_pypi py-rattler==0.30.0)
	;;
*) die "make builds MAX on Linux for x86-64 and arm64, not on $(uname -sm)." ;;
esac

# download PACKAGE... puts its archive in $downloads, and checks its sum.
download() {
	local archive=$downloads/$1 sum=$2
	intact "$archive" "$sum" && return
	say "Getting $1"
	rm -f "$archive"
	"${@:3}" >/dev/null ||
		die "Could not download $1. Check the connection, or put the file in $downloads, then run make again."
	intact "$archive" "$sum" ||
		die "$1 does not match its pinned SHA-256 sum. Check which mirror the package client uses."
}

# unpack FILE MEMBER PACKAGE... writes a member of a package to a file.
unpack() {
	local file=$1 member=$2 archive=$downloads/$3 sum=$4
	local unpacked=$downloads/${sum:0:12}-${file##*/}
	if [[ ! -f $unpacked ]]; then
		download "${@:3}"
		case $archive in
		*.tgz) tar -xzOf "$archive" "$member" ;;
		*) unzip -p "$archive" "$member" ;;
		esac >"$unpacked.$$"
		mv "$unpacked.$$" "$unpacked"
	fi
	# install makes a new file, which leaves a running MAX its old one.
	cmp -s "$unpacked" "$file" || install -D -m 644 "$unpacked" "$file"
}

# from_conda NAME SPEC installs SPEC from conda-forge in $cache/NAME.
from_conda() {
	local prefix=$cache/$1
	[[ -e $prefix/.complete ]] && return
	say "Getting $1 from conda-forge"
	rm -rf "$prefix"
	conda_create "$prefix" "$2" >&2 && touch "$prefix/.complete"
}

conda_create() (
	for client in micromamba mamba conda; do
		have "$client" || continue
		exec "$client" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "$2"
	done
	work=$(mktemp -d -p "$cache")
	trap 'rm -rf "$work"' EXIT
	download "${rattler[@]}"
	unzip -q "$downloads/${rattler[0]}" -d "$work" &&
		PYTHONPATH=$work python3 build/conda.py "$1" "$2" "$cache/conda"
)
