#!/usr/bin/env bash
# Gives the real window random clicks, drags, keys and sizes. It must stay up, and end with the threads that it began with.
#   xvfb-run -s '-screen 0 1400x900x24' tests/monkey.sh target/release/overrule 3000
source "$(dirname "$0")/desktop.sh"
export HOME=$folder BROWSER=true
RANDOM=1

# E evolves, and B goes on to the next scene.
keys=(1 1 1 2 4 5 6 6 7 8 9 s e e e b b c p x f m n r a h z space Return Escape Escape BackSpace Left Right Up comma period
    Prior Next F2 F3 F4 F6 F7 F8 F9 F10 ctrl+plus ctrl+0 ctrl+0)
sizes=("1280 760" "1024 600" "1024 600" "300 200" "1 1")
threads() { find "/proc/$pid/task" -mindepth 1 -maxdepth 1 | wc -l; }
has_its_threads() { (($(threads) <= before)); }
press() { for key in "$@"; do xdotool key "$key" sleep 1; done; }
# Under the toolbar, whose File menu would close the window.
place() { printf -v "$1" -- '--window %s %s %s' "$window" $((RANDOM % 1024)) $((45 + RANDOM % 555)); }

"$overrule" open gauntlet --seed 1 2>log &
pid=$!
expect "the window opens" has_window
xdotool windowfocus "$window"
expect "the arena is drawn" has_colour 222b35
# The pool of threads that play games starts with the first measurement.
press 9 9 6
before=$(threads)

for ((action = 0; action < $2; action++)); do
    place from
    place to
    case $((RANDOM % 40)) in
        0) xdotool windowsize "$window" ${sizes[RANDOM % ${#sizes[@]}]} ;;
        [1-4]) xdotool mousemove $from mousedown 1 sleep 0.05 mousemove $to sleep 0.05 mouseup 1 ;;
        [5-9] | 1?) xdotool mousemove $from sleep 0.03 click 1 ;;
        *) xdotool key "${keys[RANDOM % ${#keys[@]}]}" sleep 0.03 ;;
    esac
    ! has_ended || { echo "FAILED: it ended at action $action"; cat log; exit 1; }
done
echo "ok: it is up after $2 actions, with $(threads) threads"

# A new scene ends any run. If the old one has edits, the question about them is answered with Discard.
xdotool windowsize "$window" 1280 760 sleep 5
press Escape Escape ctrl+0 1 ctrl+n
press Tab Tab Return
expect "no thread is left over beyond its $before" has_its_threads
expect "nothing panicked" test "$(grep -c panicked log)" = 0
