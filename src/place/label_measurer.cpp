#include "place/label_measurer.hpp"

#include "base/bytes.hpp"
#include "label/frame.hpp"
#include "style/reach.hpp"

namespace isoglyph::placing {
namespace {

OrientedBox box_around(const Bounds<Em>& bounds, const Affine& place) {
  return {place({(bounds.left + bounds.right) / 2, (bounds.bottom + bounds.top) / 2}),
          {bounds.width() / 2, bounds.height() / 2},
          unit(place.x_axis)};
}

/// Along the baseline where the part is.
OrientedBox box_around_bent(const Arrangement::Placed& part) {
  const Vec2 ahead = length(part.place.x_axis) > 0 ? unit(part.place.x_axis) : Vec2{1, 0};
  const Affine turn{ahead, left_of(ahead)};
  const Bounds<Design> b = tight_bounds(transformed(part.bent, inverse(turn)));
  return box_around({b.left, b.bottom, b.right, b.top}, turn);
}

Bounds<Em> slanted_ink(const Part& part, const Layout& layout, double slant) {
  slant = part.slant_or(slant);
  const double baseline = layout.lines[layout.glyphs[part.first].line].baseline;
  const auto [least, most] =
      std::minmax({slant * (part.ink.bottom - baseline), slant * (part.ink.top - baseline)});
  return {part.ink.left + least, part.ink.bottom, part.ink.right + most, part.ink.top};
}

}  // namespace

const std::vector<OrientedBox>& LabelMeasurer::shape_of(const Label& label) {
  std::string key;
  append_label_key(label, key);
  append_native(key, label.style.oblique);
  const auto found = shapes_.find(key);
  if (found != shapes_.end()) return found->second;
  LabelGeometry set = geometry_builder_.build(label);
  const Layout& layout = set.text.layout;
  const std::vector<Part>& parts = geometry_builder_.parts_of(set, label).list;
  std::vector<OrientedBox> shape;
  Bounds<Em> run;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Bounds<Em> ink = slanted_ink(parts[i], layout, slant_of(label.style));
    if (set.arrangement) {
      const Arrangement::Placed& placed = set.arrangement->parts[i];
      shape.push_back(placed.bent.empty() ? box_around(ink, placed.place)
                                          : box_around_bent(placed));
      continue;
    }
    if (i > 0 && parts[i].count > 0 && ink.left - run.right < kMinGapEm &&
        layout.glyphs[parts[i].first].line == layout.glyphs[parts[i - 1].first].line) {
      shape.pop_back();
    } else {
      run = {};
    }
    run.include(ink);
    shape.push_back(box_around(run, kFlipY));
  }
  return shapes_[std::move(key)] = std::move(shape);
}

std::vector<OrientedBox> LabelMeasurer::boxes_of(const Label& label) {
  const Affine frame = frame_of(label);
  std::vector<OrientedBox> boxes = shape_of(label);
  for (OrientedBox& box : boxes)
    box = {frame(box.middle), box.half * label.style.size, unit(frame.linear(box.ahead))};
  return boxes;
}

Box LabelMeasurer::box_of(const Label& label) {
  Box bounds;
  for (const OrientedBox& box : shape_of(label)) {
    bounds.include(
        OrientedBox{box.middle * label.style.size, box.half * label.style.size, box.ahead}
            .bounds());
  }
  return bounds;
}

std::vector<OrientedBox> merged_boxes(std::span<const OrientedBox> boxes, double max_gap,
                                      double max_growth) {
  std::vector<OrientedBox> runs;
  double tallest = 0;
  Vec2 first_ahead;
  for (const OrientedBox& box : boxes) {
    if (!runs.empty()) {
      const OrientedBox both = box_around(runs.back(), box, unit(first_ahead + box.ahead));
      tallest = std::max(tallest, box.half.y);
      if (dot(first_ahead, box.ahead) > 0 && both.half.y <= tallest + (max_growth / 2) &&
          both.half.x <= runs.back().half.x + box.half.x + (max_gap / 2)) {
        runs.back() = both;
        continue;
      }
    }
    runs.push_back(box);
    tallest = box.half.y;
    first_ahead = box.ahead;
  }
  return runs;
}

double ink_margin_pixels(const Style& style) {
  const Reach reach = reach_of(style);
  const double shadow =
      has_shadow(style) ? reach.shadow + length({style.shadow.x, style.shadow.y}) : 0;
  // A mitre may be twice as long as it is wide. Edges fade over a pixel, whose centre is sampled.
  return (std::max({reach.outer(), 2 * reach.mitred, shadow}) * style.size) +
         (0.5 * std::max(style.antialias, 1.0)) + 0.25;
}

}  // namespace isoglyph::placing
