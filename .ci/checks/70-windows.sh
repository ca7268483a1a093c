#!/bin/sh
# The libraries build for Windows, static and as DLLs. Under Wine they pass their quick tests, and
# play each example to the hash that it has on Linux.
set -eu
scripts/packages.sh windows
work=$PWD/build-windows
jobs=$(getconf _NPROCESSORS_ONLN)
wine=/usr/lib/wine/wine64

export GRUE_WINDOWS_ROOT="$work/libraries"
scripts/windows_libraries.sh "$GRUE_WINDOWS_ROOT"
cmake -B "$work/grue" --log-level=WARNING --toolchain "$PWD/cmake/mingw.cmake" \
    -DCMAKE_CROSSCOMPILING_EMULATOR=$wine -DCMAKE_BUILD_TYPE=Plain "-DCMAKE_C_FLAGS=-O1 -pipe" \
    -DGRUE_PARTS= -DGRUE_TESTS=ON -DGRUE_WERROR=ON
cmake --build "$work/grue" --parallel "$jobs" >/dev/null

exports() { x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/^\t\[ *[0-9]*\] \([A-Za-z_][A-Za-z_0-9]*\)$/\1/p'; }
for library in grue grue_formats grue_arena; do
    nm -D --defined-only "build/lib$library.so" | cut -d' ' -f3 | sort >"$work/linux.txt"
    exports "$work/grue/$library.dll" | sort | diff "$work/linux.txt" -
done
if exports "$work/grue/play.exe" | grep .; then
    echo "A game that links the static libraries must not export those." >&2
    exit 1
fi
x86_64-w64-mingw32-nm "$work"/grue/tests/portable/CMakeFiles/play_shared.dir/play.c.obj | grep -q __imp_grue_

# One server for all the runs. The locale is what Wine takes file names to be in.
export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
mkdir -p "$WINEPREFIX"
trap '/usr/lib/wine/wineserver -k' EXIT
/usr/lib/wine/wineserver -p
$wine wineboot --init >/dev/null 2>&1

examples=$(cut -d' ' -f2 tests/determinism/hashes.txt)
for example in $examples; do
    echo "$(build/grue run "$example" --json | sed 's/.*"hash": "\([0-9a-f]*\)".*/\1/') $example"
done >"$work/linux.txt"
for player in play play_shared; do
    # shellcheck disable=SC2086 # one word an example
    $wine "$work/grue/$player.exe" $examples | tr -d '\r' | diff "$work/linux.txt" -
    echo "$player.exe gives the hashes of Linux"
done
ctest --test-dir "$work/grue" --parallel "$jobs" --output-on-failure --no-tests=error --label-exclude '^slow$'

scripts/msvc_syntax.sh "$GRUE_WINDOWS_ROOT/include"
