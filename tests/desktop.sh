# What the scripts that open a real window share. They are given the binary, and work in an empty folder.
set -euo pipefail
overrule=$(realpath "$1")
folder=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null; rm -rf "$folder"' EXIT
cd "$folder"
export XDG_DATA_HOME=$folder/data XDG_CONFIG_HOME=$folder/config XDG_RUNTIME_DIR=$folder

# Software rendering is slow, so each check is tried for up to two minutes.
expect() {
    local what=$1 deadline=$((SECONDS + 120))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || { echo "FAILED: $what"; cat log; exit 1; }
        sleep 0.3
    done
    echo "ok: $what"
}
has_window() { window=$(xdotool search --onlyvisible --name '^overrule$'); }
has_colour() { import -window "$window" -depth 8 -format %c histogram:info:- | grep -i "#$1" >/dev/null; }
has_ended() { ! kill -0 "$pid" 2>/dev/null; }
