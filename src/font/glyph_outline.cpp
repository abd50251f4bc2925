#include "font/glyph_outline.hpp"

#include <algorithm>

#include <freetype/ftoutln.h>

namespace isoglyph {
namespace {

/// TrueType implies a point midway between two controls. FreeType rounds it to the coordinates'
/// unit, so it is exact with a `shift` of 1.
Outline decompose(FT_Outline& source, int shift, double unit = 1) {
  struct Sink {
    Outline outline;
    double scale = 1;
    [[nodiscard]] Point<Design> point(const FT_Vector* p) const {
      return {static_cast<double>(p->x) * scale, static_cast<double>(p->y) * scale};
    }
  };
  static constexpr auto kAdd = [](void* user, Verb verb, auto... points) {
    Sink& sink = *static_cast<Sink*>(user);
    sink.outline.verbs.push_back(verb);
    (sink.outline.points.push_back(sink.point(points)), ...);
    return 0;
  };
  using P = const FT_Vector*;
  const FT_Outline_Funcs callbacks{
      [](P p, void* user) { return kAdd(user, Verb::move, p); },
      [](P p, void* user) { return kAdd(user, Verb::line, p); },
      [](P a, P p, void* user) { return kAdd(user, Verb::quadratic, a, p); },
      [](P a, P b, P p, void* user) { return kAdd(user, Verb::cubic, a, b, p); },
      shift,
      0};
  Sink sink{{}, shift == 0 ? unit : unit / 2};
  const auto points = static_cast<std::size_t>(source.n_points + source.n_contours);
  sink.outline.verbs.reserve(points);
  sink.outline.points.reserve(points + (points / 2));
  FT_Outline_Decompose(&source, &callbacks, &sink);
  return std::move(sink.outline);
}

bool load_outline(FT_Face face, GlyphIndex index, FT_Int32 flags) {
  return FT_Load_Glyph(face, index, flags) == 0 && face->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
}

}  // namespace

std::optional<Glyph> read_glyph(FT_Face face, GlyphIndex index) {
  // A "tricky" font puts its glyphs together with its hinting instructions, which need a size.
  if (FT_IS_TRICKY(face)) return read_scaled_glyph(face, index, face->units_per_EM);
  if (!load_outline(face, index, FT_LOAD_NO_SCALE)) return std::nullopt;
  FT_Outline& source = face->glyph->outline;
  Glyph glyph{decompose(source, 1), {}, static_cast<double>(face->glyph->advance.x)};
  const bool has_halves = std::ranges::any_of(glyph.outline.points, [](Point<Design> p) {
    return ((static_cast<std::int64_t>(2 * p.x) | static_cast<std::int64_t>(2 * p.y)) & 1) != 0;
  });
  glyph.bounds = has_halves ? tight_bounds(decompose(source, 0)) : tight_bounds(glyph.outline);
  return glyph;
}

std::optional<Glyph> read_scaled_glyph(FT_Face face, GlyphIndex index, int pixels_per_em) {
  constexpr int kStepsPerPixel = 64;
  if (face->size->metrics.x_ppem != pixels_per_em)
    FT_Set_Char_Size(face, 0, FT_F26Dot6{pixels_per_em} * kStepsPerPixel, 0, 0);
  // FreeType hints a tricky font whatever these flags say.
  if (!load_outline(face, index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)) return std::nullopt;
  Glyph glyph{decompose(face->glyph->outline, 0, 1.0 / kStepsPerPixel),
              {},
              static_cast<double>(face->glyph->metrics.horiAdvance) / kStepsPerPixel};
  glyph.bounds = tight_bounds(glyph.outline);
  return glyph;
}

}  // namespace isoglyph
