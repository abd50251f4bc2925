#pragma once

#include <optional>
#include <span>

#include "formats/json_reader.hpp"
#include "isoglyph/place.hpp"
#include "isoglyph/style.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

/// What a feature is. The kind decides the default style, and how the plain map draws the feature.
/// No feature is a `shield`: that is the kind of the object that repeats a road's number.
enum class Kind : std::uint8_t {
  town,
  capital,
  river,
  road,
  street,
  shield,
  land,
  water,
  terrain,
  park
};

inline Geometry geometry_of(Kind kind) {
  if (kind <= Kind::capital) return Geometry::point;
  return kind <= Kind::shield ? Geometry::line : Geometry::area;
}

/// A plate with a road's number.
struct Shield {
  std::vector<std::string> properties;  ///< The first that has a value gives the number.
  std::filesystem::path icon{};         ///< Without one, the plate is a rectangle.
  Color color{0.11, 0.36, 0.62, 1};
};

/// A size in pixels that follows the zoom. Each stop has a zoom as its x, and the zooms ascend.
struct SizeByZoom {
  std::vector<Vec2> stops;

  [[nodiscard]] double at(double zoom) const {
    const auto next = std::ranges::upper_bound(stops, zoom, {}, &Vec2::x);
    if (next == stops.begin() || next == stops.end())
      return (next == stops.end() ? stops.back() : stops.front()).y;
    const Vec2 last = *std::prev(next);
    return std::lerp(last.y, next->y, (zoom - last.x) / (next->x - last.x));
  }
};

/// The settings that the rules give to one feature. An empty setting takes its default.
struct Overrides {
  std::optional<std::vector<std::string>> name_properties{};
  std::optional<std::vector<std::string>> short_name_properties{};
  std::optional<std::string> rank_property{};
  std::string language{};
  std::optional<Kind> kind{};
  std::optional<std::string> style{};
  std::optional<double> priority{}, size{}, symbol_radius{}, repeat_pixels{};
  std::optional<double> width_pixels{}, max_spacing_em{};
  std::optional<double> min_zoom{}, max_zoom{};
  SizeByZoom size_by_zoom{};           ///< If it has stops, they take the place of `size`.
  std::optional<double> gap_pixels{};  ///< An `offset` that is one number.
  std::optional<Vec2> shift_pixels{};  ///< An `offset` that is a pair.
  std::optional<bool> uppercase{};
  std::filesystem::path icon{};
  std::optional<Shield> shield{};
  bool is_level = false;
  bool is_inside = false;
  bool may_have_leader = true;
  bool skip = false;
};

struct Rules {
  struct Rule {
    std::string path;  ///< The rule's JSON path in its file, for messages.
    std::vector<std::string> layers{};
    std::optional<Geometry> geometry{};
    nlohmann::json where = nlohmann::json::object();
    std::optional<Kind> kind{};
    std::optional<std::string> style{};
    std::vector<std::string> properties{};  ///< The feature properties that the rule reads.
    /// The properties that must hold numbers, and whether each is a length.
    std::vector<std::pair<std::string, bool>> number_properties{};
    std::vector<std::function<void(const nlohmann::json& properties, Overrides&)>> effects{};
    bool is_negated = false;  ///< It matches the features that fail `where`.
  };

  std::string file;
  std::filesystem::path folder{};  ///< Paths in `font` and `styles` are relative to this folder.
  nlohmann::json font{};
  nlohmann::json styles = nlohmann::json::object();
  double margin_pixels = 2;
  std::vector<Rule> list{};
};

/// A style that the rule spells out is added to `rules`. The rule itself is not.
Rules::Rule read_rule(const JsonValue& value, Rules& rules);
Rules read_rules(const SourceText& source, const JsonFile& file);
/// With neither a file nor a text, there are no rules.
Rules load_rules(const PlaceOptions::Rules& given, const OnWarning& on_warning,
                 const JsonFile::OnFile& on_file, const Host& host);

/// Applies every rule that matches the feature, in order. A later rule overrides an earlier rule.
Overrides overrides_for(const Rules& rules, const Layer& layer, const Feature& feature,
                        Geometry geometry);

/// For a map that has one zoom: sets `skip` and `size` from the settings that depend on the zoom.
void settle_at_zoom(double zoom, Overrides& overrides);

/// Warns of the rules and the styles that can have no effect on this data.
void check_rules(const Rules& rules, std::span<const Layer> layers, const OnWarning& on_warning);

/// The sorted names of all the properties that the layer's features have.
std::vector<std::string_view> properties_of(const Layer& layer);

}  // namespace isoglyph::placing
