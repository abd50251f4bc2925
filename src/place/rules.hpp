#pragma once

#include <optional>
#include <span>

#include "formats/json_reader.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

/// What a feature is. The kind decides the default style, and how the plain map draws the feature.
enum class Kind : std::uint8_t { town, capital, river, road, land, water, terrain };

inline Geometry geometry_of(Kind kind) {
  if (kind <= Kind::capital) return Geometry::point;
  return kind <= Kind::road ? Geometry::line : Geometry::area;
}

/// The settings that the rules give to one feature. An empty setting takes its default.
struct Overrides {
  std::optional<std::vector<std::string>> name_properties{};
  std::optional<std::string> rank_property{};
  std::optional<Kind> kind{};
  std::optional<std::string> style{};
  std::optional<double> priority{}, size{}, symbol_radius{}, repeat_pixels{};
  std::optional<bool> uppercase{};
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
    std::vector<std::function<void(const nlohmann::json& properties, Overrides&)>> effects{};
  };

  std::string file;
  std::filesystem::path folder{};  ///< Paths in `font` and `styles` are relative to this folder.
  nlohmann::json font{};
  nlohmann::json styles = nlohmann::json::object();
  double margin_pixels = 2;
  std::vector<Rule> list{};
};

Rules read_rules(const SourceText& source, const JsonFile& file);

/// Applies every rule that matches the feature, in order. A later rule overrides an earlier rule.
Overrides overrides_for(const Rules& rules, const Layer& layer, const Feature& feature,
                        Geometry geometry);

/// Warns of the rules and the styles that can have no effect on this data.
void check_rules(const Rules& rules, std::span<const Layer> layers, const OnWarning& on_warning);

/// Reads a property that is a number, or a string that holds a number.
std::optional<double> number_in(const nlohmann::json& properties, const std::string& key);

/// The sorted names of all the properties that the layer's features have.
std::vector<std::string_view> properties_of(const Layer& layer);

}  // namespace isoglyph::placing
