#include "scene/placement_json.hpp"

#include <algorithm>

namespace isoglyph {
namespace {

using Value = const JsonValue&;

Curve read_curve(Value value) {
  if (value.is_text()) return {.data = value.text()};
  if (!value.is_list()) value.reject(R"(points as in [[10, 20], [90, 40]], or SVG path data)");
  Curve curve;
  for (Value item : value.items()) {
    const auto [x, y] = item.point();
    curve.points.push_back({x, y});
  }
  return curve;
}

TextWarp::Quad read_quad(Value value) {
  TextWarp::Quad quad;
  if (!value.is_list() || value.items().size() != quad.corners.size())
    value.reject("four points: top left, top right, bottom right and bottom left");
  std::ranges::copy(read_curve(value).points, quad.corners.begin());
  return quad;
}

TextWarp::Trapezoid read_trapezoid(Value value) {
  if (!value.is_object())
    value.reject(R"(the factors on its sides, as in {"left": 1.5, "right": 0.5})");
  TextWarp::Trapezoid sides;
  value.read({{"left", [&](Value v) { sides.left = v.number(); }},
              {"right", [&](Value v) { sides.right = v.number(); }},
              {"top", [&](Value v) { sides.top = v.number(); }},
              {"bottom", [&](Value v) { sides.bottom = v.number(); }}});
  return sides;
}

}  // namespace

std::optional<TextPath> read_path(Value value) {
  if (value.is_null()) return std::nullopt;
  if (!value.is_object()) return TextPath{read_curve(value)};
  TextPath path;
  value.read({{"along", {}, "points d data path curve line"},
              {"offset", [&](Value v) { path.offset = v.number(); }, "side dy"},
              {"at", [&](Value v) { path.at = v.number(); }, "start startoffset position"},
              {"smoothing", [&](Value v) { path.smoothing = v.number(); }, "smooth"},
              {"upright", [&](Value v) { path.upright = v.boolean(); }, "keepupright flip"},
              {"spread", [&](Value v) { path.spread = v.boolean(); }, "fill justify stretch"}});
  path.curve = read_curve(value["along"]);
  return path;
}

std::optional<TextWarp> read_warp(Value value) {
  if (value.is_null()) return std::nullopt;
  TextWarp warp;
  value.read(
      {{"arc", [&](Value v) { warp.shape = TextWarp::Arc{v.number()}; }, "angle bend curvature"},
       {"trapezoid", [&](Value v) { warp.shape = read_trapezoid(v); }, "taper"},
       {"quad", [&](Value v) { warp.shape = read_quad(v); }, "corners points"},
       {"top", {}},
       {"bottom", {}},
       {"box", [&](Value v) { warp.box = static_cast<TextWarp::Box>(v.choice({"line", "ink"})); },
        "fit"}});
  const bool has_curves = value.has("top") || value.has("bottom");
  if (std::ranges::count(
          std::array{value.has("arc"), value.has("trapezoid"), value.has("quad"), has_curves},
          true) != 1)
    value.fail_here(R"(this needs just one of "arc", "trapezoid", "quad", or "top" with "bottom")");
  if (has_curves)
    warp.shape = TextWarp::Curves{read_curve(value["top"]), read_curve(value["bottom"])};
  return warp;
}

}  // namespace isoglyph
