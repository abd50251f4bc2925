#include "place/spellings.hpp"

#include <algorithm>

#include <utf8.h>

#include "base/text.hpp"
#include "unicode/unicode.hpp"

namespace isoglyph::placing {
namespace {

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(utf8::distance(text.begin(), text.end()));
}

/// Breaks the text into lines of even length, at spaces or after hyphens. Empty if that is
/// impossible.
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

bool is_greek(char32_t c) { return (c >= 0x370 && c <= 0x3FF) || (c >= 0x1F00 && c <= 0x1FFF); }
bool is_georgian(char32_t c) { return c >= 0x10D0 && c <= 0x10FF; }

bool is_east_asian(char32_t c) {
  return (c >= 0x1100 && c <= 0x11FF) || (c >= 0x2E80 && c <= 0x9FFF) ||
         (c >= 0xAC00 && c <= 0xD7FF) || (c >= 0xF900 && c <= 0xFAFF) ||
         (c >= 0xFF00 && c <= 0xFF60) || (c >= 0x20000 && c <= 0x3FFFF);
}

std::string guess_language(std::u32string_view name) {
  // Only Turkish and its relatives have these letters, and they keep the dot on a capital I.
  if (name.find_first_of(U"ıİğĞəƏ") != std::u32string_view::npos) return "tr";
  return std::ranges::any_of(name, is_greek) ? "el" : "";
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

std::string in_capitals(const std::string& name, const std::string& language) {
  const std::u32string letters = utf8::utf8to32(name);
  if (std::ranges::any_of(letters, is_georgian)) return name;
  // Greek capitals have no accents, whatever the language of the map.
  const std::string guess = guess_language(letters);
  return to_upper(name, language.empty() || guess == "el" ? guess : language);
}

std::string without_full_stops(std::string_view name) {
  std::string plain;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool follows_letter = i > 0 && (name[i - 1] & 0xC0) != 0;
    if (name[i] != '.' || !follows_letter) plain += name[i];
  }
  return plain;
}

bool stands_upright(const std::string& name) {
  const std::u32string letters = utf8::utf8to32(name);
  const auto count = std::ranges::count_if(letters, is_east_asian);
  return count > 0 && 2 * count >= std::ssize(letters);
}

}  // namespace isoglyph::placing
