#include <fmt/ranges.h>

#include "geometry/winding.hpp"
#include "shape/svg.hpp"

namespace isoglyph {

std::string to_svg(const Drawing& drawing) {
  const Bounds<Design>& b = drawing.bounds;
  std::string text = R"(<svg xmlns="http://www.w3.org/2000/svg")";
  if (b.has_area()) {
    text += fmt::format(R"( viewBox="{:.17g} {:.17g} {:.17g} {:.17g}")", b.left, b.bottom,
                        b.width(), b.height());
  }
  text += "><path";
  if (!drawing.y_down && b.has_area()) {
    text += fmt::format(R"svg( transform="translate(0 {:.17g}) scale(1 -1)")svg", b.bottom + b.top);
  }
  std::vector<std::string> words;
  const auto add_point = [&](Point<Design> p) {
    words.push_back(fmt::format("{:.17g} {:.17g}", p.x, p.y));
  };
  for_each_contour(merged(drawing.shape), [&](std::span<const Segment> contour) {
    words.emplace_back("M");
    add_point(contour.front().start());
    for (const Segment& segment : contour) {
      words.emplace_back(1, std::string_view("MLQC")[segment.degree]);
      for (std::size_t i = 1; i <= segment.degree; ++i) add_point(segment.points.at(i));
    }
    words.emplace_back("Z");
  });
  return text + fmt::format(" d=\"{}\"/></svg>\n", fmt::join(words, " "));
}

}  // namespace isoglyph
