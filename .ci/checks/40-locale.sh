#!/bin/sh
# The tests that need a locale with a decimal comma skip without one, so this gives them one.
set -eu
scripts/packages.sh locale
LOCPATH=$(mktemp -d)
trap 'rm -r "$LOCPATH"' EXIT
localedef -i de_DE -f UTF-8 "$LOCPATH/de_DE.UTF-8"
export LOCPATH

for program in content/content_fields formats/formats_tiled_objects lua/lua_sandbox; do
    if ! "build/tests/$program" >"$LOCPATH/log" 2>&1 || grep -q SKIPPED "$LOCPATH/log"; then
        cat "$LOCPATH/log" >&2
        exit 1
    fi
    grep 'OK.*decimal_comma' "$LOCPATH/log"
done
