#pragma once

#include <optional>

#include "field/field.hpp"
#include "isoglyph/label.hpp"

namespace isoglyph {

struct LabelFieldOptions {
  double scale = 1;                    ///< Texels to a pixel of the label.
  std::optional<double> range_texels;  ///< By default 4, or more if the style needs more.
  bool fits_edge = false;
};

/// A whole label as one MTSDF.
struct LabelField {
  Image<std::uint8_t> image;
  double range_texels = 0;
  double texels_per_em = 0;
  Bounds<Design> bounds;  ///< What the image covers: in the label's pixels, but with y up.
  FieldReport report;
};

LabelField bake_label(const Label& label, const LabelFieldOptions& options, const Host& host,
                      const OnWarning& on_warning);

}  // namespace isoglyph
