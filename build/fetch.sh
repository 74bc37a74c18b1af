# Takes files from their makers' own packages, which are checked against a pinned sum and never run.
# Source it after common.sh.
downloads=$cache/downloads
mkdir -p "$downloads"

from_npm() { npm pack --silent --ignore-scripts --pack-destination "$downloads" "$1"; }
from_pypi() {
	python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: \
		--python-version 3.12 --dest "$downloads" "$@"
}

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

# unpack FILE MEMBER PACKAGE... writes a member of a package to a file.
unpack() {
	local file=$1 member=$2 archive=$downloads/$3 sum=$4
	local unpacked=$downloads/${sum:0:12}-${file##*/}
	if [[ ! -f $unpacked ]]; then
		if ! intact "$archive" "$sum"; then
			say "Getting $3"
			rm -f "$archive"
			"${@:5}" >/dev/null ||
				die "Could not download $3. Check the connection, or put the file in $downloads, then run make again."
			intact "$archive" "$sum" ||
				die "$3 does not match its pinned SHA-256 sum. Check which mirror the package client uses."
		fi
		case $archive in
		*.tgz) tar -xzOf "$archive" "$member" ;;
		*) unzip -p "$archive" "$member" ;;
		esac >"$unpacked.$$"
		mv "$unpacked.$$" "$unpacked"
	fi
	# install makes a new file, which leaves a running MAX its old one.
	cmp -s "$unpacked" "$file" || install -D -m 644 "$unpacked" "$file"
}
