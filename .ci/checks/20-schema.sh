#!/bin/sh
# The reference page must match the descriptor table, and the JSON Schema must accept our content.
set -eu
if ! build/grue schema --markdown | diff -u docs/reference.md -; then
    echo "docs/reference.md is stale: build/grue schema --markdown > docs/reference.md" >&2
    exit 1
fi
scripts/packages.sh schema
# The system's packages belong to the system's Python, which may not be first on the path.
python=python3
$python -c 'import jsonschema, yaml' 2>/dev/null || python=/usr/bin/python3
$python -B tests/cli/validate_schema.py
