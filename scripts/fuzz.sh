#!/usr/bin/env bash
# usage: scripts/fuzz.sh SECONDS [TARGET...]
# Fuzzes each target, or all, for that long under ASan and UBSan. What it learns stays in
# build-fuzz/corpus for the next run, and inputs that break something go to build-fuzz/found.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:?usage: scripts/fuzz.sh SECONDS [TARGET...]}
targets=("${@:2}")
[ $# -gt 1 ] || targets=(content expression movingai queries tiled ldtk rathena hercules obj save recording)
work=${FUZZ_BUILD:-build-fuzz}

if [ -z "${FUZZ_BUILD:-}" ]; then # otherwise it names a folder that has been built already
    scripts/packages.sh build test fuzz
    # Tracing comparisons slows every load, and the words below do its job.
    flags="-O1 -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth"
    cmake -B "$work" --log-level=WARNING -DCMAKE_BUILD_TYPE=Fuzz -DGRUE_TESTS=ON \
        -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS="$flags" -DGRUE_SANITIZE=address,undefined \
        -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS="$flags"
    cmake --build "$work" --parallel "$(getconf _NPROCESSORS_ONLN)" --target grue_fuzz
fi

# The fields, facts and verbs of the reference, and numbers that tend to break things.
mkdir -p "$work/found"
{
    grep -oE "\`[a-z_.]+[(\`]" docs/reference.md | tr -d "\`" | sort -u
    printf '%s\n' 0 -1 0s 1e300 1e-300 1e9 2147483647 4294967296 999999999s 0.000001s 9999999m null
} | sed 's/.*/"&"/' >"$work/words"

status=0
for target in "${targets[@]}"; do
    folders=("$work/corpus/$target")
    options=(-max_total_time="$seconds" -timeout=25 -max_len=32768 -print_final_stats=1 -print_funcs=0
        -mutate_depth=2) # changes pile up, and after more than that little is still accepted
    mkdir -p "${folders[0]}"
    [ ! -d "tests/fuzz/corpus/$target" ] || folders+=("tests/fuzz/corpus/$target")
    [ "$target" != content ] || folders+=(cli/templates tests/scenarios)
    [[ $target =~ save|recording ]] || options+=(-dict="$work/words")
    start=$SECONDS
    verdict="nothing found"
    if ! GRUE_FUZZ=$target GRUE_FUZZ_SEEDS=${folders[0]} "$work/tests/fuzz/grue_fuzz" "${options[@]}" \
        -artifact_prefix="$work/found/$target-" "${folders[@]}" >"$work/$target.log" 2>&1; then
        verdict="FAILED: see $work/$target.log"
        status=1
    fi
    inputs=$(awk '/number_of_executed_units/ {print $2}' "$work/$target.log")
    echo "$target: $((SECONDS - start)) s, ${inputs:-?} inputs, $verdict"
done
exit $status
