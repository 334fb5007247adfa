#!/usr/bin/env bash
# Drives the real window of the given binary on the present X display: it draws, evolves and edits, and it closes cleanly.
#   xvfb-run -s '-screen 0 1400x900x24' tests/window.sh target/debug/overrule
source "$(dirname "$0")/desktop.sh"

arena() { import -window "$window" -crop 560x560+20+90 -format '%#' info:-; }
has_moved() { [ "$(arena)" != "$1" ]; }
has_brain() { compgen -G 'data/overrule/runs/*.ron' >/dev/null; }
press() { xdotool key "$1"; sleep 1; }

"$overrule" new quick.ron --from gauntlet >/dev/null
sed -i 's/version: 1,/training: (games: 20000),/' quick.ron
"$overrule" open quick.ron --seed 1 2>log &
pid=$!
expect "the window opens" has_window
xdotool windowfocus "$window"
expect "the arena is drawn" has_colour 222b35
expect "the seek layer is drawn in control" has_colour 56b4e9
expect "the game moves" has_moved "$(arena)"

# Under another window it rests, though its game is not paused.
ticks() { cut -d ' ' -f 14,15 "/proc/$pid/stat"; }
is_resting() { local before; before=$(ticks); sleep 2; [ "$(ticks)" = "$before" ]; }
display -borderwidth 0 -geometry +0+0 -size 1300x780 xc:grey &
expect "a covered window uses no processor time" is_resting
kill $!
wait $! || true
expect "uncovered, it is drawn again" has_colour 222b35
expect "and its game goes on" has_moved "$(arena)"
xdotool windowfocus "$window"

press f
press f
press e
expect "Evolve finishes a run" has_brain
"$overrule" train quick.ron --seed 1 --out expected.ron >/dev/null
expect "its brain is the command line's" cmp data/overrule/runs/*.ron expected.ron

# Paused, it falls asleep, and a change to its file must wake it.
press space
sleep 3
before=$(arena)
sed -i 's/width: 150/width: 50/' quick.ron
expect "a paused window follows its file" has_moved "$before"

# A slalom, by mouse and keys alone. The places are those of the window's first size.
point() { xdotool mousemove --window "$window" "$1" "$2"; sleep 0.7; }
click() { point "$1" "$2"; xdotool click 1; sleep 0.7; }
drag() { point "$1" "$2"; xdotool mousedown 1; sleep 0.7; point "$3" "$4"; xdotool mouseup 1; sleep 0.7; }
has_trained() { compgen -G 'data/overrule/runs/untitled-*.ron' >/dev/null; }
is_whole() { [ "$("$overrule" check untitled.ron 2>&1)" = "untitled.ron: a tank scene" ]; }
press ctrl+n
click 1249 140
click 1100 207
press a && drag 152 91 179 398 && drag 286 353 313 654
press w && drag 393 273 465 344
press t && click 536 131
press 1
press f
press f
press e
expect "the new scene is trained" has_trained
sleep 3
press 2
press k
press Return
expect "it is saved with its brain, and opens trained" is_whole
expect "it has three obstacles, a hunter and a new layer" \
    test "$(grep -oE 'Wall|Disc|Hunter|"dodge"' untitled.ron | tr -d '"' | LC_ALL=C sort | xargs)" = "Disc Hunter Wall Wall dodge"

xdotool key ctrl+q
expect "the window closes" has_ended
wait "$pid"
echo "ok: it exits with status 0"

# A sleeping window follows a brain's file too.
echo 'TankBrain(layers: [Rules(name: "charge", rules: [(move: Ahead)])])' >starter.ron
"$overrule" open duel --brain starter.ron --seed 1 2>log &
pid=$!
expect "the window opens with a brain" has_window
xdotool windowfocus "$window"
expect "its arena is drawn" has_colour 222b35
press space
expect "paused, it uses no processor time" is_resting
before=$(arena)
sed -i 's/charge/advance/' starter.ron
expect "a paused window follows its brain's file" has_moved "$before"
xdotool key ctrl+q
expect "it closes too" has_ended
wait "$pid"

# Each step of a lesson replaces the worlds' entities.
"$overrule" open when-layering-fails 2>log &
pid=$!
expect "a lesson opens" has_window
xdotool windowfocus "$window"
expect "its first step is drawn" has_colour 222b35
for _ in {1..6}; do press Next; done
xdotool key ctrl+q
expect "it closes after its last step" has_ended
wait "$pid" || { cat log; exit 1; }
