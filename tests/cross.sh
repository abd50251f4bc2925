#!/usr/bin/env bash
# Builds the engine for each system from its dependencies' sources, runs the engine's tests there, and
# compares that system's layouts, fields and pictures with those of the Linux build.
#   tests/cross.sh [engine | windows | arm64 | wasm]...
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
checkout=$PWD
(($# > 0)) || set -- engine windows arm64 wasm

declare -A titles=([engine]="Linux, the engine alone" [windows]="Windows (MinGW, under Wine)"
  [arm64]="ARM64 (NEON, under QEMU)" [wasm]="WebAssembly (SIMD, under Node.js)")
declare -A runners=([engine]=env [windows]=wine [arm64]="qemu-aarch64 -L /usr/aarch64-linux-gnu" [wasm]=node)
declare -A suffixes=([engine]="" [windows]=.exe [arm64]="" [wasm]=.js)
for system in "$@"; do
  [[ -v titles[$system] ]] || { echo "The systems are ${!titles[*]}; not $system." >&2 && exit 1; }
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "$0: line $LINENO failed" >&2' ERR
ISOGLYPH_SOURCES=$(scripts/get-sources)
export ISOGLYPH_SOURCES LC_ALL=C.UTF-8 WINEDEBUG=-all WINEPREFIX=$checkout/build/wine

font() { find /usr/share/fonts -name "$1" -print -quit; }
fonts=("$(font Roboto-Regular.ttf)" "$(font EBGaramond12-Regular.otf)" "$(font Inter-roman.var.ttf)?wght=640"
  "$(font DejaVuSans.ttf)" "$(font NotoSansArabic-Regular.ttf)" "$(font NotoSansDevanagari-Regular.ttf)"
  "$(font NotoSansCJK-Regular.ttc)")

echo "== Linux: the results to agree with"
cmake --preset test --log-level WARNING >/dev/null
cmake --build --preset test --target agreement isoglyph
expected=build/agreement
rm -rf "$expected" && mkdir "$expected"
build/tests/engine/agreement write "$expected" "${fonts[@]}"

# Fails unless two pictures are alike, to within a few levels.
same_picture() { (($(compare -metric AE -fuzz 2% "$1" "$2" null: 2>&1) == 0)); }

check_engine() {
  echo "The engine calls no function that does I/O or starts a thread."
  local calls='f?open(at)?(64)?|f?stat(at)?(64)?|opendir|getenv|dlopen|pthread_create|mmap(64)?'
  calls+='|std::thread::.*|std::basic_(filebuf|.?fstream).*|std::filesystem::(status|canonical|absolute|current_path)\(.*'
  find build/engine/src/CMakeFiles/isoglyph_{core,font,text,bake,draw,formats,place,gl,host,api}.dir -name '*.o' \
    -exec nm --undefined-only --demangle {} + >"$work/calls.txt"
  grep -q ' U hb_shape$' "$work/calls.txt"
  if grep -E " U ($calls)$" "$work/calls.txt"; then false; fi

  cmake --install build/engine --prefix "$work/prefix" >/dev/null
  mkdir "$work/game"
  sed -n '/^cmake_minimum_required/,/^target_link_libraries/p' docs/installing.md >"$work/game/CMakeLists.txt"
  cp examples/from_memory.cpp "$work/game/hello.cpp"
  cmake -G Ninja -S "$work/game" -B "$work/game/build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
  cmake --build "$work/game/build" >/dev/null
  local game=$work/game/build/hello
  if nm --undefined-only --demangle "$game" | grep -E " U ($calls)(@.*)?$"; then false; fi
  strip "$game"
  "$game" <"${fonts[0]}" >"$work/game.png"
  build/isoglyph render --text Lisboa --style sticker --size 96 --font "${fonts[0]}" -o "$work/linux.png"
  same_picture "$work/game.png" "$work/linux.png"
  echo "A program that draws from a font in memory has $(stat -c %s "$game") bytes, and links only the runtimes."
  (($(stat -c %s "$game") < 2500000))
  if readelf --dynamic "$game" | grep NEEDED | grep -vE '\[(libc|libm|libstdc\+\+|libgcc_s|ld-linux.*)\.so'; then false; fi
}

check_windows() {
  cpack --config build/windows/CPackConfig.cmake -B build/windows >/dev/null
  unzip -q build/windows/isoglyph-*.zip -d "$work/zip"
  local bin=("$work"/zip/*/bin)
  echo "$(echo build/windows/isoglyph-*.zip) needs only Windows' own DLLs."
  if x86_64-w64-mingw32-objdump -p "${bin[0]}"/isoglyph.{exe,dll} | grep 'DLL Name' |
    grep -viE '(kernel32|msvcrt|shell32|advapi32|user32)\.dll'; then false; fi

  echo "The program and the DLL take names that are not ASCII."
  cp build/windows/tests/engine/dll_test.exe "${bin[0]}"
  local folder="шрифты 東"
  (
    cd "${bin[0]}"
    mkdir "$folder"
    cp "${fonts[0]}" "$folder/Łódź.ttf"
    convert -size 60x40 gradient:tan-white "$folder/χάρτης.jpg"
    echo '{"width": 300, "height": 90, "background": "χάρτης.jpg", "labels": [{"text": "Łódź", "style": "sticker",
      "font": "Łódź.ttf", "size": 60, "position": [20, 70]}]}' >"$folder/scène.json"
    "$checkout/build/isoglyph" render "$folder/scène.json" -o linux.png
    wine isoglyph.exe render "$folder/scène.json" -o "$folder/από exe.png"
    same_picture linux.png "$folder/από exe.png"
    wine dll_test.exe
    same_picture linux.png "$folder/από DLL.png"

    echo "The program bakes what the Linux one does, and replaces its earlier files."
    "$checkout/build/isoglyph" atlas -font "$folder/Łódź.ttf" -chars '"Łódź"' -size 48 -json linux.json >/dev/null
    for size in 20 48; do
      wine isoglyph.exe atlas -font "$folder/Łódź.ttf" -chars '"Łódź"' -size $size -json "$folder/á.json" -imageout "$folder/á.png" >/dev/null
    done
    cmp linux.json "$folder/á.json"
    wine isoglyph.exe atlas -font "$folder/Łódź.ttf" -chars '"Łódź"' -size 48 -json /dev/stdout | cmp - linux.json

    echo "It finds installed fonts, by name and as fallbacks."
    cp "$(font Lato-Regular.ttf)" "$(font Lato-Bold.ttf)" "${fonts[4]}" "$WINEPREFIX/drive_c/windows/Fonts"
    wine isoglyph.exe layout --font Lato:bold "aم" | grep -F '"fonts":["Lato Bold","Noto Sans Arabic Regular"]' >/dev/null
    wine isoglyph.exe render --text Lisboa -o default.png
  )
}

for system in "$@"; do
  echo "== ${titles[$system]}"
  cmake --preset "$system" -DISOGLYPH_ENGINE_TESTS=ON --log-level WARNING --no-warn-unused-cli >/dev/null
  cmake --build "build/$system"
  read -r -a runner <<<"${runners[$system]}"
  "${runner[@]}" "build/$system/tests/engine/engine_tests${suffixes[$system]}" --gtest_brief=1
  "${runner[@]}" "build/$system/tests/engine/agreement${suffixes[$system]}" check "$expected" "${fonts[@]}"
  case $system in
    engine) check_engine ;;
    windows) check_windows ;;
  esac
done
echo "Passed: $*"
