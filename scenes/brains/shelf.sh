#!/usr/bin/env bash
# Trains every shipped brain but the hand-written `brooks`. Usage: shelf.sh [PROGRAM]
set -euo pipefail
overrule=${1:-overrule}
brains=$(dirname "$0")
variants=$(mktemp -d)
trap 'rm -r "$variants"' EXIT

train() {
    "$overrule" train "${@:2}" --out "$brains/$1.ron" --force
}

for scene in waypoint waypoint-split trap duel duel-no-aim duel-split race race-one-layer race-unarmed; do
    train $scene $scene --seed 1
done
# The seed whose `dodge` is worth the most, of those from 1 to 10.
train gauntlet gauntlet --seed 9
# Its rival is the duellist that was just trained, and not the one that is built in.
cp "$brains/duel.ron" "$variants/duel"
cp "$brains/../duel-champion.ron" "$variants"
train duel-champion "$variants/duel-champion.ron" --seed 1

# One game scores each mutant. In the other, the top layer has a sense that is never zero.
sed 's/brain: "gauntlet",/training: (games_each: 1),/' "$brains/../gauntlet.ron" >"$variants/gauntlet-lucky.ron"
sed 's/ShellMiss\]/ShellMiss, Health]/; /brain: "gauntlet"/d' "$brains/../gauntlet.ron" >"$variants/gauntlet-clingy.ron"

train gauntlet-paper gauntlet --method paper --seed 1
train gauntlet-lucky "$variants/gauntlet-lucky.ron" --method paper --games 3000 --seed 4
train gauntlet-clingy "$variants/gauntlet-clingy.ron" --method paper --seed 4
train trap-paper trap --method paper --seed 1
train waypoint-novice waypoint --method paper --games 1000 --seed 1
train duel-novice duel --method paper --games 1000 --seed 1
train food-path food-path --seed 1
train meadow meadow --generations 0 --seed 1
train arms-race arms-race --seed 1
train meadow-young meadow --generations 1 --seed 1
train meadow-evolved meadow --seed 1
