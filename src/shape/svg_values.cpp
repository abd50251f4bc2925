#include "shape/svg_values.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/numbers.hpp"
#include "geometry/path_data.hpp"

namespace isoglyph::svg {
namespace {

struct Unit {
  std::string_view name;
  double size;
};

// Lengths are in pixels and angles in degrees. Fonts are taken to have their default size.
constexpr std::array<Unit, 12> kUnits = {{{"px", 1},
                                          {"pt", 96.0 / 72},
                                          {"pc", 16},
                                          {"mm", 96 / 25.4},
                                          {"cm", 96 / 2.54},
                                          {"in", 96},
                                          {"em", 16},
                                          {"rem", 16},
                                          {"ex", 8},
                                          {"deg", 1},
                                          {"rad", 1 / kDegree},
                                          {"turn", 360}}};

std::vector<double> read_quantities(NumberScanner& scanner, double whole) {
  std::vector<double> values;
  while (const std::optional<double> number = scanner.number()) {
    const auto unit =
        std::ranges::find_if(kUnits, [&](const Unit& one) { return scanner.accept(one.name); });
    double size = unit == kUnits.end() ? 1 : unit->size;
    if (scanner.accept("%")) size = whole / 100;
    values.push_back(*number * size);
    scanner.accept(",");
  }
  return values;
}

std::optional<Affine> to_affine(std::string_view name, const std::vector<double>& a) {
  const std::size_t count = a.size();
  if (count == 0) return std::nullopt;
  const double radians = a[0] * kDegree;
  if (name == "matrix" && count == 6) return Affine{{a[0], a[1]}, {a[2], a[3]}, {a[4], a[5]}};
  if (name == "translate" && count <= 2) return translation({a[0], count == 2 ? a[1] : 0});
  if (name == "scale" && count <= 2) return scaling(a[0], a.back());
  if (name == "rotate" && (count == 1 || count == 3)) {
    const Vec2 axis{std::cos(radians), std::sin(radians)};
    const Vec2 center = count == 3 ? Vec2{a[1], a[2]} : Vec2{};
    return translation(center) * Affine{axis, left_of(axis)} * translation(center * -1);
  }
  if (count > 1) return std::nullopt;
  if (name == "skewX") return Affine{{1, 0}, {std::tan(radians), 1}};
  if (name == "skewY") return Affine{{1, std::tan(radians)}, {0, 1}};
  if (name == "translateX") return translation({a[0], 0});
  if (name == "translateY") return translation({0, a[0]});
  if (name == "scaleX") return scaling(a[0], 1);
  if (name == "scaleY") return scaling(1, a[0]);
  return std::nullopt;
}

}  // namespace

std::optional<std::vector<double>> parse_lengths(std::string_view text, double whole) {
  NumberScanner scanner(text);
  std::vector<double> values = read_quantities(scanner, whole);
  if (!scanner.rest().empty()) return std::nullopt;
  return values;
}

std::optional<double> parse_length(std::string_view text, double whole) {
  const auto values = parse_lengths(text, whole);
  if (!values || values->size() != 1) return std::nullopt;
  return values->front();
}

std::optional<Affine> parse_transform(std::string_view text) {
  NumberScanner scanner(text);
  Affine all;
  scanner.accept("none");
  while (!scanner.rest().empty()) {
    const std::string_view name =
        scanner.rest().substr(0, scanner.rest().find_first_of(" \t\r\n("));
    scanner.accept(name);
    if (!scanner.accept("(")) return std::nullopt;
    const std::optional<Affine> one = to_affine(name, read_quantities(scanner, 1));
    if (!one || !scanner.accept(")")) return std::nullopt;
    scanner.accept(",");
    all = all * *one;
  }
  return all;
}

Affine fit_view_box(const Bounds<Design>& view_box, Vec2 viewport, std::string_view aspect_ratio) {
  const auto says = [&](std::string_view word) {
    return aspect_ratio.find(word) != std::string_view::npos;
  };
  Vec2 scale{viewport.x / view_box.width(), viewport.y / view_box.height()};
  if (!says("none")) {
    scale.x = scale.y = says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
  }
  const auto share = [&](std::string_view least, std::string_view most) {
    return 0.5 + (says(most) ? 0.5 : 0) - (says(least) ? 0.5 : 0);
  };
  const Vec2 margin{(viewport.x - (view_box.width() * scale.x)) * share("xMin", "xMax"),
                    (viewport.y - (view_box.height() * scale.y)) * share("YMin", "YMax")};
  return translation(margin) * scaling(scale.x, scale.y) *
         translation({-view_box.left, -view_box.bottom});
}

}  // namespace isoglyph::svg
