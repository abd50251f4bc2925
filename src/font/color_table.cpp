#include "font/color_table.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "font/color_limits.hpp"
#include "font/table_view.hpp"
#include "font/variation_store.hpp"

// NOLINTBEGIN(misc-no-recursion): `read` limits the depth.

namespace isoglyph::colr {
namespace {

constexpr double kF2Dot14One = 16384;
constexpr double kInfinite = std::numeric_limits<double>::infinity();
constexpr Bounds<Em> kWholePlane{-kInfinite, -kInfinite, kInfinite, kInfinite};
constexpr std::uint32_t kForegroundEntry = 0xFFFF;
constexpr std::uint32_t kNoVariation = 0xFFFFFFFF;

/// The formats of paints. Where a number is left out after one, it is that paint's variable form.
enum PaintFormat : std::uint8_t {
  layer_list = 1,
  solid = 2,
  linear_gradient = 4,
  radial_gradient = 6,
  sweep_gradient = 8,
  glyph_clip = 10,
  other_glyph = 11,
  matrix = 12,
  translate = 14,
  scale = 16,
  scale_about = 18,
  uniform_scale = 20,
  uniform_scale_about = 22,
  rotate = 24,
  rotate_about = 26,
  skew = 28,
  skew_about = 30,
  composite_pair = 32
};

using Numbers = std::array<double, 6>;

/// One of the parts that version 1 added, by the place of its offset in the header.
BigEndian version_1_part(BigEndian table, std::size_t at) {
  return table.u16(0) >= 1 ? table.follow32(at) : BigEndian();
}

BigEndian version_1_paint(BigEndian table, GlyphIndex glyph) {
  const BigEndian list = version_1_part(table, 14);
  return list.follow(record_of(list.from(4), list.u32(0), 6, glyph).u32(2));
}

BigEndian version_0_record(BigEndian table, GlyphIndex glyph) {
  return record_of(table.follow32(4), table.u16(2), 6, glyph);
}

/// The table of deltas in the upper 16 bits, and the row in the lower.
std::uint32_t delta_address(BigEndian index_map, std::uint32_t index) {
  const bool is_long = index_map.u8(0) == 1;
  const std::uint32_t count = is_long ? index_map.u32(2) : index_map.u16(2);
  if (count == 0) return index;
  const std::size_t bytes = ((index_map.u8(1) >> 4U) & 3U) + 1;
  const std::uint32_t row_bits = (index_map.u8(1) & 15U) + 1;
  const std::uint32_t entry =
      index_map.u32((is_long ? 6 : 4) + (bytes * std::min(index, count - 1))) >> (32 - (8 * bytes));
  return ((entry >> row_bits) << 16U) | (entry & ((1U << row_bits) - 1));
}

/// The map of a scale, a rotation or a skew, about the origin.
Affine linear_map(std::uint32_t format, double first, double second) {
  if (format < uniform_scale) return scaling(first, second);
  if (format < rotate) return scaling(first, first);
  const double angle = first * std::numbers::pi;
  if (format >= skew) return {{1, std::tan(second * std::numbers::pi)}, {-std::tan(angle), 1}};
  const Vec2 x_axis{std::cos(angle), std::sin(angle)};
  return {x_axis, left_of(x_axis)};
}

Bounds<Em> composite_bounds(CompositeMode mode, Bounds<Em> top, const Bounds<Em>& backdrop) {
  using enum CompositeMode;
  if (mode == clear) return {};
  if (mode == source_in || mode == destination_in) return overlap(top, backdrop);
  if (mode == destination || mode == destination_out || mode == source_atop) return backdrop;
  if (mode != source && mode != source_out && mode != destination_atop) top.include(backdrop);
  return top;
}

void add_layer(Paint& layers, Paint layer) {
  layers.bounds.include(layer.bounds);
  layers.children.push_back(std::move(layer));
}

/// The sum of the boxes that drawing visits, in square em.
double painted_area(const Paint& paint, const Bounds<Em>& within) {
  const Bounds<Em> box = overlap(paint.bounds, within);
  if (!box.has_area()) return 0;
  double area = paint.kind == Paint::Kind::layers ? 0 : box.width() * box.height();
  for (const Paint& child : paint.children) area += painted_area(child, box);
  return area;
}

/// Reads one glyph. Each `to_em` maps the font units of a paint to the glyph's em.
class PaintReader {
 public:
  PaintReader(const Font& font, GlyphIndex glyph, const Color& foreground)
      : check_{&font, glyph},
        colr_(font, tag_of("COLR")),
        cpal_(font, tag_of("CPAL")),
        table_(colr_.bytes()),
        store_(version_1_part(table_, 30)),
        foreground_(foreground) {
    unsigned axes = 0;
    const int* coordinates = hb_font_get_var_coords_normalized(font.harfbuzz(), &axes);
    count_deltas(1.0 * axes * store_.follow32(2).u16(2));
    region_weights_ = weigh_regions(store_, {coordinates, axes});
  }

