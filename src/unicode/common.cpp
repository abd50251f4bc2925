#include "unicode/common.hpp"

#include <array>
#include <numeric>
#include <span>

#include <utf8.h>

#include "unicode/unicode.hpp"

namespace isoglyph {
namespace {

struct CodePointRange {
  char32_t first, last;
};

// Unicode 15.0 has these ranges in DerivedCoreProperties.txt and PropList.txt.
constexpr auto kDefaultIgnorable = std::to_array<CodePointRange>({{0xAD, 0xAD},
                                                                  {0x34F, 0x34F},
                                                                  {0x61C, 0x61C},
                                                                  {0x115F, 0x1160},
                                                                  {0x17B4, 0x17B5},
                                                                  {0x180B, 0x180F},
                                                                  {0x200B, 0x200F},
                                                                  {0x202A, 0x202E},
                                                                  {0x2060, 0x206F},
                                                                  {0x3164, 0x3164},
                                                                  {0xFE00, 0xFE0F},
                                                                  {0xFEFF, 0xFEFF},
                                                                  {0xFFA0, 0xFFA0},
                                                                  {0xFFF0, 0xFFF8},
                                                                  {0x1BCA0, 0x1BCA3},
                                                                  {0x1D173, 0x1D17A},
                                                                  {0xE0000, 0xE0FFF}});
constexpr auto kWhiteSpace = std::to_array<CodePointRange>({{0x9, 0xD},
                                                            {0x20, 0x20},
                                                            {0x85, 0x85},
                                                            {0xA0, 0xA0},
                                                            {0x1680, 0x1680},
                                                            {0x2000, 0x200A},
                                                            {0x2028, 0x2029},
                                                            {0x202F, 0x202F},
                                                            {0x205F, 0x205F},
                                                            {0x3000, 0x3000}});

/// The search is linear, because most text stops at the first few ranges.
bool is_in_ranges(char32_t c, std::span<const CodePointRange> sorted) {
  for (const CodePointRange range : sorted) {
    if (c <= range.last) return c >= range.first;
  }
  return false;
}

}  // namespace

std::vector<std::size_t> unicode::end_of_each_unit(std::u16string_view text) {
  std::vector<std::size_t> ends(text.size());
  std::iota(ends.begin(), ends.end(), std::size_t{1});
  return ends;
}

bool unicode::needs_normalizing(const std::string& text) {
  const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  return !std::ranges::all_of(text, is_ascii) && utf8::is_valid(text.begin(), text.end());
}

std::vector<std::int32_t> visual_order(const std::vector<std::uint8_t>& levels) {
  std::vector<std::int32_t> order(levels.size());
  std::iota(order.begin(), order.end(), 0);
  if (levels.empty()) return order;
  // Rule L2: from the highest level to the lowest odd level, reverse each sequence of runs that are
  // at that level or higher.
  const auto [lowest, highest] = std::ranges::minmax(levels);
  for (int level = highest; level >= (lowest | 1); --level) {
    const auto is_high = [&](std::int32_t run) {
      return levels[static_cast<std::size_t>(run)] >= level;
    };
    for (auto end = order.begin(); end != order.end();) {
      const auto first = std::find_if(end, order.end(), is_high);
      end = std::find_if_not(first, order.end(), is_high);
      std::reverse(first, end);
    }
  }
  return order;
}

bool is_default_ignorable(char32_t c) { return is_in_ranges(c, kDefaultIgnorable); }

bool is_white_space(char32_t c) { return is_in_ranges(c, kWhiteSpace); }

}  // namespace isoglyph
