#!/usr/bin/env bash
# Opens the window of the given binary with OpenGL on the present X display, and with each back end on Wayland.
#   xvfb-run -s '-screen 0 1400x900x24' tests/displays.sh target/debug/overrule
source "$(dirname "$0")/desktop.sh"

close() { kill "$pid"; wait "$pid" || true; }
wayland_has_colour() {
    rm -f wayland-screenshot*
    weston-screenshooter && convert wayland-screenshot*.png -depth 8 -format %c histogram:info:- | grep -i "#$1" >/dev/null
}
lacks() { ! "$@"; }

WGPU_BACKEND=gl "$overrule" 2>log &
pid=$!
expect "the window opens on X11" has_window
expect "OpenGL draws the arena" has_colour 222b35
close

unset DISPLAY
weston --backend=headless-backend.so --use-pixman --width=1400 --height=900 --socket=test --debug 2>log &
export WAYLAND_DISPLAY=test
expect "Weston starts" test -S test
for backend in vulkan gl; do
    expect "the Wayland desktop is empty" lacks wayland_has_colour 222b35
    WGPU_BACKEND=$backend "$overrule" 2>log &
    pid=$!
    expect "$backend draws the arena on Wayland" wayland_has_colour 222b35
    close
done
