#pragma once

#include <optional>
#include <span>

#include "base/json_reader.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

/// What a feature is, which gives it its default style and its look in the plain drawing.
enum class Kind : std::uint8_t { town, capital, river, road, land, water, terrain };

inline Geometry geometry_of(Kind kind) {
  if (kind <= Kind::capital) return Geometry::point;
  return kind <= Kind::road ? Geometry::line : Geometry::area;
}

/// What the rules say of one feature. What they do not is left to the defaults.
struct Ruling {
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
    std::string path;  ///< In the file, for messages.
    std::vector<std::string> layers{};
    std::optional<Geometry> geometry{};
    nlohmann::json where = nlohmann::json::object();
    std::optional<Kind> kind{};
    std::optional<std::string> style{};
    std::vector<std::string> properties{};  ///< All that it reads.
    std::vector<std::function<void(const nlohmann::json& properties, Ruling&)>> effects{};
  };

  std::string file;
  std::filesystem::path folder{};  ///< Which the paths in its fonts and styles start from.
  nlohmann::json font{};
  nlohmann::json styles = nlohmann::json::object();
  double margin_pixels = 2;
  std::vector<Rule> list{};
};

Rules read_rules(const SourceText& source, const JsonFile& file);

/// Each rule that matches has its say, and later ones win.
Ruling ruling_for(const Rules& rules, const Layer& layer, const Feature& feature,
                  Geometry geometry);

/// Warns of the rules and the styles that can have no effect on this data.
void check_rules(const Rules& rules, std::span<const Layer> layers, const OnWarning& on_warning);

/// A number, or a text that is one.
std::optional<double> number_in(const nlohmann::json& properties, const std::string& key);

/// The names of all that its features have, in order.
std::vector<std::string_view> properties_of(const Layer& layer);

}  // namespace isoglyph::placing
