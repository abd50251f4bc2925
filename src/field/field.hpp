#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "field/edges.hpp"
#include "geometry/flatten.hpp"
#include "image/image.hpp"
#include "isoglyph/field_type.hpp"

namespace isoglyph {

inline constexpr std::array<std::string_view, 6> kFieldTypeNames = {
    "hardmask", "softmask", "sdf", "psdf", "msdf", "mtsdf"};

constexpr std::string_view name_of(FieldType type) {
  return kFieldTypeNames[static_cast<std::size_t>(type)];
}
constexpr bool is_mask(FieldType type) { return type <= FieldType::softmask; }
constexpr bool is_mitered(FieldType type) { return type >= FieldType::psdf; }
constexpr int channel_count(FieldType type) {
  if (type == FieldType::mtsdf) return 4;
  return type == FieldType::msdf ? 3 : 1;
}

/// The distances, positive inside, that are stored as 0 and as 1.
struct Range {
  double outer = -1;
  double inner = 1;

  [[nodiscard]] constexpr double width() const { return inner - outer; }
  [[nodiscard]] constexpr double middle() const { return (inner + outer) / 2; }
  [[nodiscard]] constexpr Range scaled(double factor) const {
    return {outer * factor, inner * factor};
  }
  [[nodiscard]] constexpr Range divided(double divisor) const {
    return {outer / divisor, inner / divisor};
  }
};

inline constexpr Range kMaskRangeTexels{-0.5, 0.5};

/// A field takes up to 24 bytes a texel while it is made, and 32 while it is fitted.
inline constexpr int kMaxFieldSide = 8192;

struct FieldOptions {
  FieldType type = FieldType::msdf;
  Range range_texels{};  ///< Masks have their own.
  /// A junction is a corner if its angle is narrower than this.
  double corner_angle_radians = 3;
  /// A mitred outline of width w reaches at most `miter_limit` w + 1 texels from the shape.
  double miter_limit = 2;
  /// In bytes, `generate_field` also searches for better values where a stroke or a gap would be
  /// lost between two texels.
  bool correct_errors = true;
  /// The spacing of the samples: below 1 on an axis that is stretched.
  Vec2 pitch_texels{1, 1};
  /// One for each verb of the shape's outlines, in place of the generator's own choice.
  std::span<const EdgeColor> edge_colors;
  double flatness_texels = kFlatnessTexels;
  bool fits_edge = false;  ///< See fitting.hpp. It applies only to bytes, and not to masks.
};

/// Working memory. Keep one for each thread, to spare an allocation for each glyph.
struct FieldScratch {
  std::vector<float> floats;
  std::vector<std::int32_t> integers;
  Edges edges;
};

/// What was noticed about a shape while its field was made.
struct FieldReport {
  /// Twice the area over the perimeter. 0 for an empty shape.
  double mean_stroke_texels = 0;
};

/// Fills `out`, whose first row is the bottom one. Bytes are clamped to the range; floats are not.
/// Overlaps and windings do not matter: only the region that the shape fills does.
FieldReport generate_field(const Shape& shape, const Projection& projection,
                           const FieldOptions& options, ImageView<std::uint8_t> out,
                           FieldScratch& scratch);
FieldReport generate_field(const Shape& shape, const Projection& projection,
                           const FieldOptions& options, ImageView<float> out,
                           FieldScratch& scratch);
/// For bytes, with `fits_edge` off. A program that calls only this does not link the fitter.
void generate_unfitted_field(const Shape& shape, const Projection& projection,
                             const FieldOptions& options, ImageView<std::uint8_t> out,
                             FieldScratch& scratch);

/// The name of the instruction set that the kernels run on, such as "AVX2".
std::string_view vector_target_name();

}  // namespace isoglyph
