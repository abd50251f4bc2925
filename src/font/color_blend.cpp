// COLR's composite modes, which are those of the W3C's Compositing and Blending Level 1.

#include <algorithm>
#include <cmath>

#include "font/color_paint.hpp"

namespace isoglyph::colr {
namespace {

using Rgb = std::array<float, 3>;

/// How much of one side a Porter-Duff mode keeps, where the other side is clear and where it is
/// opaque.
struct Kept {
  std::uint8_t alone = 0;
  std::uint8_t covered = 0;

  [[nodiscard]] float at(float other_alpha) const {
    return (static_cast<float>(alone) * (1 - other_alpha)) +
           (static_cast<float>(covered) * other_alpha);
  }
};

Rgba porter_duff(CompositeMode mode, const Rgba& source, const Rgba& backdrop) {
  constexpr Kept kNone{0, 0};
  constexpr Kept kAll{1, 1};
  constexpr Kept kIn{0, 1};
  constexpr Kept kOut{1, 0};
  static constexpr std::array kOfSource{kNone, kAll,  kNone, kAll, kOut, kIn, kNone,
                                        kOut,  kNone, kIn,   kOut, kOut, kAll};
  static constexpr std::array kOfBackdrop{kNone, kNone, kAll, kOut, kAll, kNone, kIn,
                                          kNone, kOut,  kOut, kIn,  kOut, kAll};
  const float of_source = kOfSource[static_cast<std::size_t>(mode)].at(backdrop[3]);
  const float of_backdrop = kOfBackdrop[static_cast<std::size_t>(mode)].at(source[3]);
  Rgba result{};
  for (std::size_t c = 0; c < 4; ++c)
    result[c] = std::min((source[c] * of_source) + (backdrop[c] * of_backdrop), 1.0F);
  return result;
}

float hard_light(float top, float bottom) {
  return top <= 0.5F ? 2 * top * bottom : 1 - (2 * (1 - top) * (1 - bottom));
}

float soft_light(float top, float bottom) {
  if (top <= 0.5F) return bottom - ((1 - (2 * top)) * bottom * (1 - bottom));
  const float lifted =
      bottom <= 0.25F ? ((((16 * bottom) - 12) * bottom) + 4) * bottom : std::sqrt(bottom);
  return bottom + (((2 * top) - 1) * (lifted - bottom));
}

float dodge(float top, float bottom) {
  if (bottom <= 0) return 0;
  return bottom >= 1 - top ? 1 : bottom / (1 - top);
}

float blend_channel(CompositeMode mode, float top, float bottom) {
  switch (mode) {
    case CompositeMode::screen: return top + bottom - (top * bottom);
    case CompositeMode::overlay: return hard_light(bottom, top);  // NOLINT(*-call-argument)
    case CompositeMode::darken: return std::min(top, bottom);
    case CompositeMode::lighten: return std::max(top, bottom);
    case CompositeMode::color_dodge: return dodge(top, bottom);
    case CompositeMode::color_burn: return 1 - dodge(1 - top, 1 - bottom);
    case CompositeMode::hard_light: return hard_light(top, bottom);
    case CompositeMode::soft_light: return soft_light(top, bottom);
    case CompositeMode::difference: return std::abs(top - bottom);
    case CompositeMode::exclusion: return top + bottom - (2 * top * bottom);
    default: return top * bottom;
  }
}

float luminosity_of(const Rgb& color) {
  return (0.3F * color[0]) + (0.59F * color[1]) + (0.11F * color[2]);
}

float saturation_of(const Rgb& color) { return std::ranges::max(color) - std::ranges::min(color); }

/// The colour that has the hue of `hue`. It is made greyer if it would be out of range.
Rgb color_with(Rgb hue, float saturation, float luminosity) {
  const float own_luminosity = luminosity_of(hue);
  const float below = own_luminosity - std::ranges::min(hue);
  const float above = std::ranges::max(hue) - own_luminosity;
  constexpr float kGrey = 1e-6F;
  const float scale =
      below > kGrey && above > kGrey
          ? std::min({saturation / (below + above), luminosity / below, (1 - luminosity) / above})
          : 0;
  for (float& channel : hue) channel = luminosity + ((channel - own_luminosity) * scale);
  return hue;
}

Rgb blend_colors(CompositeMode mode, Rgb top, const Rgb& bottom) {
  if (mode < CompositeMode::hue) {
    for (std::size_t c = 0; c < 3; ++c) top[c] = blend_channel(mode, top[c], bottom[c]);
    return top;
  }
  const auto top_if = [&](CompositeMode one) -> const Rgb& {
    const bool takes_color = mode == CompositeMode::color && one != CompositeMode::luminosity;
    return mode == one || takes_color ? top : bottom;
  };
  return color_with(top_if(CompositeMode::hue), saturation_of(top_if(CompositeMode::saturation)),
                    luminosity_of(top_if(CompositeMode::luminosity)));
}

Rgb straight(const Rgba& color) {
  Rgb rgb{};
  for (std::size_t c = 0; c < 3; ++c) rgb[c] = std::clamp(color[c] / color[3], 0.0F, 1.0F);
  return rgb;
}

}  // namespace

Rgba composite(CompositeMode mode, const Rgba& source, const Rgba& backdrop) {
  if (mode <= CompositeMode::plus) return porter_duff(mode, source, backdrop);
  // Each side shows where it is alone, and the blend shows where both are.
  Rgba result = porter_duff(CompositeMode::exclusive_or, source, backdrop);
  const float both = source[3] * backdrop[3];
  if (both <= 0) return result;
  const Rgb blend = blend_colors(mode, straight(source), straight(backdrop));
  for (std::size_t c = 0; c < 3; ++c) result[c] += blend[c] * both;
  result[3] += both;
  return result;
}

}  // namespace isoglyph::colr
