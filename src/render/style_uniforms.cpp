#include "render/style_uniforms.hpp"

#include <algorithm>
#include <cmath>

#include "label/frame.hpp"
#include "style/contrast.hpp"

namespace isoglyph {
namespace {

using namespace core;

constexpr double kTiny = 1e-6;
constexpr double kNoisePeriod = 1021;

void add_stop(std::vector<Cell>& cells, double at, const Color& color) {
  cells.push_back(premultiplied(color));
  cells.push_back(to_cell(at, 0, 0, 0));
}

/// Adds the fill's stops. Returns whether it is opaque.
bool write_fill(const UniformInputs& inputs, std::vector<Cell>& cells) {
  const Style::Fill& fill = inputs.style->fill;
  cells[kFillColor] = {0, 0, 0, 1};
  if (!fill.texture.empty()) {
    const auto [x, y, width, height] = inputs.texture;
    cells[kTexture] = to_cell(x + 1, y + 1, width - 2, height - 2);
    cells[kPaintShape] = to_cell((height - 2) / (fill.texture_size * (width - 2)),
                                 1 / fill.texture_size, 0, kTexturePaint);
    return false;
  }
  if (!fill.gradient.empty()) {
    cells[kPaintShape] = plane_cell(inputs.gradient_plane, kGradientPaint);
    for (const Style::Stop& stop : fill.gradient) add_stop(cells, stop.at, stop.color);
    return is_opaque(fill.gradient);
  }
  if (!fill.by_edge.empty()) {
    cells[kPaintShape] = to_cell(0, 0, 0, kEdgePaint);
    add_stop(cells, fill.by_edge.back().at - 360, fill.by_edge.back().color);
    for (const Style::Stop& stop : fill.by_edge) add_stop(cells, stop.at, stop.color);
    add_stop(cells, fill.by_edge.front().at + 360, fill.by_edge.front().color);
    return is_opaque(fill.by_edge);
  }
  cells[kFillColor] = premultiplied(fill.color);
  return fill.color.alpha == 1;
}

/// Outlines, then the fill's stops, then the ramp's. Returns whether the letters are opaque.
bool write_lists(const UniformInputs& inputs, std::vector<Cell>& cells) {
  const Style& style = *inputs.style;
  bool opaque = style.opacity == 1 && !inputs.is_faded;
  double width = 0;
  for (const Style::Outline& outline : style.outlines) {
    cells.push_back(premultiplied(outline.color));
    cells.push_back(to_cell(width += outline.width, outline.join == Style::Join::miter, 0, 0));
    opaque = opaque && outline.color.alpha == 1;
  }
  const std::size_t fill_start = cells.size();
  opaque = write_fill(inputs, cells) && opaque;
  const std::size_t ramp_start = cells.size();
  for (const Style::Stop& stop : style.ramp) add_stop(cells, stop.at, stop.color);
  if (!style.ramp.empty()) add_stop(cells, style.ramp.back().at, {});
  cells[kCounts] = to_cell(style.outlines.size(), (ramp_start - fill_start) / 2,
                           (cells.size() - ramp_start) / 2, kFieldCells.at(inputs.shadow_level));
  return opaque;
}

void write_shapes(const UniformInputs& inputs, std::vector<Cell>& cells) {
  const Style& s = *inputs.style;
  const FieldPlan& plan = inputs.plan;
  for (std::size_t level = 0; level < kFieldCells.size(); ++level) {
    const Range range = plan.ranges_em.at(level);
    const double inner_end = plan.ranges_em.at(level == 0 ? 0 : level - 1).outer;
    cells[static_cast<std::size_t>(kFieldCells.at(level))] =
        to_cell(range.width(), range.outer + s.thickness,
                level == 0 ? s.antialias : inner_end + s.thickness,
                level == 0 ? 2 * plan.margin_em : (FieldPlan::kOwnShare * inner_end) + s.thickness);
  }
  cells[kWidths] = to_cell(s.halo.width, s.halo.softness, std::max(s.glow.width, kTiny), s.opacity);
  if (has_halo(s)) {
    cells[kHaloColor] = premultiplied(
        {s.halo.color.red, s.halo.color.green, s.halo.color.blue, strength_of(s.halo)});
  }
  if (has_glow(s)) cells[kGlowColor] = premultiplied(s.glow.color);
  cells[kShadowColor] = premultiplied(s.shadow.color);
  const bool is_pointed = s.shadow.softness == 0 &&
                          (s.outlines.empty() || s.outlines.back().join == Style::Join::miter);
  cells[kShadowShape] = to_cell(total_outline_width(s), s.shadow.softness, is_pointed, 1 / s.gamma);
  // A width of 0 would be divided by.
  cells[kNoiseShape] = to_cell(s.noise.amount * 0.99, s.noise.thickness, 1 / s.noise.size,
                               noise_phase(s.noise, inputs.time_seconds));
  const Vec2 light = heading(s.bevel.angle);
  cells[kLight] = to_cell(light.x, light.y, std::max(s.bevel.width, kTiny),
                          s.bevel.width > 0 ? s.bevel.strength : 0);
  cells[kTapShape] = to_cell(plan.slope_step_em, inputs.parts_abut, s.small_text, 0);
}

/// The luminances that are dark and light enough beside every colour of the letters.
std::pair<double, double> contrast_limits(const UniformInputs& inputs, double ratio) {
  const Style::Fill& fill = inputs.style->fill;
  double darkest = 1;
  double lightest = 0;
  const auto include = [&](const Color& color) {
    darkest = std::min(darkest, luminance_of(color));
    lightest = std::max(lightest, luminance_of(color));
  };
  const std::vector<Style::Stop>& stops = fill.gradient.empty() ? fill.by_edge : fill.gradient;
  if (stops.empty() || !fill.texture.empty()) include(fill.color);
  for (const Style::Stop& stop : stops) include(stop.color);
  for (const Label::Span& span : inputs.spans) {
    if (span.fill) include(*span.fill);
  }
  return {((darkest + kFlare) / ratio) - kFlare, ((lightest + kFlare) * ratio) - kFlare};
}

/// Returns the features that it takes.
int write_map_halo(const UniformInputs& inputs, std::vector<Cell>& cells) {
  using enum Style::Halo::Mode;
  static_assert(static_cast<int>(lighten) == kLightenMode &&
                static_cast<int>(knockout) == kKnockoutMode);
  const Style& s = *inputs.style;
  const Style::Halo& halo = s.halo;
  cells[kMapHaloColor] = premultiplied({halo.color.red, halo.color.green, halo.color.blue, 1});
  cells[kMapHaloShape] =
      to_cell(static_cast<int>(halo.mode), strength_of(halo) * s.opacity, halo.blur * s.size, 0);
  if (halo.mode == blur) return kBlur;
  if (halo.mode == knockout) return kKnockout;
  if (halo.mode != contrast) return halo.auto_color ? kAutoColor : 0;

  const auto [dark, light] = contrast_limits(inputs, halo.ratio);
  // It aims a little past the ratio, so that rounding to bytes does not fall short of it.
  const auto [darker, lighter] = contrast_limits(inputs, halo.ratio * 1.01);
  cells[kContrastShape] = to_cell(dark, light, darker, lighter);
  const double level = (1 + kFlare) / (light + kFlare) >= (dark + kFlare) / kFlare ? 1 : 0;
  if (halo.auto_color) cells[kMapHaloColor] = to_cell(level, level, level, 1);
  return kContrast;
}

}  // namespace

float noise_phase(const Style::Noise& noise, double time_seconds) {
  const double phase = time_seconds * noise.speed;
  return static_cast<float>(phase - (kNoisePeriod * std::floor(phase / kNoisePeriod)));
}

Cell plane_cell(const Affine& plane, double last) {
  return to_cell(plane.x_axis.x, plane.y_axis.x, plane.offset.x, last);
}

Cell premultiplied(const Color& color) {
  return to_cell(color.red * color.alpha, color.green * color.alpha, color.blue * color.alpha,
                 color.alpha);
}

PassFeatures write_style_uniforms(const UniformInputs& inputs, std::vector<Cell>& cells) {
  const Style& s = *inputs.style;
  cells.assign(kLists, {});
  write_shapes(inputs, cells);
  const bool opaque = write_lists(inputs, cells);

  const auto when = [](bool condition, int feature) { return condition ? feature : 0; };
  const int noise = when(s.noise.amount > 0 || s.noise.thickness > 0, kNoise);
  PassFeatures features;
  features.letters = noise | when(!s.outlines.empty(), kOutlines) | when(!s.ramp.empty(), kRamp) |
                     when(cells[kPaintShape][3] != 0, kPaint) | when(cells[kLight][3] > 0, kBevel) |
                     when(s.gamma != 1, kGamma) | when(inputs.has_tints, kTints) |
                     when(inputs.parts_abut || s.small_text || reads_slopes(s), kTaps);
  if (has_map_halo(s))
    features.map_halo = kEffectsPass | kMapHaloPass | noise | write_map_halo(inputs, cells);
  if ((features.map_halo & kContrast) != 0) {
    const auto [red, green, blue, alpha] = cells[kMapHaloColor];
    const double most = luminance_of({red, green, blue, alpha});
    features.misses_contrast =
        most > cells[kContrastShape][0] + kTiny && most < cells[kContrastShape][1] - kTiny;
  }
  const int effects =
      when(has_halo(s), kHalo) | when(has_glow(s), kGlow) | when(has_shadow(s), kShadow);
  if (effects == 0) return features;
  // Opaque letters hide what is under them, but for a halo whose edge shares their own edge's
  // pixel.
  const bool is_sliver =
      has_halo(s) &&
      std::abs(s.halo.width - total_outline_width(s)) * inputs.pixels_per_em < s.antialias;
  features.effects = kEffectsPass | effects | noise |
                     when(!opaque || is_sliver, kCutOut | (features.letters & ~kBevel));
  return features;
}

}  // namespace isoglyph
