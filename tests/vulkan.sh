#!/usr/bin/env bash
# Runs the Vulkan example on lavapipe, under the validation layers, and holds its pixels to the CPU's.
# It runs each of a batch's shaders twice: as SPIR-V, and as HLSL that glslang has compiled.
#   tests/vulkan.sh BUILD_FOLDER
set -euo pipefail
build=$1
work=$(mktemp -d)
cd "$work"
trap 'rm -r "$work"' EXIT
trap 'echo "$0: line $LINENO failed" >&2' ERR
VK_ICD_FILENAMES=$(find /usr/share/vulkan/icd.d -name 'lvp_icd*.json' | head -n 1)
export VK_ICD_FILENAMES VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
[[ -f /usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json ]]

mkdir from-hlsl
for file in "$build"/batch-shaders/hlsl/*.hlsl; do
  name=$(basename "$file" .hlsl)
  # Only the place of the uniforms differs between Direct3D and the example.
  sed 's/^cbuffer /[[vk::push_constant]] cbuffer /' "$file" >"$name"
  glslangValidator --quiet -D -V -e main "$name" -o "from-hlsl/$name.spv"
done

convert -size 420x260 gradient:orange-teal -swirl 200 ground.png
# STYLE TEXT LABELS [painter]
draws() {
  local labels=()
  for ((i = 1; i <= $3; ++i)); do
    labels+=("{\"text\": \"$2\", \"style\": $1, \"font\": \"DejaVu Sans\", \"size\": 40, \"position\": [20.3, $((70 * i))]}")
  done
  (IFS=, && echo "{\"background\": \"ground.png\", \"labels\": [${labels[*]}]}") >scene.json
  for shaders in "$build/batch-shaders/spirv" from-hlsl; do
    "$build/examples/vulkan" "$shaders" scene.json vulkan.png cpu.png "${@:4}" >log.txt 2>&1
    if grep -vE '^(shader [0-9]+|device llvmpipe.*|WARNING: lavapipe is not a conformant.*)$' log.txt; then false; fi
    grep ^shader log.txt >>used.txt
    inked=$(compare -metric AE -fuzz 5% cpu.png ground.png null: 2>&1 || true)
    wrong=$(compare -metric AE -fuzz 1.6% vulkan.png cpu.png null: 2>&1 || true)
    echo "$1 with $shaders: $wrong of $inked pixels differ by over 4 levels"
    ((inked > 1000 && 1000 * wrong <= inked))
  done
}

draws '{"halo": {"width": 0.08}}' Colonia 2
draws '"outline"' Colonia 2
draws '{"halo": {"width": 0.08}, "opacity": 0.7}' Colonia 2 painter
draws '"shadow"' 'Hi عربي' 2
draws '"shadow"' Colonia 2 painter
draws '{"halo": {"mode": "darken", "width": 0.3}}' Colonia 3
draws '"gold"' 'Gold عربي' 3 painter
[[ -z ${PICTURES:-} ]] || cp vulkan.png "$PICTURES/vulkan.png"
(($(sort -u used.txt | wc -l) == $(find from-hlsl -name '*.frag.spv' | wc -l)))
