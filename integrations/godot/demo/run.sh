#!/usr/bin/env bash
# Builds the addon's native library, bakes a ligature font, and runs the demo with it. Other arguments go to Godot, such as --editor.
#   run.sh [FONT] [FLAGS]
set -euo pipefail
project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
root=${ISOGLYPH_SOURCE:-$project/../..}

"$root/scripts/setup" demos
if [[ ${1:--} == -* ]]; then
  font=$(fc-match --format '%{file}' 'Material Icons')
else
  font=$1
  shift
fi
isoglyph=${ISOGLYPH:-$root/scripts/run}
godot=$("$root/scripts/find-tool" godot)

packages=${ISOGLYPH_PACKAGES:-$root/build/packages-here}
[[ -v ISOGLYPH_PACKAGES ]] || "$root/scripts/build-games" --no-nuget --out "$packages" here
unzip -q -o "$packages"/isoglyph-godot-*.zip 'addons/isoglyph/native/*' -d "$project"

baked=$project/demo/baked
mkdir -p "$baked"
cp "$font" "$baked/runes.ttf"
"$isoglyph" inspect -json "$baked/runes.ttf" >"$baked/font.json"
"$isoglyph" atlas -font "$baked/runes.ttf" -allglyphs -nokerning -type mtsdf -size 48 -apxrange -10 4 \
  -imageout "$baked/runes.atlas.png" -json "$baked/runes.atlas.json"
"$isoglyph" atlas -font "DejaVu Serif" -style gold -imageout "$baked/title.atlas.png" -json "$baked/title.atlas.json"
"$godot" --path "$project" --headless --import
exec "$godot" --path "$project" "$@"
