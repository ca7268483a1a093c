#!/bin/sh
# Grue works from outside the checkout: installed, packaged, or as part of a game's build.
set -eu
scripts/packages.sh package install
python3 -B tests/install/test_install.py --verbose
