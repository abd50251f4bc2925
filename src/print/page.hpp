#pragma once

#include <array>
#include <string_view>

#include "geometry/affine.hpp"

namespace isoglyph {

class PreparedScene;

inline constexpr double kMillimetersPerInch = 25.4;

struct NamedPaper {
  std::string_view name;
  Vec2 upright_mm;
};

inline constexpr auto kNamedPapers = std::to_array<NamedPaper>({{"a0", {841, 1189}},
                                                                {"a1", {594, 841}},
                                                                {"a2", {420, 594}},
                                                                {"a3", {297, 420}},
                                                                {"a4", {210, 297}},
                                                                {"a5", {148, 210}},
                                                                {"a6", {105, 148}},
                                                                {"letter", {215.9, 279.4}},
                                                                {"legal", {215.9, 355.6}},
                                                                {"tabloid", {279.4, 431.8}}});

/// Fails unless a file can record this resolution.
void check_dpi(double dpi);

/// A sheet of paper, and where a scene lies on it. Its lengths are in pixels of 1/96 in.
struct Page {
  Vec2 size;
  /// The part of the scene that is drawn, in the scene's pixels. `bottom` is the least y.
  Bounds<Design> window;
  Affine place;  ///< From the scene's pixels to the page's, both with y down.
};

/// If the scene's options name a paper, the scene is centred on it and scaled to fit. Otherwise the
/// page has the scene's size, or the size of a standard paper that is within a pixel of the
/// scene's.
Page page_of(const PreparedScene& prepared);

}  // namespace isoglyph
