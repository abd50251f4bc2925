#include "cli/paper.hpp"

#include <array>
#include <string>

#include "base/text.hpp"

namespace isoglyph::cli {
namespace {

constexpr auto kNamedPapers = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"a0", "841x1189mm"},
     {"a1", "594x841mm"},
     {"a2", "420x594mm"},
     {"a3", "297x420mm"},
     {"a4", "210x297mm"},
     {"a5", "148x210mm"},
     {"a6", "105x148mm"},
     {"letter", "8.5x11in"},
     {"legal", "8.5x14in"},
     {"tabloid", "11x17in"}});

/// The second side's unit serves a first side that has none.
std::optional<Vec2> parse_sides(std::string_view text) {
  const std::size_t times = text.find('x');
  if (times == std::string_view::npos || text.size() < times + 4) return std::nullopt;
  const std::string_view second = trimmed(text.substr(times + 1));
  std::string first(trimmed(text.substr(0, times)));
  if (parse_real(second)) return std::nullopt;
  if (parse_real(first)) first += text.substr(text.size() - 2);
  const Vec2 size{parse_length_pixels(first).value_or(0), parse_length_pixels(second).value_or(0)};
  return size.x > 0 && size.y > 0 ? std::optional(size) : std::nullopt;
}

}  // namespace

std::optional<Paper> parse_paper(std::string_view text) {
  const std::string lower = to_lower(text);
  for (const auto& [name, sides] : kNamedPapers) {
    if (!lower.starts_with(name)) continue;
    const Vec2 upright = parse_sides(sides).value_or(Vec2());
    const std::string_view rest = std::string_view(lower).substr(name.size());
    if (rest.empty() || rest.substr(1) == "portrait") return Paper{upright, !rest.empty()};
    if (rest.substr(1) == "landscape") return Paper{{upright.y, upright.x}, true};
  }
  const std::optional<Vec2> size = parse_sides(lower);
  return size ? std::optional(Paper{*size, true}) : std::nullopt;
}

}  // namespace isoglyph::cli
