#include "atlas/preview.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "field/decode.hpp"

namespace isoglyph {
namespace {

constexpr int kWidthPixels = 1200;
constexpr int kMarginPixels = 24;
constexpr std::array<double, 7> kSampleSizes = {12, 16, 24, 36, 64, 112, 220};
constexpr std::u32string_view kSample =
    U"Wavy Type & Quick zebras jog: fox, 0123456789 @ #1 {sphinx}?";
constexpr std::size_t kOtherGlyphs = 100;
constexpr double kTallestLineEms = 3;

/// Places in the font's list: the sample sentence if the atlas can spell it, then a spread of the
/// rest.
std::vector<std::size_t> choose_text(const AtlasFont& font) {
  std::vector<std::size_t> text;
  for (const char32_t character : kSample) {
    const auto glyph = std::ranges::find(
        font.glyphs, character, [](const AtlasGlyph& g) { return g.character.code_point; });
    if (glyph != font.glyphs.end())
      text.push_back(static_cast<std::size_t>(glyph - font.glyphs.begin()));
  }
  if (text.size() < kSample.size() * 3 / 4) text.clear();
  const std::size_t step = (font.glyphs.size() / kOtherGlyphs) + 1;
  for (std::size_t i = 0; i < font.glyphs.size(); i += step) text.push_back(i);
  return text;
}

struct Line {
  const AtlasFont* font = nullptr;
  double pixels_per_em = 0;
  std::vector<std::pair<const AtlasGlyph*, double>> glyphs;  ///< With the pen's x in pixels.
  double above = 0;                                          ///< Pixels from the baseline.
  double below = 0;
};

Line set_line(const AtlasFont& font, std::span<const std::size_t> text, double pixels_per_em) {
  const double pixels_per_unit = pixels_per_em * font.ems_per_unit();
  Line line{&font, pixels_per_em, {}};
  double x = kMarginPixels;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const AtlasGlyph& glyph = font.glyphs[text[i]];
    if (i > 0 && font.kerning) x += font.kerning->between(text[i - 1], text[i]) * pixels_per_unit;
    const double advance = glyph.advance * pixels_per_unit;
    if (i > 0 && x + advance > kWidthPixels - kMarginPixels) break;
    if (!glyph.box.empty()) {
      line.glyphs.emplace_back(&glyph, x);
      const double limit = kTallestLineEms * pixels_per_em;
      line.above = std::clamp(glyph.bounds.top * pixels_per_unit, line.above, limit);
      line.below = std::clamp(-glyph.bounds.bottom * pixels_per_unit, line.below, limit);
    }
    x += advance;
  }
  line.above = std::ceil(line.above + (kMarginPixels / 2.0));
  line.below = std::ceil(line.below);
  return line;
}

/// Adds the glyph's coverage to `ink`. `pen` is in pixels, y up.
template <class T>
void draw_glyph(const Atlas& atlas, const AtlasGlyph& glyph, ImageView<const T> page, Vec2 pen,
                double pixels_per_em, ImageView<std::uint8_t> ink) {
  const Bounds<Em> quad = plane_bounds(atlas, glyph);
  const Bounds<Texel> source = atlas_bounds(atlas, glyph);
  const Vec2 corner = pen + (Vec2{quad.left, quad.bottom} * pixels_per_em);
  const double pixels_per_texel = pixels_per_em / atlas.texels_per_em;
  // The ramp is one pixel wide, or less where that would run past the range and show the quad.
  const double ramp_per_texel =
      std::max(pixels_per_texel, 0.5 / std::max(std::abs(atlas.range_texels.outer), 1e-3));
  const auto first = [](double edge, int limit) {
    return static_cast<int>(std::clamp(std::ceil(edge - 0.5), 0.0, static_cast<double>(limit)));
  };
  const int right = first(corner.x + (quad.width() * pixels_per_em), ink.width);
  const int top = first(corner.y + (quad.height() * pixels_per_em), ink.height);
  for (int y = first(corner.y, ink.height); y < top; ++y) {
    for (int x = first(corner.x, ink.width); x < right; ++x) {
      const Point<Texel> at = Point<Texel>{source.left, source.bottom} +
                              ((Vec2{x + 0.5, y + 0.5} - corner) * (1 / pixels_per_texel));
      const double distance = distance_at(page, atlas.range_texels, at);
      const double coverage = std::clamp((distance * ramp_per_texel) + 0.5, 0.0, 1.0);
      std::uint8_t& level = *ink.pixel(x, y);
      level = static_cast<std::uint8_t>(std::min(level + std::lround(coverage * 255), 255L));
    }
  }
}

}  // namespace

template <class T>
Image<std::uint8_t> draw_preview(const Atlas& atlas, std::span<const Image<T>> pages) {
  std::vector<Line> lines;
  double height = 1.5 * kMarginPixels;
  for (const AtlasFont& font : atlas.fonts) {
    const std::vector<std::size_t> text = choose_text(font);
    for (const double size : kSampleSizes) {
      lines.push_back(set_line(font, text, size));
      height += lines.back().above + lines.back().below;
    }
  }

  Image<std::uint8_t> image(kWidthPixels, static_cast<int>(height), 1);
  const ImageView<std::uint8_t> ink = image.view();
  double y = height - (kMarginPixels / 2.0);
  for (const Line& line : lines) {
    y -= line.above;
    for (const auto& [glyph, x] : line.glyphs) {
      draw_glyph(atlas, *glyph, pages[static_cast<std::size_t>(glyph->placement.page)].view(),
                 {x, y}, line.pixels_per_em, ink);
    }
    y -= line.below;
  }
  for (int row = 0; row < ink.height; ++row) {
    for (std::uint8_t& level : ink.row(row)) level = static_cast<std::uint8_t>(255 - level);
  }
  return image;
}

template Image<std::uint8_t> draw_preview(const Atlas&, std::span<const Image<std::uint8_t>>);
template Image<std::uint8_t> draw_preview(const Atlas&, std::span<const Image<float>>);

}  // namespace isoglyph
