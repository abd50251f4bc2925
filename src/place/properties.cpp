#include "place/properties.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"

namespace isoglyph::placing {
namespace {

/// Spaces of three widths, and the apostrophes of Switzerland.
constexpr std::array<std::string_view, 8> kGroupSeparators{",",      ".", " ",      "\u00A0",
                                                           "\u202F", "'", "\u2019", "\u2009"};

/// Reads digits in groups, as in "1,234,567.8". India has groups of two before the last.
std::optional<double> parse_grouped(std::string_view text, std::string_view separator) {
  constexpr std::string_view kDigits = "0123456789";
  std::string plain(text.starts_with('-') ? "-" : "");
  text.remove_prefix(plain.size());
  std::size_t groups = 0;
  std::size_t digits = 0;
  for (bool has_more = !text.starts_with('0'); has_more; ++groups) {
    digits = std::min(text.find_first_not_of(kDigits), text.size());
    if (digits > 3 || digits < (groups == 0 ? 1 : 2)) return std::nullopt;
    plain += text.substr(0, digits);
    text.remove_prefix(digits);
    has_more = text.starts_with(separator);
    if (has_more) text.remove_prefix(separator.size());
  }
  if (groups < 2 || digits != 3) return std::nullopt;
  if (text.empty()) return parse_real(plain);
  if (text[0] != '.' && text[0] != ',') return std::nullopt;
  return parse_real(fmt::format("{}.{}", plain, text.substr(1)));
}

std::optional<double> parse_number(std::string_view text) {
  if (const std::optional<double> number = parse_real(text)) return number;
  for (const std::string_view separator : kGroupSeparators) {
    if (const std::optional<double> number = parse_grouped(text, separator)) return number;
  }
  std::string with_point(text);
  std::ranges::replace(with_point, ',', '.');
  return parse_real(with_point);
}

}  // namespace

const std::string* find_key(const Feature& feature, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    for (const auto& [key, value] : feature.properties.get_ref<const nlohmann::json::object_t&>()) {
      if (key.size() == name.size() && !value.is_null() && to_lower(key) == name) return &key;
    }
  }
  return nullptr;
}

std::string text_in(const nlohmann::json& properties, std::span<const std::string> keys) {
  for (const std::string& key : keys) {
    const auto found = properties.find(key);
    if (found == properties.end()) continue;
    if (found->is_number_float()) return fmt::format("{}", found->get<double>());
    if (found->is_number()) return found->dump();
    if (!found->is_string()) continue;
    const std::string text = on_one_line(found->get<std::string>());
    std::vector<std::string_view> words = split(text, ' ');
    std::erase(words, "");
    if (!words.empty()) return fmt::format("{}", fmt::join(words, " "));
  }
  return "";
}

std::optional<double> number_in(const nlohmann::json& properties, const std::string& key) {
  const auto found = properties.find(key);
  if (found == properties.end()) return std::nullopt;
  if (found->is_string()) return parse_number(trimmed(found->get_ref<const std::string&>()));
  return found->is_number() ? std::optional(found->get<double>()) : std::nullopt;
}

std::optional<double> length_in(const nlohmann::json& properties, const std::string& key) {
  const std::optional<double> number = number_in(properties, key);
  return number ? number : parse_length_pixels(text_in(properties, {&key, 1}));
}

std::optional<double> count_in(const nlohmann::json& properties, const std::string& key) {
  const auto found = properties.find(key);
  const std::optional<double> grouped =
      found != properties.end() && found->is_string()
          ? parse_grouped(trimmed(found->get_ref<const std::string&>()), ".")
          : std::nullopt;
  return grouped ? grouped : number_in(properties, key);
}

std::string describe_bad_numbers(const Layer& layer, const std::string& key, bool is_length) {
  const auto is_bad = [&](const Feature& feature) {
    return !(is_length ? length_in : number_in)(feature.properties, key) &&
           !text_in(feature.properties, {&key, 1}).empty();
  };
  const auto first = std::ranges::find_if(layer.features, is_bad);
  if (first == layer.features.end()) return "";
  const auto more = std::count_if(first + 1, layer.features.end(), is_bad);
  return fmt::format(
      R"({}: features[{}]{}: "{}" is "{}", which is no number, so it is passed over)", layer.file,
      first - layer.features.begin(), more > 0 ? fmt::format(" and {} more", more) : "",
      on_one_line(key, 40), on_one_line(text_in(first->properties, {&key, 1}), 40));
}

}  // namespace isoglyph::placing
