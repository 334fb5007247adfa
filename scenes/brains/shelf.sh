#!/usr/bin/env bash
# Trains the brains that are on the shelf and belong to no scene. Usage: shelf.sh [PROGRAM]
set -euo pipefail
overrule=${1:-overrule}
brains=$(dirname "$0")
variants=$(mktemp -d)
trap 'rm -r "$variants"' EXIT

train() {
    "$overrule" train "${@:2}" --out "$brains/$1.ron" --force
}

# One game scores each mutant. In the other, the top layer has a sense that is never zero.
sed 's/brain: "gauntlet",/training: (games_each: 1),/' "$brains/../gauntlet.ron" >"$variants/gauntlet-lucky.ron"
sed 's/ShellMiss\]/ShellMiss, Health]/; /brain: "gauntlet"/d' "$brains/../gauntlet.ron" >"$variants/gauntlet-clingy.ron"

train gauntlet-paper gauntlet --method paper --seed 1
train gauntlet-lucky "$variants/gauntlet-lucky.ron" --method paper --games 3000 --seed 4
train gauntlet-clingy "$variants/gauntlet-clingy.ron" --method paper --seed 4
train waypoint-novice waypoint --method paper --games 1000 --seed 1
train duel-novice duel --method paper --games 1000 --seed 1
train meadow-young meadow --generations 1 --seed 1
train meadow-evolved meadow --seed 1
