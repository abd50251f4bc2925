#!/usr/bin/env bash
# Stores the same letters at 24 pixels to the em as a bitmap, an SDF and an MSDF, and magnifies each
# ten times.
#   examples/magnified.sh ISOGLYPH OUT.png
set -euo pipefail
isoglyph=$1
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

for type in sdf msdf; do
  "$isoglyph" atlas -font "DejaVu Sans" -chars '"Ak"' -type "$type" -size 24 -pxrange 4 \
    -imageout "$work/$type.png" -json "$work/$type.json"
done
cat >"$work/bitmap.json" <<'END'
{"width": 108, "height": 29, "background": "white",
 "labels": [{"text": "Ak", "font": "DejaVu Sans", "size": 24, "position": [18, 22], "align": "center"}]}
END
"$isoglyph" render "$work/bitmap.json" -o "$work/bitmap.png"
cat >"$work/scene.json" <<'END'
{"width": 1080, "background": {"image": "bitmap.png"},
 "styles": {"caption": {"font": "DejaVu Sans", "size": 24, "fill": "#555"}},
 "labels": [
   {"text": "Ak", "font": "sdf.json", "size": 240, "position": [540, 220], "align": "center"},
   {"text": "Ak", "font": "msdf.json", "size": 240, "position": [900, 220], "align": "center"},
   {"text": "Bitmap", "style": "caption", "position": [180, 268], "align": "center"},
   {"text": "SDF", "style": "caption", "position": [540, 268], "align": "center"},
   {"text": "MSDF", "style": "caption", "position": [900, 268], "align": "center"}]}
END
"$isoglyph" render "$work/scene.json" -o "$2"
