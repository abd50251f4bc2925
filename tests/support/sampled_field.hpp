#pragma once

#include <functional>

#include "field/field.hpp"
#include "support/reference.hpp"

namespace isoglyph::test {

/// A shape's field in bytes, framed with room for its range.
struct SampledField {
  Shape shape;
  Projection projection;
  FieldOptions options;
  Image<std::uint8_t> image;

  /// What a shader gets at a point, in texels.
  [[nodiscard]] double at(Point<Texel> p) const;
  [[nodiscard]] double at(Point<Design> p) const { return at(to_texels(p, projection)); }
  [[nodiscard]] Reference reference() const { return {shape, projection}; }
  /// Visits a grid of `per_texel` squared points in each cell between texels.
  void for_each_point(int per_texel, const std::function<void(Point<Texel>)>& visit) const;
};

SampledField sample(Shape shape, double texels_per_unit, FieldOptions options,
                    Vec2 shift_texels = {});

inline FieldOptions with_range(double texels, FieldType type = FieldType::msdf) {
  return {.type = type, .range_texels = {-texels / 2, texels / 2}};
}

/// How far from the true edge the field puts any point on the wrong side.
double worst_fill_error(const SampledField& field, int per_texel = 4);

/// The largest difference from the mitred distance, between texels too, within the range.
double worst_level_error(const SampledField& field, int per_texel = 4);

/// Runs `test` once with each instruction set that the program has and this machine can run.
void for_each_vector_target(const std::function<void()>& test);

}  // namespace isoglyph::test