  GlyphPaint read_all() {
    const double unit_em = 1 / check_.font->metrics().units_per_em;
    Paint root = read_glyph(check_.glyph, scaling(unit_em, unit_em));
    check_.require_at_most(std::max(root.bounds.width(), root.bounds.height()), kMaxColorInkEm,
                           "em across");
    check_.require_at_most(painted_area(root, root.bounds), kMaxColorAreaSquareEm,
                           "square em of layers");
    return {std::move(root), uses_foreground_};
  }

 private:
  void count_paint() { check_.require_at_most(++paints_, kMaxColorPaints, "paints"); }
  void count_deltas(double count) {
    check_.require_at_most(deltas_ += count, kMaxColorDeltas, "variation deltas");
  }

  double delta(std::uint32_t first_index, std::size_t field) {
    if (first_index == kNoVariation || region_weights_.empty()) return 0;
    const std::uint32_t address =
        delta_address(version_1_part(table_, 26), first_index + static_cast<std::uint32_t>(field));
    const BigEndian deltas = delta_table(store_, address >> 16U);
    const std::size_t row = address & 0xFFFFU;
    count_deltas(deltas.u16(4));
    return row < deltas.u16(0) ? sum_deltas(deltas, row, region_weights_) : 0;
  }

  /// Signed numbers of `size` bytes. If they vary, the index of their first delta follows them.
  Numbers read_numbers(BigEndian fields, std::size_t count, bool varies, std::size_t size = 2) {
    if (fields.size() < count * size) check_.fail_as_damaged("a paint is cut short");
    const std::uint32_t first_index = varies ? fields.u32(count * size) : kNoVariation;
    Numbers numbers{};
    for (std::size_t i = 0; i < count; ++i)
      numbers[i] = (size == 2 ? fields.i16(2 * i) : fields.i32(4 * i)) + delta(first_index, i);
    return numbers;
  }

  /// With straight alpha. `opacity` is an F2DOT14.
  Rgba read_color(std::uint32_t entry, double opacity) {
    Color color = foreground_;
    if (entry == kForegroundEntry) {
      uses_foreground_ = true;
    } else {
      const BigEndian cpal = cpal_.bytes();
      const BigEndian bgra = cpal.follow32(8).from(4 * std::size_t{cpal.u16(12) + entry});
      if (entry >= cpal.u16(2) || bgra.size() < 4)
        check_.fail_as_damaged("a colour is not in the palette");
      color = {bgra.u8(2) / 255.0, bgra.u8(1) / 255.0, bgra.u8(0) / 255.0, bgra.u8(3) / 255.0};
    }
    const auto level = [](double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); };
    return {level(color.red), level(color.green), level(color.blue),
            level(color.alpha) * level(opacity / kF2Dot14One)};
  }

  Paint solid_fill(std::uint32_t entry, double opacity) {
    Paint paint{.kind = Paint::Kind::fill, .bounds = kWholePlane};
    paint.fill.stops.push_back({0, read_color(entry, opacity)});
    return paint;
  }

  std::vector<ColorStop> read_stops(BigEndian line, bool varies) {
    const std::size_t size = varies ? 10 : 6;
    const std::size_t count = line.u16(1);
    check_.require_at_most(stops_ += line.u16(1), kMaxColorStops, "colour stops");
    if (line.size() < 3 + (count * size)) check_.fail_as_damaged("a gradient is cut short");
    std::vector<ColorStop> stops;
    for (std::size_t i = 0; i < count; ++i) {
      const BigEndian record = line.from(3 + (i * size));
      const std::uint32_t index = varies ? record.u32(6) : kNoVariation;
      const ColorStop stop{(record.i16(0) + delta(index, 0)) / kF2Dot14One,
                           read_color(record.u16(2), record.i16(4) + delta(index, 1))};
      // Stops may come in any order, and those at one offset must keep theirs.
      stops.insert(std::ranges::upper_bound(stops, stop.offset, {}, &ColorStop::offset), stop);
    }
    return stops;
  }

