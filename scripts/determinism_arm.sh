#!/bin/sh
# usage: scripts/determinism_arm.sh FOLDER
# Unpacks Debian's arm64 static libraries that the command needs into FOLDER. It keeps package lists
# of its own, so it needs no root and leaves the system's alone.
set -eu
mkdir -p "$1/apt/lists/partial"
cd "$1"
[ ! -e complete ] || exit 0

apt_arm() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Acquire::Languages=none \
        -o Dir::State::Lists="$PWD/apt/lists" -o Dir::State::status=/dev/null \
        -o Dir::Cache="$PWD/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

apt_arm update || echo "Some package lists could not be updated; trying anyway." >&2
apt_arm download libyaml-dev libexpat1-dev zlib1g-dev libzstd-dev libjansson-dev
for package in ./*.deb; do
    dpkg-deb --extract "$package" .
done
find . -name '*.so' -delete # links to shared libraries, which are in other packages
rm -r ./*.deb apt
touch complete
