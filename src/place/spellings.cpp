#include "place/spellings.hpp"

#include <algorithm>
#include <memory>

#include <unicode/ucasemap.h>
#include <unicode/unorm2.h>
#include <utf8.h>

#include "base/error.hpp"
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

bool is_same_text(const std::string& a, const std::string& b) {
  const auto has_accents = [](const std::string& text) {
    return utf8::is_valid(text.begin(), text.end()) && count_characters(text) < text.size();
  };
  if (!has_accents(a) || !has_accents(b)) return a == b;
  UErrorCode status = U_ZERO_ERROR;
  const std::u16string first = utf8::utf8to16(a);
  const std::u16string second = utf8::utf8to16(b);
  return unorm_compare(first.data(), static_cast<int>(first.size()), second.data(),
                       static_cast<int>(second.size()), 0, &status) == 0;
}

std::string in_capitals(const std::string& text, const std::string& language) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UCaseMap, decltype(&ucasemap_close)> map(
      ucasemap_open(language.c_str(), 0, &status), ucasemap_close);
  // No character's capitals are over three times as long.
  std::string capitals(3 * text.size(), 0);
  const int size =
      ucasemap_utf8ToUpper(map.get(), capitals.data(), static_cast<int>(capitals.size()),
                           text.data(), static_cast<int>(text.size()), &status);
  if (U_FAILURE(status) != 0) fail("cannot put \"{}\" in capitals: {}", text, u_errorName(status));
  capitals.resize(static_cast<std::size_t>(size));
  return capitals;
}

}  // namespace isoglyph::placing
