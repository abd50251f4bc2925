#!/usr/bin/env bash
# Makes the .deb, and proves from outside the checkout that what is in it works. Then builds a
# project that fetches the last commit.
#   tests/package.sh BUILD_FOLDER
set -euo pipefail
build=$(realpath "$1")
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
cd "$work"
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
trap 'echo "$0: line $LINENO failed" >&2' ERR

cpack --config "$build/CPackConfig.cmake" -B made >/dev/null
dpkg-deb --extract made/isoglyph_*.deb unpacked
prefix=$work/unpacked/usr
PATH=$prefix/bin:$PATH
library=$(find "$prefix" -name libisoglyph.so)

echo "It depends on the package of each library that it links, and names nothing of the build."
depends=$(dpkg-deb --field made/isoglyph_*.deb Depends)
for file in "$prefix/bin/isoglyph" "$prefix/libexec/isoglyph-studio" "$library"; do
  for name in $(readelf --dynamic "$file" | sed -n 's/.*Shared library: \[\(.*\)\]/\1/p'); do
    dpkg-query --search "*/$name" | cut -d : -f 1 | grep -qwF -f - <(echo "$depends") ||
      { echo "$name is not among: $depends" >&2 && false; }
  done
  if readelf --dynamic "$file" | grep -F "$build"; then false; fi
done
if grep -rIF -e "$build" -e "$checkout" unpacked; then false; fi

echo "The program bakes, renders, places and serves."
isoglyph atlas -font "DejaVu Sans" -size 24 -imageout atlas.png -json atlas.json
echo '{"labels": [{"text": "Lisboa", "style": "sticker", "size": 96}]}' >scene.json
isoglyph render scene.json -o expected.png
isoglyph render --text Baked --font atlas.json -o baked.png
echo '{"type": "Feature", "properties": {"name": "Oslo"}, "geometry": {"type": "Point", "coordinates": [10, 60]}}' >town.geojson
isoglyph place town.geojson --width 200 --height 100 -o map.json
mkfifo printed
isoglyph studio map.json --no-open >printed &
read -r address <printed
curl --silent --fail --noproxy '*' "${address}studio.js" | grep -cF WebGL >/dev/null
curl --silent --fail --noproxy '*' --data '{}' "${address}state" | grep -acF Oslo >/dev/null

echo "GDAL is only recommended, and the program and the library both find the module that links it."
if grep -E 'libgdal|libproj' <<<"$depends"; then false; fi
dpkg-deb --field made/isoglyph_*.deb Recommends | grep -q 'libgdal[0-9]'
ogr2ogr -t_srs EPSG:25832 town.shp town.geojson
isoglyph place town.shp --width 200 --height 100 -o projected.json
grep -qF EPSG:25832 projected.json
cat >place.cpp <<'END'
#include <isoglyph/isoglyph.hpp>
int main() { return isoglyph::place_labels({}, {.data = {{"town.shp"}}}).placed.size() == 1 ? 0 : 1; }
END
c++ -std=c++20 place.cpp -I"$prefix/include" "$library" -Wl,-rpath,"$(dirname "$library")" -o place
./place

echo "The shaders, the man page and the completion are there."
diff -r "$checkout/shaders" "$prefix/share/isoglyph/shaders"
for file in glsl-330/batch0.vert spirv/batch0.frag.spv hlsl/batch0.frag.hlsl msl/batch0.frag.metal; do
  [[ -s $prefix/share/isoglyph/batch-shaders/$file ]]
done
zcat "$prefix/share/man/man1/isoglyph.1.gz" | groff -k -man -ww -T utf8 -P -cbou >page.txt 2>complaints.txt
if grep . complaints.txt; then false; fi
grep -qE '^ +-projection NAME' page.txt
grep -qE '^ +isoglyph render map.json -o map.pdf$' page.txt
# shellcheck source=packaging/completion/isoglyph.bash
source "$prefix/share/bash-completion/completions/isoglyph"
completes() {
  COMP_WORDS=(isoglyph "${@:2}") COMP_CWORD=$(($# - 1))
  _isoglyph isoglyph "${@: -1}"
  [[ ${COMPREPLY[*]} == "$1" ]]
}
completes "shape studio" s
completes --projection place --pro
completes -imageout atlas -imageo

echo "Every link of the installed manual leads to an installed file."
manual=$prefix/share/doc/isoglyph
link_count=0
while read -r page; do
  while read -r link; do
    target=$(realpath --canonicalize-missing "$(dirname "$page")/$link")
    [[ -e $target && $target == "$(realpath "$manual")"/* ]] ||
      { echo "${page#"$manual/"} links to $link, which is not installed" >&2 && false; }
    link_count=$((link_count + 1))
  done < <(awk '/^ *```/ { in_code = !in_code } !in_code' "$page" | grep -oP '\]\(\K[^)#:]+(?=[)#])' || true)
done < <(find "$manual" -name '*.md')
((link_count > 100))
if find "$manual" -xtype l -o -name node_modules -o -name obj | grep .; then false; fi

# NAME, a sed script that changes the manual's project, and then the flags for CMake.
builds() {
  echo "A project builds: $1"
  mkdir "$1"
  sed -n '/^cmake_minimum_required/,/^target_link_libraries/p' "$checkout/docs/installing.md" | sed "$2" >"$1/CMakeLists.txt"
  cp "$checkout"/examples/hello.c{,pp} "$1"
  cmake -G Ninja -S "$1" -B "$1/build" --log-level WARNING "${@:3}" >/dev/null
  cmake --build "$1/build" >built.txt || { cat built.txt >&2 && false; }
  (cd "$1" && build/hello)
  cmp "$1/hello.png" expected.png
}
builds found-c++ "" -DCMAKE_PREFIX_PATH="$prefix"
builds found-c "s/CXX/C/; s/hello.cpp/hello.c/" -DCMAKE_PREFIX_PATH="$prefix"
echo "A program builds with pkg-config."
read -r -a flags < <(PKG_CONFIG_PATH=$(dirname "$library")/pkgconfig pkg-config --cflags --libs isoglyph)
cc "$checkout/examples/hello.c" "${flags[@]}" -o hello
LD_LIBRARY_PATH=$(dirname "$library") ./hello
cmp hello.png expected.png
echo "A C program of the first release runs with this library, and a C++ one is stopped."
mkdir released
git -C "$checkout" archive 9bd44b5 include examples/hello.c examples/hello.cpp | tar -x -C released
# An empty library with the released names stands in for the one that the programs were linked with.
c++ -std=c++20 -Ireleased/include -c released/examples/hello.cpp -o released/hello.o
nm --undefined-only --format=just-symbols released/hello.o | grep '^_ZN8isoglyph' | sed 's/.*/void &(void) {}/' |
  cc -x c - -shared -Wl,-soname,libisoglyph.so.0 -o released/libisoglyph.so
c++ released/hello.o -Lreleased -lisoglyph -Wl,-rpath,"$(dirname "$library")" -o released/hello-c++
cc released/examples/hello.c -Ireleased/include "$library" -Wl,-rpath,"$(dirname "$library")" -o released/hello-c
rm hello.png && released/hello-c
cmp hello.png expected.png
if released/hello-c++ 2>released/said.txt; then false; fi
grep -q 'undefined symbol' released/said.txt
builds fetched "/^find_package/c include(FetchContent)\\
FetchContent_Declare(isoglyph GIT_REPOSITORY [[file://$checkout]] GIT_TAG $(git -C "$checkout" rev-parse HEAD))\\
FetchContent_MakeAvailable(isoglyph)"
echo "The package works."
