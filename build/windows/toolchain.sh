# Where the Windows compiler and libraries are, and how Go is run with them. Source it after common.sh.
host=x86_64-w64-mingw32
mingw=$cache/mingw-14.3
windows=$cache/windows
espeak_source=espeak-ng_1.52.0+dfsg.orig.tar.gz
PATH=$mingw/bin:$PATH

for_windows() {
	GOOS=windows GOARCH=amd64 GOFLAGS='-tags=desktop,production -trimpath' CGO_ENABLED=${CGO_ENABLED:-1} \
		CC=$host-gcc CXX=$host-g++ PKG_CONFIG_LIBDIR=$windows/lib/pkgconfig "$@"
}
