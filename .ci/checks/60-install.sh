#!/bin/sh
# An installed Grue works from outside the checkout, after its prefix has been moved.
set -eu
game=$PWD/examples/first_guard
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install build --prefix "$work/first" >/dev/null
mv "$work/first" "$work/prefix"
cd "$work"

prefix/bin/grue new project >/dev/null
prefix/bin/grue test project/main.yaml

for header in prefix/include/grue/*.h; do
    cc -std=c17 -Wall -Wpedantic -Werror -fsyntax-only -Iprefix/include -x c "$header"
    c++ -std=c++11 -Wall -Wpedantic -Werror -fsyntax-only -Iprefix/include -x c++ "$header"
done
if nm -D --defined-only prefix/lib*/libgrue*.so | grep ' [A-Z] ' | grep -v ' grue_'; then
    echo "Only grue_ symbols may be exported." >&2
    exit 1
fi

PKG_CONFIG_PATH=$(echo "$work"/prefix/lib*/pkgconfig)
export PKG_CONFIG_PATH
# shellcheck disable=SC2046 # one word a flag
cc "$game/first_guard.c" $(pkg-config --cflags --libs grue) -o by_pkg_config
LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. ./by_pkg_config "$game/yard.yaml" | grep "catches the thief"

mkdir game
cat >game/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(game C)
find_package(grue REQUIRED)
add_executable(game "$game/first_guard.c")
target_link_libraries(game PRIVATE grue::grue)
END
cmake -S game -B game/build -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
cmake --build game/build >/dev/null
game/build/game "$game/yard.yaml" | grep "catches the thief"
