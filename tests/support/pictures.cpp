#include "support/pictures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <cairo-ft.h>
#include <fmt/format.h>

#include "support/fonts.hpp"

namespace isoglyph::test {
namespace {

void add_glyphs(cairo_t* cairo, const Label& label) {
  FcPattern* pattern = FcPatternCreate();
  FcPatternAddString(pattern, FC_FILE,
                     reinterpret_cast<const FcChar8*>(label.style.font.front().c_str()));
  cairo_font_face_t* face = cairo_ft_font_face_create_for_pattern(pattern);
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_set_font_options(cairo, options);
  cairo_set_font_face(cairo, face);
  cairo_set_font_size(cairo, 1);
  Typesetter typesetter;
  for (const Layout::Glyph& glyph : typesetter.lay_out(label).glyphs) {
    cairo_save(cairo);
    cairo_translate(cairo, glyph.x, -glyph.y);
    cairo_rotate(cairo, glyph.angle * std::numbers::pi / 180);
    const cairo_matrix_t shear{1, 0, -std::tan(label.style.oblique * std::numbers::pi / 180),
                               1, 0, 0};
    cairo_transform(cairo, &shear);
    const cairo_glyph_t one{glyph.index, 0, 0};
    cairo_glyph_path(cairo, &one, 1);
    cairo_restore(cairo);
  }
  cairo_font_options_destroy(options);
  cairo_font_face_destroy(face);
  FcPatternDestroy(pattern);
}

/// Cairo's round joins come out pointed where a contour closes, and its wide strokes leave holes in
/// tight curves. So each line is stroked by itself, with round caps.
void stroke(cairo_t* cairo, Style::Join join) {
  cairo_path_t* path = cairo_copy_path_flat(cairo);
  if (join == Style::Join::miter) cairo_stroke(cairo);
  cairo_new_path(cairo);
  cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
  cairo_path_data_t start{};
  cairo_path_data_t last{};
  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    const cairo_path_data_type_t type = path->data[i].header.type;
    const cairo_path_data_t next = type == CAIRO_PATH_CLOSE_PATH ? start : path->data[i + 1];
    if (type == CAIRO_PATH_MOVE_TO) {
      start = next;
    } else {
      cairo_move_to(cairo, last.point.x, last.point.y);
      cairo_line_to(cairo, next.point.x, next.point.y);
    }
    last = next;
  }
  cairo_stroke(cairo);
  cairo_path_destroy(path);
}

Difference sum_up(std::size_t count, int limit,
                  const std::function<std::pair<bool, int>(std::size_t)>& at) {
  Difference all;
  for (std::size_t i = 0; i < count; ++i) {
    const auto [is_inked, difference] = at(i);
    all.inked += is_inked ? 1 : 0;
    all.worst = std::max(all.worst, difference);
    all.mean += difference;
    all.over_limit += difference > limit ? 1 : 0;
  }
  all.mean /= all.inked;
  return all;
}

}  // namespace

Label label_of(const std::string& text, const char* font, double size, const std::string& style) {
  Label label{text, load_style("{" + style + "}"), (1.5 * size) + 0.3, (2 * size) + 0.4};
  label.style.font = {font_path(font)};
  label.style.size = size;
  label.style.system_fallback = false;
  return label;
}

Scene scene_of(const Label& label) {
  Typesetter typesetter;
  const Layout& layout = typesetter.lay_out(label);
  const double size = label.style.size;
  return {{label},
          static_cast<int>((layout.width + 3) * size),
          static_cast<int>((3.5 - layout.lines.back().baseline) * size)};
}

Pixel pixel_at(const Bitmap& bitmap, std::size_t index) {
  const std::uint8_t* p = &bitmap.pixels[4 * index];
  return {p[0], p[1], p[2], p[3]};
}

Pixel pixel_at(const Bitmap& bitmap, int x, int y) {
  const int index = (y * bitmap.width) + x;
  return pixel_at(bitmap, static_cast<std::size_t>(index));
}

Pixel premultiplied_at(const Bitmap& bitmap, std::size_t index) {
  Pixel p = pixel_at(bitmap, index);
  for (std::size_t c = 0; c < 3; ++c) p.at(c) = ((p.at(c) * p[3]) + 127) / 255;
  return p;
}

std::vector<int> alpha_of(const Bitmap& bitmap) {
  std::vector<int> alpha(bitmap.pixels.size() / 4);
  for (std::size_t i = 0; i < alpha.size(); ++i) alpha[i] = pixel_at(bitmap, i)[3];
  return alpha;
}

std::vector<int> exact_coverage(const Label& label, double grow_em, Style::Join join) {
  // Cairo's own antialiasing has 15 levels down a pixel, and conflates a stroke with a fill.
  const int samples = label.style.size > 150 ? 2 : 4;
  const Scene scene = scene_of(label);
  cairo_surface_t* surface =
      cairo_image_surface_create(CAIRO_FORMAT_A8, samples * scene.width, samples * scene.height);
  cairo_t* cairo = cairo_create(surface);
  cairo_scale(cairo, samples, samples);
  cairo_translate(cairo, label.x, label.y);
  cairo_rotate(cairo, label.rotation * std::numbers::pi / 180);
  cairo_scale(cairo, label.style.size, label.style.size);
  add_glyphs(cairo, label);
  cairo_fill_preserve(cairo);
  cairo_set_line_width(cairo, 2 * std::abs(grow_em));
  cairo_set_operator(cairo, grow_em < 0 ? CAIRO_OPERATOR_DEST_OUT : CAIRO_OPERATOR_OVER);
  if (grow_em != 0) stroke(cairo, join);
  cairo_surface_flush(surface);

  std::vector<int> coverage(static_cast<std::size_t>(scene.width) *
                            static_cast<std::size_t>(scene.height));
  const std::uint8_t* row = cairo_image_surface_get_data(surface);
  for (int y = 0; y < samples * scene.height; ++y, row += cairo_image_surface_get_stride(surface)) {
    int* sums = coverage.data() + (std::ptrdiff_t{y / samples} * scene.width);
    for (int x = 0; x < samples * scene.width; ++x) sums[x / samples] += row[x];
  }
  for (int& sum : coverage) sum = (sum + (samples * samples / 2)) / (samples * samples);
  cairo_destroy(cairo);
  cairo_surface_destroy(surface);
  return coverage;
}

Difference compare(const std::vector<int>& a, const std::vector<int>& b, int limit) {
  return sum_up(a.size(), limit, [&](std::size_t i) {
    return std::pair(a[i] + b.at(i) > 0, std::abs(a[i] - b[i]));
  });
}

Difference compare(const Bitmap& a, const Bitmap& b, int limit) {
  if (a.width != b.width || a.height != b.height) throw Error("the pictures differ in size");
  return sum_up(a.pixels.size() / 4, limit, [&](std::size_t i) {
    const Pixel p = premultiplied_at(a, i);
    const Pixel q = premultiplied_at(b, i);
    int worst = 0;
    for (std::size_t c = 0; c < 4; ++c) worst = std::max(worst, std::abs(p.at(c) - q.at(c)));
    return std::pair(p[3] + q[3] > 0, worst);
  });
}

}  // namespace isoglyph::test
