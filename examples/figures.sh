#!/usr/bin/env bash
# Draws the figures of docs/distance-fields.md, with isoglyph and ImageMagick.
#   examples/figures.sh ISOGLYPH FOLDER
set -euo pipefail
isoglyph=$(realpath "$(command -v "$1")")
out=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
font=$(fc-match --format '%{file}' 'DejaVu Sans')

# NAME, and then a caption and a picture for each panel.
panels() {
  local name=$1 words=()
  while (($# > 1)); do words+=(-label "$2" "$3") && shift 2; done
  montage -font "$font" -pointsize 20 -fill '#555' "${words[@]}" -tile x1 -geometry +14+10 -depth 8 "$out/$name.png"
}

# NAME TYPE: one letter's texels, and what a shader makes of them.
field() {
  "$isoglyph" shape "$2" -font "DejaVu Sans" "'R'" -size 24 24 -pxrange 8 -autoframe -o field.png
  convert field.png -scale 240x240 texels.png
  convert field.png -filter triangle -resize 960x960 -depth 16 smooth.png
  convert smooth.png -separate -evaluate-sequence median distance.png
  convert smooth.png -scale 25% smooth.png
  convert distance.png -threshold 50% -negate -scale 25% edge.png
  convert distance.png \( -size 1x1 xc:white xc:'#8338ec' xc:'#fb5607' xc:'#ffb703' -size 4x1 xc:'#16213a' +append -scale 1024x1! \) \
    -set colorspace sRGB -type TrueColor -interpolate nearest -clut -scale 25% levels.png
  panels "$1" "24 x 24 texels" texels.png Interpolated smooth.png "Cut at one half" edge.png "Other levels" levels.png
}
field field sdf
field multichannel msdf

# FILE WIDTH HEIGHT BACKGROUND, and a label's keys.
draw() {
  echo "{\"width\": $2, \"height\": $3, \"background\": \"$4\", \"labels\": [{$5}]}" >scene.json
  "$isoglyph" render scene.json -o "$1"
}

draw bitmap.png 34 24 white '"text": "Ak", "font": "DejaVu Sans", "size": 24, "position": [17, 21], "align": "center"'
convert bitmap.png -filter triangle -resize 1000% bitmap.png
for type in sdf msdf; do
  "$isoglyph" atlas -font "DejaVu Sans" -chars '"Ak"' -type "$type" -size 24 -pxrange 4 -imageout "$type.png" -json "$type.json"
  draw "large-$type.png" 340 240 white '"text": "Ak", "font": "'$type'.json", "size": 240, "position": [170, 210], "align": "center"'
done
panels magnified Bitmap bitmap.png SDF large-sdf.png MSDF large-msdf.png

# The letters of this font are all 1233/2048 em wide, so each can be drawn by itself in its place.
word=Harbour
style='"font": "DejaVu Sans Mono:bold", "size": 102.4, "fill": "white", "outlines": {"width": 0.07, "color": "#16213a", "join": "round"},
       "halo": {"width": 0.24, "color": "#fb560780"}, "position": [40, 120]'
draw whole.png 516 170 white "\"text\": \"$word\", $style"
for ((i = 0; i < ${#word}; ++i)); do draw "letter-$i.png" 516 170 transparent "\"text\": \"$(printf "%$((i + 1))s" "${word:i:1}")\", $style"; done
convert letter-*.png -background white -flatten letters.png
panels seamless "Letter by letter" letters.png "As one shape" whole.png

text="Hamlet of Little Mill"
hinted=()
for size in 9 11 13; do
  hinted+=(-pointsize "$size" -annotate "+1+$((size * 7 - 52))" "$text")
  draw "row-$size.png" 130 44 transparent "\"text\": \"$text\", \"font\": \"DejaVu Sans\", \"size\": $size, \"smallText\": true, \"position\": [1, $((size * 7 - 52))]"
done
convert -size 130x44 xc:white -font "$font" -define type:hinting=on "${hinted[@]}" -scale 400% hinted.png
convert row-*.png -background white -flatten -scale 400% rows.png
panels small "Hinted" hinted.png "From a field" rows.png
