#!/bin/sh
# The studio's page must pass ESLint and the type checker, and work in Chromium.
set -eu
scripts/packages.sh studio
cd studio
npm ci --no-audit --no-fund
npm run --silent lint
npm run --silent types
npm test --silent
