#include "font/traits.hpp"

#include <initializer_list>
#include <utility>

#include "base/text.hpp"

namespace isoglyph {
namespace {

/// The value of the first of `words` that the style has.
std::optional<double> find_word(std::string_view style,
                                std::initializer_list<std::pair<const char*, double>> words) {
  std::string name = to_lower(style);
  std::erase_if(name, [](char c) { return c == ' ' || c == '-'; });
  for (const auto& [word, value] : words) {
    if (name.find(word) != std::string::npos) return value;
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> weight_named(std::string_view style) {
  return find_word(style, {{"hairline", 50},
                           {"thin", 100},
                           {"extralight", 200},
                           {"ultralight", 200},
                           {"semilight", 350},
                           {"demilight", 350},
                           {"light", 300},
                           {"medium", 500},
                           {"semibold", 600},
                           {"demibold", 600},
                           {"extrabold", 800},
                           {"ultrabold", 800},
                           {"bold", 700},
                           {"black", 900}});
}

std::optional<double> width_named(std::string_view style) {
  return find_word(style, {{"ultracondensed", 50},
                           {"extracondensed", 63},
                           {"semicondensed", 87},
                           {"condensed", 75},
                           {"ultraexpanded", 200},
                           {"extraexpanded", 150},
                           {"semiexpanded", 113},
                           {"expanded", 125}});
}

FontTraits with_named_traits(FontTraits traits, std::string_view style) {
  traits.weight = weight_named(style).value_or(traits.weight);
  traits.width_percent = width_named(style).value_or(traits.width_percent);
  return traits;
}

}  // namespace isoglyph
