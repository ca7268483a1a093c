#!/bin/sh
# Each binding passes its suite, and its example gives the hash of its C twin.
# Arguments name some of the checks in place of all: check_python, check_lua, check_csharp.
set -eu
scripts/packages.sh bindings
cd tests/bindings
[ $# -gt 0 ] || set -- check_*.py
# Debian's packages belong to Debian's Python, which may not be first on the path.
exec /usr/bin/python3 -B -m unittest -v "$@"
