#!/bin/sh
# usage: scripts/msvc_syntax.sh FOLDER_WITH_THE_LIBRARIES_HEADERS
# Looks for what MSVC would refuse in the core, the formats and the arena, without running MSVC.
set -eu
folders="include src formats arena"

# clang as MSVC: its macros, keywords and type sizes. MinGW's headers stand in for Microsoft's,
# and need __GNUC__.
compile() {
    find "$1" -name '*.c' -print0 | xargs -0 -n 40 -P "$(getconf _NPROCESSORS_ONLN)" \
        clang --target=x86_64-pc-windows-msvc -fsyntax-only -std=c17 -Iinclude -I"$1" -isystem "$2" \
        -isystem /usr/x86_64-w64-mingw32/include -fgnuc-version=4.2.1 -D__declspec=__declspec \
        -DGRUE_BUILD_SHARED -Werror -Wpedantic -Wgnu -Wvla -Wpointer-arith
}
for folder in $folders; do
    [ "$folder" = include ] || compile "$folder" "$1"
done

# What clang takes even so, outside a test for the compiler or the system.
# shellcheck disable=SC2086 # one word a folder
find $folders -name '*.[ch]' -exec awk '
    /^#(el)?if.*(__GNUC__|_MSC_VER|_WIN32|__linux__)/ { guarded = 1 }
    /^#endif/ { guarded = 0 }
    !guarded && /__attribute__|__builtin_|__int128|__typeof|__asm|__extension__|_Atomic|_Complex|max_align_t|aligned_alloc|\[(static|restrict) |\/ 0(\.0*F?)?[ ;,)]|<(threads|stdatomic|unistd|strings|sys\/.*)\.h>/ {
        print FILENAME ":" FNR ": MSVC lacks this: " $0; found = 1
    }
    END { exit found }' {} +
