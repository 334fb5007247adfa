#!/usr/bin/env bash
# Checks that the packaged crate holds every file that the given binary was built from.
#   tests/package.sh target/debug/overrule
set -euo pipefail
sources=$(realpath "$1.d")
cd -P "$(dirname "$0")/.."

# Cargo lists the sources after the binary's name, and escapes the spaces in their paths.
built=$(sed 's/^[^:]*: //' "$sources" | xargs realpath --relative-to=. | sort -u)
missing=$(comm -23 <(echo "$built") <(cargo package --list --allow-dirty --quiet | sort))
[ -z "$missing" ] || { echo "FAILED: the package lacks"; echo "$missing"; exit 1; }
echo "ok: the package holds all $(wc -l <<<"$built") files that the build reads"
