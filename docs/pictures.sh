#!/usr/bin/env bash
# Makes every picture in this folder with the given program, which must have the window.
#   docs/pictures.sh target/release/overrule
# It needs ImageMagick, and for the screenshots Xvfb and xdotool.
set -euo pipefail
[ -n "${IN_XVFB:-}" ] || IN_XVFB=1 exec xvfb-run -a -s '-screen 0 1400x900x24' "$0" "$@"
overrule=$(realpath "$1")
docs=$(realpath "$(dirname "$0")")
folder=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$folder"' EXIT
cd "$folder"
# The window starts with no settings and no runs of the user's.
export XDG_DATA_HOME=$folder XDG_CONFIG_HOME=$folder XDG_RUNTIME_DIR=$folder
unset WAYLAND_DISPLAY

# A palette of 256 colours makes a file about a third as large.
keep() { convert picture.png -strip +dither -colors 256 "PNG8:$docs/$1.png"; }

still() {
    "$overrule" render "${@:2}" --force --out picture.png
    keep "$1"
}

# Takes the picture's name, a key to press first, and the program's arguments. The waits suit a software renderer.
screenshot() {
    "$overrule" "${@:3}" &
    local window
    until window=$(xdotool search --onlyvisible --name '^overrule$'); do
        kill -0 $!
        sleep 1
    done
    sleep 10
    xdotool mousemove 1399 899 windowfocus "$window" key "$2"
    sleep 10
    import -window "$window" picture.png
    xdotool key ctrl+q
    wait $!
    keep "$1"
}

"$overrule" render gauntlet --seed 3 --game 10 --speed 0.5 --fps 15 --force --out "$docs/gauntlet.gif"
still hierarchy gauntlet --seed 1 --view hierarchy --width 720
still arena gauntlet --seed 3 --game 10 --view world --width 480
still grid meadow --seed 1 --step 91 --width 960
still trap-paper trap --brain trap-paper --seed 1 --step end --view world --width 360
still trap-default trap --seed 1 --step end --view world --width 360

"$overrule" train gauntlet --method paper --seed 1 --keep-run --out paper.ron
still fitness gauntlet --checkpoint paper.ron.checkpoint --width 720

# The tutorial's third listing, with the layer that its first step trains.
listing() { awk -v wanted="$1" '/^```/ { on = /^```ron/ && ++count == wanted; next } on' "$docs/tutorial.md" >mine.ron; }
listing 1
"$overrule" train mine.ron --games 20000 --seed 1 --out seek.ron
listing 3
still tutorial mine.ron --seed 1 --game 2 --title "avoid steers round the pillar" --width 800

screenshot shelf space --seed 1

# A lesson sets the view up, and closing the lesson leaves that view on show.
cat >view.ron <<'RON'
Lesson(title: "A what-if", steps: [(
    caption: "Water is muted.", scene: "meadow", moment: 91,
    what_if: (muted: ["water"]), show: [Hierarchy, Timeline, WhatIf, Ghost],
)])
RON
screenshot meadow ctrl+w open view.ron
