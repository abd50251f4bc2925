// Bakes an atlas, and saves the same two files as this command:
//   isoglyph atlas -type mtsdf -size 48 -pxrange 4 -imageout atlas.png -json atlas.json

#include <fstream>
#include <iostream>

#include <isoglyph/isoglyph.hpp>

int main() {
  const isoglyph::BakedAtlas atlas = isoglyph::bake_atlas(
      {.fonts = {{"sans-serif"}}, .type = isoglyph::FieldType::mtsdf, .size = 48, .range = 4});
  for (const auto& diagnostic : atlas.diagnostics) std::cerr << diagnostic.message << '\n';

  const std::vector<std::uint8_t> png = isoglyph::page_to_png(atlas, 0);
  std::ofstream("atlas.png", std::ios::binary) << std::string(png.begin(), png.end());
  std::ofstream("atlas.json", std::ios::binary) << atlas.json;
}
