#!/bin/sh
exec python3 scripts/check_includes.py