  Paint read_gradient(BigEndian data, const Affine& to_em) {
    const std::uint32_t format = data.u8(0);
    const bool varies = format % 2 == 1;
    const BigEndian line = data.follow24(1);
    constexpr std::array kKinds{Fill::Kind::linear, Fill::Kind::radial, Fill::Kind::sweep};
    Fill fill{.kind = kKinds[(format - linear_gradient) / 2],
              .extend = line.u8(0) <= 2 ? static_cast<Fill::Extend>(line.u8(0)) : Fill::Extend::pad,
              .stops = read_stops(line, varies),
              .values = read_numbers(data.from(4), format < sweep_gradient ? 6 : 4, varies)};
    if (fill.stops.empty() || cross(to_em.x_axis, to_em.y_axis) == 0) return {};
    fill.from_em = inverse(to_em);
    if (fill.kind == Fill::Kind::radial) {
      // The radii have no sign.
      if (data.i16(8) < 0) fill.values[2] += 0x10000;
      if (data.i16(14) < 0) fill.values[5] += 0x10000;
    }
    if (fill.stops.size() == 1) fill.kind = Fill::Kind::solid;
    return {.kind = Paint::Kind::fill, .bounds = kWholePlane, .fill = std::move(fill)};
  }

  Affine read_transform(BigEndian data) {
    const bool varies = data.u8(0) % 2 == 1;
    const std::uint32_t format = data.u8(0) & ~1U;
    if (format == matrix) {
      Numbers m = read_numbers(data.follow24(4), 6, varies, 4);
      for (double& value : m) value /= 0x10000;
      return {{m[0], m[1]}, {m[2], m[3]}, {m[4], m[5]}};
    }
    // The factors or the angles come first, and then any centre.
    const std::size_t own = format >= uniform_scale && format < skew ? 1 : 2;
    const bool has_centre = format != translate && format % 4 == 2;
    const Numbers v = read_numbers(data.from(4), has_centre ? own + 2 : own, varies);
    if (format == translate) return translation({v[0], v[1]});
    Affine map = linear_map(format, v[0] / kF2Dot14One, v[1] / kF2Dot14One);
    const Vec2 centre{v[own], v[own + 1]};
    map.offset = centre - map.linear(centre);
    return map;
  }

  void count_outline(const Outline& outline) {
    points_ += static_cast<double>(outline.points.size());
    check_.require_at_most(points_, kMaxColorPoints, "points");
    Point<Design> last;
    for (const Point<Design> p : outline.points) {
      check_.require_at_most(std::abs(p.x) + std::abs(p.y), kMaxColorReachEm, "em from the pen");
      length_em_ += length(p - last);
      last = p;
    }
    check_.require_at_most(length_em_, kMaxColorLengthEm, "em of outlines");
  }

  Paint clipped(Paint child, Outline outline, const Affine& to_em) {
    Paint clip{.kind = Paint::Kind::clip, .outline = transformed(std::move(outline), to_em)};
    count_outline(clip.outline);
    const Bounds<Design> box = tight_bounds(clip.outline);
    clip.bounds = overlap(child.bounds, {box.left, box.bottom, box.right, box.top});
    clip.children.push_back(std::move(child));
    return clip;
  }

  Paint clipped_to_glyph(Paint child, GlyphIndex glyph, const Affine& to_em) {
    return clipped(std::move(child), check_.font->load_glyph(glyph).outline, to_em);
  }

  Paint clipped_to_box(Paint paint, GlyphIndex glyph, const Affine& to_em) {
    const BigEndian list = version_1_part(table_, 22);
    const BigEndian record = record_up_to(list.from(5), list.u32(1), 7, glyph);
    if (record.size() == 0 || record.u16(2) < glyph) return paint;
    const BigEndian box = list.follow(record.u32(4) >> 8U);
    const Numbers v = read_numbers(box.from(1), 4, box.u8(0) == 2);
    // Most boxes cut nothing off. Such a box would only cost time, and dim the edges that touch it.
    const Bounds<Em> ink = paint.bounds;
    if (to_em.x_axis.y == 0 && to_em.y_axis.x == 0) {
      const Vec2 low = to_em({v[0], v[1]});
      const Vec2 high = to_em({v[2], v[3]});
      if (low.x <= ink.left && low.y <= ink.bottom && high.x >= ink.right && high.y >= ink.top)
        return paint;
    }
    return clipped(std::move(paint),
                   {{Verb::move, Verb::line, Verb::line, Verb::line},
                    {{v[0], v[1]}, {v[0], v[3]}, {v[2], v[3]}, {v[2], v[1]}}},
                   to_em);
  }

