#include "shape/description.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "geometry/path_data.hpp"
#include "geometry/winding.hpp"

namespace isoglyph {
namespace {

constexpr std::string_view kColorLetters = "cmywCMYW";

std::optional<EdgeColor> color_of(char letter) {
  const std::size_t index = kColorLetters.find(letter);
  if (index == std::string_view::npos) return std::nullopt;
  return static_cast<EdgeColor>(index % (kColorLetters.size() / 2));
}

class DescriptionParser {
 public:
  explicit DescriptionParser(const SourceText& source) : source_(&source), scanner_(source.text) {}

  Drawing parse() && {
    Drawing drawing;
    drawing.y_down = scanner_.accept("@y-down") || scanner_.accept("@invert-y");
    if (!drawing.y_down) scanner_.accept("@y-up");
    if (!scanner_.rest().empty() && !scanner_.rest().starts_with('{')) {
      contour();
      if (!scanner_.rest().empty()) error("expected a ; or the end of the shape");
    }
    while (!scanner_.rest().empty()) {
      expect("{", "the { that starts a contour");
      if (!at_contour_end()) contour();
      expect("}", "a ; or the } that ends the contour");
    }
    drawing.bounds = tight_bounds(outline_);
    drawing.shape.push_back(std::move(outline_));
    if (colored_) drawing.edge_colors = std::move(colors_);
    return drawing;
  }

 private:
  [[noreturn]] void error(std::string_view message) {
    scanner_.rest();
    fail_at(*source_, scanner_.offset(), message);
  }

  void expect(std::string_view word, std::string_view wanted) {
    if (!scanner_.accept(word)) error(fmt::format("expected {}", wanted));
  }

  bool at_contour_end() { return scanner_.rest().empty() || scanner_.rest().starts_with('}'); }

  double number() {
    const std::optional<double> value = scanner_.number();
    if (!value) error("expected a point, which is two finite numbers such as 1.5, -2");
    return *value;
  }

  Point<Design> point() {
    const double x = number();
    expect(",", "the comma between a point's x and y");
    return {x, number()};
  }

  void contour() {
    const Point<Design> start = point();
    outline_.move_to(start);
    require_few_points(outline_.points.size());
    colors_.push_back(kWhite);
    while (scanner_.accept(";") && !at_contour_end()) edge(start);
    if (at_contour_end() && outline_.points.back() != start) {
      error("this contour does not end where it starts; close it with ; #");
    }
  }

  void edge(Point<Design> start) {
    const std::optional<EdgeColor> color = color_of(scanner_.rest().front());
    if (color) scanner_.accept(scanner_.rest().substr(0, 1));
    colored_ = colored_ || color;
    colors_.push_back(color.value_or(kWhite));

    Segment segment;
    const bool has_controls = scanner_.accept("(");
    if (has_controls && !scanner_.accept(")")) {
      segment.points.at(segment.degree++) = point();
      if (scanner_.accept(";")) segment.points.at(segment.degree++) = point();
      expect(")", "the ) that follows one or two control points");
    }
    if (color || has_controls) expect(";", "a ; before the edge's end point");
    segment.points.at(segment.degree) = scanner_.accept("#") ? start : point();
    outline_.add(segment);
    require_few_points(outline_.points.size());
  }

  const SourceText* source_;
  NumberScanner scanner_;
  Outline outline_;
  std::vector<EdgeColor> colors_;
  bool colored_ = false;
};

}  // namespace

Drawing parse_description(const SourceText& source) { return DescriptionParser(source).parse(); }

std::string to_description(const Drawing& drawing) {
  const Outline outline = merged(drawing.shape);
  const bool colored =
      outline.verbs == drawing.shape.front().verbs &&
      std::ranges::any_of(drawing.edge_colors, [](EdgeColor color) { return color != kWhite; });
  std::string text = drawing.y_down ? "@y-down\n" : "@y-up\n";
  const auto format_point = [](Point<Design> p) {
    return fmt::format("{:.12g}, {:.12g}", p.x, p.y);
  };
  for_each_contour(outline, [&](std::span<const Segment> contour) {
    text += "{\n";
    for (const Segment& segment : contour) {
      std::string edge;
      if (colored) edge += kColorLetters[drawing.edge_colors[segment.verb]];
      if (segment.degree > 1) edge.append("(").append(format_point(segment.points[1]));
      if (segment.degree > 2) edge.append("; ").append(format_point(segment.points[2]));
      if (segment.degree > 1) edge += ")";
      text += fmt::format("\t{};\n", format_point(segment.start()));
      if (!edge.empty()) text += fmt::format("\t\t{};\n", edge);
    }
    text += "\t#\n}\n";
  });
  return text;
}

std::vector<EdgeColor> parse_edge_colors(const SourceText& letters, const Shape& shape,
                                         std::vector<EdgeColor> colors) {
  std::vector<std::vector<std::size_t>> contours;
  std::size_t verbs = 0;
  for (const Outline& outline : shape) {
    for_each_contour(outline, [&](std::span<const Segment> contour) {
      contours.emplace_back();
      for (const Segment& segment : contour) contours.back().push_back(verbs + segment.verb);
    });
    verbs += outline.verbs.size();
  }
  colors.resize(verbs, kWhite);

  std::size_t contour = 0;
  std::size_t edge = 0;
  bool keeps_rest = false;
  const auto paint_next = [&](EdgeColor color) {
    const bool exists = contour < contours.size() && edge < contours[contour].size();
    if (exists) colors[contours[contour][edge++]] = color;
    return exists;
  };
  for (std::size_t i = 0; i < letters.text.size(); ++i) {
    const char letter = letters.text[i];
    if (const std::optional<EdgeColor> color = color_of(letter)) {
      paint_next(*color);
    } else if (letter == ',') {
      for (bool more = !keeps_rest; more;) more = paint_next(kWhite);
      ++contour;
      edge = 0;
      keeps_rest = false;
    } else if (letter == '?') {
      keeps_rest = true;
    } else if (letter != ' ') {
      fail_at(letters, i, "expected c, m, y or w for each edge, and a comma after each contour");
    }
  }
  return colors;
}

}  // namespace isoglyph
