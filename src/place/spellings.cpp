#include "place/spellings.hpp"

#include <algorithm>

#include <utf8.h>

#include "base/text.hpp"

namespace isoglyph::placing {
namespace {

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(utf8::distance(text.begin(), text.end()));
}

/// On even lines, broken at spaces or after hyphens. Empty if it cannot be.
std::string broken_near(std::string text, std::size_t lines) {
  const std::string whole = text;
  for (std::size_t line = lines - 1; line > 0; --line) {
    const std::size_t wanted = whole.size() * line / lines;
    const std::size_t after = whole.find_first_of(" -", wanted);
    const std::size_t before = whole.find_last_of(" -", wanted);
    const std::size_t at =
        before != std::string::npos && wanted - before < after - wanted ? before : after;
    if (at == std::string::npos || at + 1 == whole.size() || text[at] == '\n' ||
        text[at + 1] == '\n')
      return "";
    text.replace(at, 1, whole[at] == '-' ? "-\n" : "\n");
  }
  return text;
}

}  // namespace

std::vector<std::string> line_variants(const std::string& text, std::size_t max_lines) {
  std::vector<std::string> variants{text};
  std::size_t longest = count_characters(text);
  for (std::size_t lines = 2; lines <= max_lines; ++lines) {
    const std::string broken = broken_near(text, lines);
    if (broken.empty()) break;
    std::vector<std::size_t> lengths;
    std::ranges::transform(split(broken, '\n'), std::back_inserter(lengths), count_characters);
    const auto [least, most] = std::ranges::minmax(lengths);
    if (least < 3 || most + 3 > longest) continue;
    longest = most;
    variants.push_back(broken);
  }
  return variants;
}

}  // namespace isoglyph::placing
