#!/usr/bin/env bash
# Packs the built MAX as a Debian package. Usage: deb.sh WORK VERSION
source "$(dirname "$0")/../common.sh"

work=$1 version=$2
root=$work/debian/max-assistant
DESTDIR=$root build/linux/install.sh add /usr
rm -f "$root/usr/lib/max-assistant/lib/ollama" # a link into this machine's cache

printf 'Source: max-assistant\n\nPackage: max-assistant\nArchitecture: any\n' >"$work/debian/control"
install -d -m 755 "$root/DEBIAN"
libraries=$(cd "$work" && dpkg-shlibdeps --warnings=0 -O "$root"/usr/lib/max-assistant/{max,lib/*.so})
cat >"$root/DEBIAN/control" <<END
Package: max-assistant
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The MAX project
Section: sound
Priority: optional
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, espeak-ng, tesseract-ocr, xdg-utils, libasound2-plugins, ca-certificates
Recommends: wl-clipboard, wtype, mpv, mpv-mpris, kiwix-tools, wordnet-base, libnotify-bin
Suggests: gnome-keyring, xdg-desktop-portal, ydotool
Description: voice assistant that lives on your PC
 MAX answers from its skills, from its memory with a source, or from a local
 Ollama, and keeps every change in an audit log. It downloads its models at
 the first run.
END
dpkg-deb --root-owner-group -Zzstd --build "$root" build/dist >/dev/null
