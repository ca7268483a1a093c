#!/usr/bin/env bash
# usage: scripts/lint.sh [BUILD [JOBS]]
# Runs every linter over the checkout, and fails at the end if any of them did.
set -uo pipefail
cd "$(dirname "$0")/.." || exit 2
build=${1:-build}
jobs=${2:-2}
failed=()

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

lint() {
    echo "-- $1"
    "${@:2}" || failed+=("$1")
}

# Debian has no Ruff, so one that is not installed comes from conda-forge.
ruff() {
    local own=.cache/ruff/bin/ruff
    if type -P ruff >/dev/null; then
        command ruff "$@"
    elif [ -x $own ] || micromamba create -q -y -p "$PWD/.cache/ruff" -c conda-forge ruff; then
        $own "$@"
    else
        echo "Ruff is missing: install it (pipx install ruff), or install micromamba." >&2
        return 1
    fi
}

c_format() { files '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run -Werror; }

# One file a process, as several give false reports about va_list. The analyzer's default of 225,000
# nodes a function takes ten times as long, which would not fit CI.
c_tidy() {
    files '*.c' '*.cpp' | xargs -0 -n 1 -P "$jobs" clang-tidy -p "$build" --quiet \
        --extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=15000} 2>&1 |
        sed -E '/^[0-9]+ warnings? generated\.$/d'
}

python_types() { files '*.py' ':!tests' | xargs -0 mypy --strict --cache-dir .cache/mypy; }

shell_check() { files '*.sh' .ci/run | xargs -0 shellcheck; }

lua_check() { files '*.lua' | xargs -0 luacheck --quiet --no-color; }

lint clang-format c_format
lint "ruff check" ruff check --quiet .
lint "ruff format" ruff format --quiet --diff .
lint mypy python_types
lint shellcheck shell_check
lint luacheck lua_check
lint clang-tidy c_tidy

if [ ${#failed[@]} -gt 0 ]; then
    printf 'Lint failed: %s\n' "${failed[@]}" >&2
    exit 1
fi
