#!/bin/sh
# Every verb, option, JSON key and name of content is listed in api/, so that it is kept.
exec python3 -B scripts/surface.py --check
