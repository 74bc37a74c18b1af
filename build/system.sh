#!/usr/bin/env bash
# Installs the system packages that are missing.
# Usage: system.sh build|test|dist|wine
source "$(dirname "$0")/common.sh"

packages=(build-essential pkg-config ca-certificates unzip python3-pip
	libgtk-3-dev libwebkit2gtk-4.1-dev portaudio19-dev libspeexdsp-dev libasound2-plugins espeak-ng tesseract-ocr)
packages+=(kiwix-tools wordnet-base)
if [[ $1 == test ]]; then
	packages+=(pulseaudio pulseaudio-utils xvfb xauth xdotool dbus-x11 sox strace python3-venv gnome-keyring)
	packages+=(xclip xterm zenity xdg-utils file)
	packages+=(zim-tools php-cli php-sqlite3 php-intl php-mbstring php-xml)
	packages+=(dovecot-imapd)
	packages+=(dunst libsecret-tools at-spi2-core python3-gi gir1.2-gtk-3.0)
	packages+=(mpv mpv-mpris)
	have chromium || have chromium-browser || packages+=(chromium)
	have radicale || packages+=(radicale)
elif [[ $1 == dist ]]; then
	packages+=(openssl nsis osslsigncode cmake debian-archive-keyring)
elif [[ $1 == wine ]]; then
	packages+=(wine wine64)
fi
have go || packages+=(golang-go) # even an old one can download a new one

install_packages() {
	local package missing=() sudo=()
	for package in "${packages[@]}"; do
		[[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
			missing+=("$package")
	done
	((${#missing[@]})) || return 0
	if ((EUID != 0)); then
		have sudo || die "System packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}"
		sudo=(sudo)
	fi
	say "Installing ${missing[*]}"
	"${sudo[@]}" apt-get update -qq || say "Some package lists could not be updated; trying with those at hand."
	"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
		-o DPkg::Lock::Timeout=300 "${missing[@]}" >/dev/null ||
		die "Could not install ${missing[*]}. MAX builds on Debian 12, Ubuntu 22.04 and later."
}

if have apt-get; then
	install_packages
elif ! pkg-config --exists gtk+-3.0 webkit2gtk-4.1 portaudio-2.0 speexdsp || ! have espeak-ng; then
	die "This system has no apt-get. Install its equivalents of these, then run make again: ${packages[*]}"
fi
