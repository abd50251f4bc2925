#include "support/atlas_fixture.hpp"

#include <fmt/format.h>

#include "field/decode.hpp"
#include "support/reference.hpp"

namespace isoglyph::test {

using nlohmann::json;

std::string AtlasCommand::atlas(const char* font, const std::string& flags) {
  return fmt::format("atlas -font {} {}", font_path(font), flags);
}

json AtlasCommand::layout(const char* font, const std::string& flags) {
  run(atlas(font, flags + " -json a.json"));
  return json::parse(read("a.json"));
}

double AtlasCommand::worst_fill_error(const char* font_name) {
  const json file = json::parse(read("a.json"));
  std::vector<Image<std::uint8_t>> pages;
  for (const json& name : file["atlas"].value("pages", json{"a.png"})) {
    pages.push_back(read_png(name));
  }
  const double size = file["atlas"]["size"];
  const double width = file["atlas"].value("distanceRange", 1.0);
  const double middle = file["atlas"].value("distanceRangeMiddle", 0.0);
  const Range range{middle - (width / 2), middle + (width / 2)};
  const Font font = open_font(font_name);
  double worst = 0;
  for (const json& glyph : file["glyphs"]) {
    const ImageView<const std::uint8_t> image = pages.at(glyph.value("page", 0U)).view();
    const json& box = glyph["atlasBounds"];
    const Point<Texel> corner{box["left"], box["bottom"]};
    const Vec2 plane{glyph["planeBounds"]["left"], glyph["planeBounds"]["bottom"]};
    const Reference truth({outline_of(font, glyph["unicode"].get<std::uint32_t>())},
                          {size / font.metrics().units_per_em, corner - (plane * size)});
    const Vec2 extent = Point<Texel>{box["right"], box["top"]} - corner;
    for (int y = 0; y < extent.y * 3; ++y) {
      for (int x = 0; x < extent.x * 3; ++x) {
        const Point<Texel> p = corner + Vec2{x / 3.0, y / 3.0};
        const bool drawn = distance_at(image, range, p) > 0;
        if (drawn != truth.inside(p)) worst = std::max(worst, std::abs(truth.distance(p)));
      }
    }
  }
  return worst;
}

}  // namespace isoglyph::test
