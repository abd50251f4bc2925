#include "print/paper.hpp"

#include <string>

#include "base/text.hpp"
#include "print/page.hpp"

namespace isoglyph {
namespace {

/// If the first side has no unit, it takes the unit of the second.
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
  for (const auto& [name, upright_mm] : kNamedPapers) {
    if (!lower.starts_with(name)) continue;
    const Vec2 upright = upright_mm * (kPixelsPerInch / kMillimetersPerInch);
    const std::string_view rest = std::string_view(lower).substr(name.size());
    if (rest.empty() || rest.substr(1) == "portrait") return Paper{upright, !rest.empty()};
    if (rest.substr(1) == "landscape") return Paper{{upright.y, upright.x}, true};
  }
  const std::optional<Vec2> size = parse_sides(lower);
  return size ? std::optional(Paper{*size, true}) : std::nullopt;
}

Vec2 turned_to_suit(const Paper& paper, Vec2 map_size) {
  const Vec2 size = paper.size_pixels;
  return !paper.has_orientation && map_size.x > map_size.y ? Vec2{size.y, size.x} : size;
}

}  // namespace isoglyph
