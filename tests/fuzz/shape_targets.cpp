// Shapes, from their text or their points to a field.

#include "fuzz/harness.hpp"
#include "fuzz/targets.hpp"
#include "shape/description.hpp"
#include "shape/framing.hpp"
#include "shape/svg.hpp"

namespace isoglyph::test {
namespace {

void make_field(const Shape& shape, const Projection& projection, FieldOptions options) {
  Image<float> field(21, 19, channel_count(options.type));
  FieldScratch scratch;
  generate_field(shape, projection, options, field.view(), scratch);
  for (int y = 0; y < field.view().height; ++y)
    require(std::ranges::all_of(field.view().row(y), [](float v) { return std::isfinite(v); }),
            "a texel is not finite");
  Image<std::uint8_t> bytes(21, 19, channel_count(options.type));
  options.fits_edge = true;
  generate_field(shape, projection, options, bytes.view(), scratch);
}

void make_field(const Drawing& drawing) {
  const Frame frame = frame_shape(drawing.bounds, {.width = 21, .height = 19, .automatic = true});
  make_field(drawing.shape, frame.projection(),
             {.type = FieldType::mtsdf, .edge_colors = drawing.edge_colors});
}

}  // namespace

void try_description(const std::string& input) {
  const Drawing drawing = parse_description(to_source_text("shape", input));
  make_field(drawing);
  parse_description({"again", to_description(drawing)});
}

void try_svg(const std::string& input) { make_field(parse_svg(to_source_text("svg", input))); }

/// Points lie on a coarse grid, or very near it, so that edges often touch, overlap and double
/// back.
void try_outline(const std::string& input) {
  std::size_t next = 0;
  const auto byte = [&] {
    return next < input.size() ? static_cast<unsigned char>(input[next++]) : 0U;
  };
  const auto coordinate = [&] {
    const unsigned bits = byte();
    return (bits % 32) - 4.0 +
           std::array{0.0, 0.5, 0.0, 0.5, 1e-9, -1e-5, 1.0 / 3, 300.0}.at(bits / 32);
  };
  const auto point = [&] { return Point<Design>{coordinate(), coordinate()}; };
  const FieldOptions options{.type = static_cast<FieldType>(byte() % 6),
                             .range_texels = Range().scaled(0.25 + (byte() / 16.0))};
  Shape shape;
  while (next < input.size()) {
    const unsigned verb = byte();
    if (shape.empty() || verb >= 240)
      shape.emplace_back().fill_rule = static_cast<FillRule>(verb % 4);
    Outline& outline = shape.back();
    outline.verbs.push_back(outline.verbs.empty() ? Verb::move : static_cast<Verb>(verb % 4));
    for (int i = 0; i < std::max(static_cast<int>(outline.verbs.back()), 1); ++i)
      outline.points.push_back(point());
  }
  make_field(shape, {}, options);
}

}  // namespace isoglyph::test
