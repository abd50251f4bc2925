#include "label/label_field.hpp"

#include <algorithm>

#include "atlas/single_field.hpp"
#include "label/label_geometry.hpp"
#include "style/field_plan.hpp"
#include "style/limits.hpp"

namespace isoglyph {

LabelField bake_label(const Label& label, const LabelFieldOptions& options, const Host& host,
                      const OnWarning& on_warning) {
  constexpr double kLeastRangeTexels = 4;
  check_label(label);
  GeometryBuilder geometry_builder(on_warning, host);
  LabelGeometry set = geometry_builder.build(label);
  Shape shape;
  const std::vector<Shape> outlines = geometry_builder.outlines(set, label);
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    const Part::Kind kind = geometry_builder.parts_of(set, label).list[i].kind;
    if (kind != Part::Kind::highlight)
      std::ranges::copy(transformed(outlines[i], kFlipY), std::back_inserter(shape));
    if (kind == Part::Kind::picture)
      geometry_builder.fonts().warn(
          "a field holds no colours, so each emoji or image is baked as its silhouette");
  }
  if (!tight_bounds(shape).has_area())
    fail("{} has no ink, so there is nothing to bake", name_of(label));

  const double scale = options.scale;
  const double size = label.style.size * scale;
  const double range = options.range_texels.value_or(
      std::max(atlas_needs(label.style, size).range_texels, kLeastRangeTexels));
  const FieldOptions field{.type = FieldType::mtsdf,
                           .range_texels = {-range / 2, range / 2},
                           .fits_edge = options.fits_edge};
  const auto [across, up] = box_for_one_field(shape, field, scale);
  LabelField baked{{across.texels, up.texels, 4},
                   range,
                   size,
                   {across.start / scale, up.start / scale, (across.start + across.texels) / scale,
                    (up.start + up.texels) / scale}};
  FieldScratch scratch;
  baked.report = generate_field(shape, {scale, {-across.start, -up.start}}, field,
                                baked.image.view(), scratch);
  return baked;
}

}  // namespace isoglyph
