#include "print/page.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/prepared_scene.hpp"

namespace isoglyph {
namespace {

constexpr double kPixelsPerMillimeter = kPixelsPerInch / kMillimetersPerInch;

/// Returns the size of a standard paper that is close to `size`, or else `size`. A scene's sides
/// are whole pixels, and the sides of a metric paper are not.
Vec2 snapped_to_paper(Vec2 size) {
  for (const NamedPaper& paper : kNamedPapers) {
    const Vec2 upright = paper.upright_mm * kPixelsPerMillimeter;
    for (const Vec2 sides : {upright, Vec2{upright.y, upright.x}}) {
      if (std::abs(sides.x - size.x) <= 1 && std::abs(sides.y - size.y) <= 1) return sides;
    }
  }
  return size;
}

}  // namespace

void check_dpi(double dpi) {
  constexpr double kMostDpi = 9600;
  if (std::isnan(dpi) || dpi < 1 || dpi > kMostDpi)
    fail("the resolution must be from 1 to {} dpi, not {:g}", kMostDpi, dpi);
}

Page page_of(const PreparedScene& prepared) {
  constexpr double kLongestSideMm = 100'000;
  const CpuTarget& frame = prepared.frame();
  const Vec2 drawn{1.0 * frame.width, 1.0 * frame.height};
  const Vec2 paper{prepared.options().paper_width_mm, prepared.options().paper_height_mm};
  const bool has_paper = paper != Vec2();
  const auto is_side = [](double mm) { return mm >= 1 && mm <= kLongestSideMm; };
  if (has_paper && (!is_side(paper.x) || !is_side(paper.y))) {
    fail("each side of the paper must be from 1 to {} mm, not {:g} x {:g}", kLongestSideMm, paper.x,
         paper.y);
  }
  const Vec2 size = has_paper ? paper * kPixelsPerMillimeter : snapped_to_paper(drawn);
  const double across = size.x / drawn.x;
  const double down = size.y / drawn.y;
  // A scene that has the paper's aspect ratio, apart from rounding, covers the paper and leaves no
  // white sliver.
  const bool has_its_shape = std::abs((across / down) - 1) <= (1 / drawn.x) + (1 / drawn.y);
  const double fit = has_its_shape ? std::max(across, down) : std::min(across, down);
  const Vec2 corner{frame.left, frame.top};
  const Vec2 opposite = corner + (drawn * (1 / frame.scale));
  return {size,
          {corner.x, corner.y, opposite.x, opposite.y},
          translation((size - (drawn * fit)) * 0.5) *
              scaling(fit * frame.scale, fit * frame.scale) * translation(corner * -1)};
}

}  // namespace isoglyph
