#!/bin/sh
# usage: scripts/packages.sh GROUP...
# Installs what the groups lack on Debian or Ubuntu, and names it elsewhere.
set -eu

# `present` explains the third column.
table() {
    cat <<'TABLE'
build cmake              command:cmake
build make               command:make
build build-essential    compiler:cc
build pkg-config         command:pkg-config
build libyaml-dev        library:yaml-0.1
build libexpat1-dev      library:expat
build zlib1g-dev         library:zlib
build libzstd-dev        library:libzstd
build libjansson-dev     library:jansson
build liblua5.4-dev      library:lua5.4,lua-5.4,lua54,lua=5.4
build librecast-dev      package:
build libcivetweb-dev    package:
test  libcmocka-dev      library:cmocka
test  python3            command:python3
bench libtcod-dev        library:libtcod
bench libluajit-5.1-dev  library:luajit
schema python3-jsonschema package:
schema python3-yaml       package:
determinism gcc                   command:gcc
determinism clang                 command:clang
determinism libclang-rt-dev       package:
determinism gcc-aarch64-linux-gnu command:aarch64-linux-gnu-gcc
determinism libc6-dev-arm64-cross package:
determinism qemu-user             command:qemu-aarch64
locale locales           package:
fuzz  clang              command:clang
fuzz  libclang-rt-dev    package:
studio nodejs            command:node
studio npm               command:npm
studio chromium          command:chromium
bindings git                command:git
bindings mypy               command:mypy
bindings python3-venv       package:
bindings python3-pip        package:
bindings python3-cffi       package:
bindings python3-setuptools-whl package:
bindings python3-wheel-whl  package:
bindings luajit             command:luajit
bindings love               command:love
bindings xvfb               command:xvfb-run
bindings xauth              command:xauth
bindings libgl1             package:
bindings libgl1-mesa-dri    package:
bindings mono-mcs           command:mcs
bindings mono-runtime       command:mono
lint  lua-check          command:luacheck
package dpkg-dev         command:dpkg-shlibdeps
package file             command:file
install git              command:git
install mandoc           command:mandoc
install zsh              command:zsh
install fish             command:fish
windows gcc-mingw-w64-x86-64-win32 command:x86_64-w64-mingw32-gcc
windows wine64           package:
windows clang            command:clang
lint  git                command:git
lint  clang-format       command:clang-format
lint  clang-tidy         command:clang-tidy
lint  mypy               command:mypy
lint  shellcheck         command:shellcheck
TABLE
}

has() { command -v "$1" >/dev/null 2>&1; }

# Asks for the thing itself before its package, so that one installed by other means counts.
present() {
    names=${2#*:}
    case $2 in
    command:*) has "$names" && return 0 ;;
    compiler:*) has "${CC:-$names}" && return 0 ;;
    library:*)
        for name in $(echo "$names" | tr , ' '); do
            has pkg-config && pkg-config --exists "$(echo "$name" | sed 's/=/ >= /')" && return 0
        done
        ;;
    esac
    has dpkg-query && dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'
}

missing=""
for wanted in "$@"; do
    if ! table | grep -q "^$wanted "; then
        echo "$0: there is no group called $wanted" >&2
        exit 2
    fi
    missing=$missing$(table | while read -r group package probe; do
        if [ "$group" = "$wanted" ] && ! present "$package" "$probe"; then
            printf ' %s' "$package"
        fi
    done)
done
[ -n "$missing" ] || exit 0

# Without apt the build goes on: CMake may find a library that pkg-config does not know.
if ! has apt-get; then
    echo "These seem to be missing. Install your system's equivalents of:$missing" >&2
    exit 0
fi

sudo=""
if [ "$(id -u)" -ne 0 ]; then
    if ! has sudo; then
        echo "Run this as root, then try again: apt-get update && apt-get install$missing" >&2
        exit 1
    fi
    sudo=sudo
fi
echo "Installing:$missing"
$sudo apt-get update -qq || echo "Some package lists could not be updated; trying anyway." >&2
# shellcheck disable=SC2086 # one word a package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
