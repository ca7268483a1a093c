#!/bin/sh
# usage: scripts/windows_libraries.sh FOLDER
# Builds the libraries that Grue and its tests need for Windows into FOLDER, since Debian has no
# MinGW packages of them. The sources are Debian's. It keeps package lists of its own, so it needs no
# root and leaves the system's alone. Their own build systems would take five times as long.
set -eu
mkdir -p "$1/apt/lists/partial" "$1/lib/pkgconfig" "$1/include"
cd "$1"
root=$PWD
[ ! -e complete ] || exit 0

apt_source() {
    apt-get -qq -o Dir::Etc::SourceList="$root/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$root/apt/lists" -o Dir::State::status=/dev/null \
        -o Dir::Cache="$root/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

fetch() {
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # The sources come from wherever the system's own main packages do.
    # shellcheck disable=SC2016 # these are apt's variables
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
        'Identifier: Packages' 'Component: main' "Release: $release" | sort -u >apt/sources.list
    apt_source update
    (cd apt && apt_source source --download-only "$@")
    rm -f apt/*.asc
    for name in "$@"; do
        mkdir -p "sources/$name"
        tar -xf apt/"$name"_*.orig.tar.* -C "sources/$name" --strip-components 1
    done
}

# usage: library NAME FOLDER HEADERS FLAGS_AND_SOURCES...   Its headers and sources are patterns.
library() (
    name=$1 headers=$3
    cd "$root/sources/$2"
    shift 3
    # shellcheck disable=SC2086 # patterns
    cp $headers "$root/include"
    # shellcheck disable=SC2048,SC2086 # patterns
    x86_64-w64-mingw32-gcc -w -pipe -I"$root/include" -c $*
    x86_64-w64-mingw32-ar rcs "$root/lib/lib$name.a" ./*.o
)

[ -d sources ] || fetch libyaml cmocka expat jansson libzstd zlib

library zstd libzstd/lib 'zstd.h zstd_errors.h' -DZSTD_DISABLE_ASM -DZSTD_NO_INLINE -DDYNAMIC_BMI2=0 \
    'common/*.c compress/*.c decompress/*.c' &
slowest=$!
library yaml libyaml include/yaml.h -O1 -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 \
    -DYAML_VERSION_PATCH=0 '-DYAML_VERSION_STRING="0.2"' 'src/*.c'
library z zlib 'zlib.h zconf.h' 'adler32.c *compr*.c crc32.c deflate.c inf*.c trees.c zutil.c'
: >sources/jansson/src/jansson_private_config.h
library jansson jansson 'src/jansson.h android/jansson_config.h' -DHAVE_STDINT_H 'src/*.c'
expat=$(cd sources && dirname "$(find expat -name xmlparse.c)")
: >"sources/$expat/expat_config.h"
library expat "$expat" 'expat.h expat_external.h' -I. -DBYTEORDER=1234 -DXML_DTD -DXML_NS -DXML_GE=1 \
    -DXML_CONTEXT_BYTES=1024 xmlparse.c xmlrole.c xmltok.c
library cmocka cmocka 'include/cmocka.h' -Iinclude -DHAVE_MALLOC_H -DHAVE_INTTYPES_H -DHAVE_SIGNAL_H \
    -DHAVE_STRINGS_H -DHAVE_IO_H -DHAVE_VSNPRINTF -DHAVE_SNPRINTF -DHAVE_STRUCT_TIMESPEC src/cmocka.c
wait "$slowest"

printf 'Name: cmocka\nDescription: cmocka\nVersion: 1\nCflags: -I%s/include\nLibs: -L%s/lib -lcmocka\n' \
    "$root" "$root" >lib/pkgconfig/cmocka.pc
rm -r apt sources
touch complete