  Paint read_version_0(BigEndian record, const Affine& to_em) {
    Paint layers;
    for (std::size_t i = record.u16(2); i < record.u16(2) + record.u16(4); ++i) {
      count_paint();
      const BigEndian layer = table_.follow32(8).from(4 * i);
      if (i >= table_.u16(12) || layer.size() < 4) check_.fail_as_damaged("a layer is missing");
      add_layer(layers,
                clipped_to_glyph(solid_fill(layer.u16(2), kF2Dot14One), layer.u16(0), to_em));
    }
    return layers;
  }

  Paint read_glyph(GlyphIndex glyph, const Affine& to_em) {
    const BigEndian data = version_1_paint(table_, glyph);
    if (data.size() == 0) return read_version_0(version_0_record(table_, glyph), to_em);
    return clipped_to_box(read(data, to_em), glyph, to_em);
  }

  Paint read_layers(BigEndian data, const Affine& to_em) {
    const BigEndian list = version_1_part(table_, 18);
    if (std::uint64_t{data.u32(2)} + data.u8(1) > list.u32(0))
      check_.fail_as_damaged("a layer is missing");
    Paint layers;
    for (std::size_t i = 0; i < data.u8(1); ++i)
      add_layer(layers, read(list.follow32(4 + (4 * (data.u32(2) + i))), to_em));
    return layers;
  }

  Paint read_composite(BigEndian data, const Affine& to_em) {
    Paint paint{.kind = Paint::Kind::composite};
    // The specification has an unknown mode clear.
    if (const auto mode = static_cast<CompositeMode>(data.u8(4)); mode <= CompositeMode::luminosity)
      paint.mode = mode;
    add_layer(paint, read(data.follow24(5), to_em));
    add_layer(paint, read(data.follow24(1), to_em));
    paint.bounds = composite_bounds(paint.mode, paint.children[1].bounds, paint.children[0].bounds);
    return paint;
  }

  Paint read_by_format(BigEndian data, const Affine& to_em) {
    const std::uint32_t format = data.u8(0);
    if (format == 0) check_.fail_as_damaged("a paint is missing");
    if (format == layer_list) return read_layers(data, to_em);
    if (format < linear_gradient)
      return solid_fill(data.u16(1), read_numbers(data.from(3), 1, format != solid)[0]);
    if (format < glyph_clip) return read_gradient(data, to_em);
    if (format == glyph_clip)
      return clipped_to_glyph(read(data.follow24(1), to_em), data.u16(4), to_em);
    if (format == other_glyph) return read_glyph(data.u16(1), to_em);
    if (format < composite_pair) return read(data.follow24(1), to_em * read_transform(data));
    // A later version may add formats, which are to be passed over.
    return format == composite_pair ? read_composite(data, to_em) : Paint();
  }

  Paint read(BigEndian data, const Affine& to_em) {
    count_paint();
    check_.require_at_most(++depth_, kMaxColorDepth, "nested paints, or contains itself");
    Paint paint = read_by_format(data, to_em);
    --depth_;
    return paint;
  }

  ColorGlyphCheck check_;
  TableView colr_, cpal_;
  BigEndian table_, store_;
  std::vector<float> region_weights_;
  Color foreground_;
  bool uses_foreground_ = false;
  double depth_ = 0, paints_ = 0, stops_ = 0, points_ = 0, deltas_ = 0, length_em_ = 0;
};

}  // namespace

bool has_paint(const Font& font, GlyphIndex glyph) {
  const TableView colr(font, tag_of("COLR"));
  return version_1_paint(colr.bytes(), glyph).size() > 0 ||
         version_0_record(colr.bytes(), glyph).u16(4) > 0;
}

GlyphPaint read_paint(const Font& font, GlyphIndex glyph, const Color& foreground) {
  return PaintReader(font, glyph, foreground).read_all();
}

}  // namespace isoglyph::colr

// NOLINTEND(misc-no-recursion)
