#include "place/dots.hpp"

#include "place/candidate.hpp"
#include "style/contrast.hpp"

namespace isoglyph::placing {

std::vector<Scene::Layer> empty_dot_layers(std::span<const MapObject> objects,
                                           const NamedStyles& styles) {
  const auto rank = [](const MapObject& one) {
    return std::pair(one.geometry() == Geometry::point && !one.name.empty(), one.priority);
  };
  const auto first = std::ranges::max_element(objects, {}, rank);
  Color ink = first == objects.end() || !rank(*first).first
                  ? parse_color("#292524")
                  : styles.at(style_name_of(*first)).fill.color;
  ink.alpha = 1;
  const double paper = isoglyph::luminance_of(ink) < 0.3 ? 1 : 0;
  const Color faint{std::lerp(ink.red, paper, 0.35), std::lerp(ink.green, paper, 0.35),
                    std::lerp(ink.blue, paper, 0.35), 1};
  return {{std::string(kDotLayers[0]), faint},
          {std::string(kDotLayers[1]), ink},
          {std::string(kDotLayers[2]), {paper, paper, paper, 1}}};
}

void add_dot(const MapObject& object, bool is_named, std::vector<Scene::Layer>& layers) {
  constexpr double kNamelessShare = 0.6;
  constexpr double kMinRingPixels = 2.5;
  constexpr double kRingPixels = 1.2;
  const Vec2 at = rounded_point(object.point);
  const double radius = object.symbol_radius;
  if (radius == 0) return;
  layers[is_named ? 1 : 0].dots.push_back(
      {at.x, at.y, is_named ? radius : rounded(std::min(kNamelessShare * radius, 1.4), 10)});
  if (is_named && radius > kMinRingPixels && object.kind != Kind::capital)
    layers[2].dots.push_back({at.x, at.y, rounded(radius - kRingPixels, 10)});
}

}  // namespace isoglyph::placing
