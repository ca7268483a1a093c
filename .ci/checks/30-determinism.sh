#!/bin/sh
# Every compiler, optimisation level, CPU and thread count must give the stored hashes.
set -eu
scripts/packages.sh determinism
exec python3 -B scripts/determinism.py
