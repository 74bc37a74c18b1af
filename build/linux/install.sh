#!/usr/bin/env bash
# Copies the built MAX to PREFIX, or removes it from there. The person's data is elsewhere, and stays.
# Usage: [DESTDIR=FOLDER] install.sh add|remove PREFIX
source "$(dirname "$0")/../common.sh"

prefix=$(realpath -m "$2")
root=${DESTDIR:-}$prefix
folder=lib/max-assistant docs=share/doc/max-assistant launcher=share/applications/max-assistant.desktop
icon=share/icons/hicolor/scalable/apps/max-assistant.svg

rm -rf "${root:?}/$folder" "${root:?}/$docs" "$root/$launcher" "$root/$icon"
[[ $(readlink "$root/bin/max") != "../$folder/max" ]] || rm "$root/bin/max"
[[ $1 == add ]] || exit 0

umask 022
install -D --strip -t "$root/$folder" build/bin/max build/bin/max-supervisor
cp -RP build/bin/lib "$root/$folder/"
install -D -m 644 build/icons/max.svg "$root/$icon"
mkdir -p "$root/bin" "$(dirname "$root/$launcher")"
ln -s "../$folder/max" "$root/bin/max"
entry=$(<build/linux/max-assistant.desktop)
printf '%s\n' "${entry/@FOLDER@/"$prefix/$folder"}" >"$root/$launcher"
build/licences.sh "$root/$docs/licences"
