#!/usr/bin/env bash
# Runs an experiment as shards under GNU parallel, and compares the report with that of one run.
#   tests/shards.sh target/debug/overrule
set -euo pipefail
overrule=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

echo 'Experiment(scene: "duel", runs: 4, set: {"training.games": 2000},
    conditions: [(name: "paper", method: Paper), (name: "ours", method: Default)])' >e.ron
"$overrule" experiment e.ron --out whole >/dev/null
parallel --will-cite -q "$overrule" experiment e.ron --out shared --shard {}/3 --threads 1 ::: 1 2 3 >/dev/null
"$overrule" report shared >/dev/null
diff -r whole shared
echo "ok: shards under GNU parallel give the same folder as one run"
