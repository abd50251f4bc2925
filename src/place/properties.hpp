#pragma once

#include <span>

#include "place/features.hpp"

// Reads the values of a feature's properties, in the forms that tables really have.

namespace isoglyph::placing {

/// The first of these names that the feature has a value for. Case is ignored, because shapefiles
/// often have their keys in capitals. The names must be in lower case.
const std::string* find_key(const Feature& feature, std::initializer_list<std::string_view> names);

/// The first of the properties that has a text or a number, on one line and with single spaces.
/// Empty if none has.
std::string text_in(const nlohmann::json& properties, std::span<const std::string> keys);

/// Reads a number, or a string that holds one: "545000", "545,000", "545 000" or "1,5".
std::optional<double> number_in(const nlohmann::json& properties, const std::string& key);
/// As `number_in`, for a length in pixels, which may also have a unit, as in "9pt".
std::optional<double> length_in(const nlohmann::json& properties, const std::string& key);
/// As `number_in`, for a count, in which "545.000" has no decimal point.
std::optional<double> count_in(const nlohmann::json& properties, const std::string& key);

/// A message about the features whose property has a value that is no number. Empty if none has.
std::string describe_bad_numbers(const Layer& layer, const std::string& key,
                                 bool is_length = false);

}  // namespace isoglyph::placing
