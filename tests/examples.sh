#!/usr/bin/env bash
# Runs the examples. The windows are driven as a user would, and their pixels are compared with the CPU's.
#   xvfb-run tests/examples.sh BUILD_FOLDER
set -euo pipefail
build=$1
examples=$(cd "$(dirname "${BASH_SOURCE[0]}")/../examples" && pwd)
work=$(mktemp -d)
cd "$work"
trap 'jobs -p | xargs -r kill; rm -r "$work"' EXIT

"$build/isoglyph" render --text Lisboa --style sticker --size 96 -o expected.png
for program in hello hello_c; do
  "$build/examples/$program"
  cmp hello.png expected.png
  rm hello.png
done
"$build/isoglyph" atlas -type mtsdf -size 48 -pxrange 4 -imageout command.png -json command.json
"$build/examples/bake"
cmp atlas.png command.png
cmp atlas.json command.json
font=$(find /usr/share/fonts -name Lato-Regular.ttf)
"$build/isoglyph" render --text Lisboa --style sticker --size 96 --font "$font" -o expected.png
"$build/examples/from_memory" <"$font" | cmp - expected.png
"$examples/figures.sh" "$build/isoglyph" .
"$build/isoglyph" render "$examples/presets.json" -o presets.png

# Every name of the demo's map is legible, apart from the others, and within the frame.
"$build/make_map" . 1
cp "$examples"/map/*.json .
"$build/isoglyph" render halos.json -o halos.png
"$build/isoglyph" render map.json -o map.png --report 2>warnings.txt | tail -n 1 |
  grep -F ': 0 with a contrast under 3, 0 colliding, 0 leaving the map'
"$build/isoglyph" place -o placed.json 2>>warnings.txt
"$build/isoglyph" render placed.json --report 2>>warnings.txt | tail -n 1 |
  grep -E '^[34][0-9] labels: .* 0 colliding, 0 leaving the map'
if grep warning warnings.txt; then exit 1; fi

# Runs a command until it succeeds.
soon() {
  for _ in $(seq 150); do
    if "$@"; then return; fi
    sleep 0.2
  done
  echo "This never held: $*" >&2
  return 1
}

shows_expected() {
  import -window "$window" shown.png
  (($(compare -metric AE -fuzz 2% shown.png expected.png null: 2>&1) < 20))
}

# TEXT STYLE SIZE
expect() {
  echo "{\"width\": 640, \"height\": 360, \"background\": \"#336\", \"labels\": [{\"text\": \"$1\",
    \"style\": \"$2\", \"size\": $3, \"position\": [320, 180], \"align\": \"center\"}]}" >scene.json
  "$build/isoglyph" render scene.json -o expected.png
  soon shows_expected
}

# The letters are taller in the half that is turned towards the eye.
shows_perspective() {
  import -window "$window" shown.png
  read -r near far < <(convert shown.png -channel R -separate +channel -threshold 60% \
    -crop 320x360 +repage -trim -format '%h ' info:) || true
  ((far > 50 && 4 * near > 5 * far))
}

"$build/examples/typing" &
window_process=$!
window=$(timeout 60 xdotool search --sync --onlyvisible --name isoglyph)
xdotool windowfocus --sync "$window" mousemove --window "$window" 100 100
expect "Type here" sticker 96
xdotool key --repeat 9 BackSpace type "HOOH"
expect HOOH sticker 96
xdotool key Tab click --repeat 4 4
expect HOOH gold 192
if shows_perspective; then exit 1; fi
xdotool mousedown 1 sleep 0.5 mousemove --window "$window" 300 100 sleep 0.5 mouseup 1
soon shows_perspective
[[ -z ${PICTURES:-} ]] || cp shown.png "$PICTURES/typing.png"
xdotool key Escape
wait "$window_process"

# The game, paused, comes to rest once its fields have arrived. It then has the dialogue's gold words.
rests() {
  import -window "$window" before.png
  sleep 0.5
  import -window "$window" "$1"
  compare -metric AE before.png "$1" null: 2>/dev/null &&
    (($(convert "$1" -crop 0x90+0+530 -fill black +opaque gold -fill white -opaque gold -format '%[fx:int(mean*w*h)]' info:) > 300))
}
differs_from_game() {
  import -window "$window" shown.png
  (($(compare -metric AE shown.png game.png null: 2>&1) > $1))
}
shows_game() { ! differs_from_game 0; }

"$build/examples/window" 4.4 2>warnings.txt &
window_process=$!
window=$(timeout 60 xdotool search --sync --onlyvisible --name isoglyph)
xdotool windowfocus --sync "$window"
soon rests game.png
[[ -z ${PICTURES:-} ]] || cp game.png "$PICTURES/game.png"
xdotool key Tab
soon differs_from_game 20
xdotool key Tab
soon shows_game
xdotool key space
soon differs_from_game 10000
xdotool key Escape
wait "$window_process"
if grep . warnings.txt; then exit 1; fi

# The chat field is edited with keys and the pointer, and a click on a name in the log starts a reply.
pixels_of_color() {
  import -window "$window" shown.png
  convert shown.png -crop 0x40+0+308 +repage -fuzz 2% -fill black +opaque "$1" -fill white -opaque "$1" "${@:2}" info:
}
shows_selection() { (($(pixels_of_color '#36c' -format '%[fx:int(mean*w*h)]') > 500)); }
caret_is_at_right_end() { (($(pixels_of_color yellow -trim -format '%[fx:page.x]' 2>/dev/null) > 615)); }

"$build/examples/chat" >said.txt &
window_process=$!
window=$(timeout 60 xdotool search --sync --onlyvisible --name isoglyph)
xdotool windowfocus --sync "$window" mousemove --window "$window" 40 281 sleep 2 click 1 type "one two [b]three"
xdotool key ctrl+Left Left Left Left Left shift+ctrl+Left
soon shows_selection
[[ -z ${PICTURES:-} ]] || cp shown.png "$PICTURES/chat.png"
xdotool type 2
xdotool key End ctrl+BackSpace Return type "$(printf 'far %.0s' {1..30})"
soon caret_is_at_right_end
xdotool mousemove --window "$window" 630 328 mousedown 1 sleep 0.3 mousemove --window "$window" 300 328 sleep 0.3 mouseup 1
soon shows_selection
xdotool key ctrl+a type 'done'
xdotool key Return Escape
wait "$window_process"
diff said.txt - <<<$'@Trader one 2 [b]\ndone'
