#include "print/cff_font.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/bytes.hpp"

namespace isoglyph {
namespace {

constexpr std::int32_t kCffFixedOne = 65536;

/// Appends an integer in one of the encodings that dictionaries and charstrings share.
void append_cff_short(std::string& bytes, int value) {
  if (std::abs(value) <= 107) {
    bytes += static_cast<char>(value + 139);
  } else if (std::abs(value) <= 1131) {
    const int first = value > 0 ? 247 : 251;
    append_big_endian(bytes, static_cast<std::uint16_t>((first * 256) + std::abs(value) - 108));
  } else {
    bytes += '\x1C';
    append_big_endian(bytes, static_cast<std::uint16_t>(value));
  }
}

void append_cff_fixed(std::string& bytes, std::int32_t fixed) {
  if (fixed % kCffFixedOne == 0) {
    append_cff_short(bytes, fixed / kCffFixedOne);
  } else {
    bytes += '\xFF';
    append_big_endian(bytes, static_cast<std::uint32_t>(fixed));
  }
}

/// An entry of a dictionary. Each number takes five bytes, so that the dictionary's size does not
/// depend on the offsets in it.
std::string cff_entry(std::initializer_list<std::int64_t> numbers, std::string_view key) {
  std::string bytes;
  for (const std::int64_t number : numbers) {
    bytes += '\x1D';
    append_big_endian(bytes, static_cast<std::uint32_t>(number));
  }
  return bytes.append(key);
}

std::string cff_index(std::span<const std::string> items) {
  std::string bytes;
  append_big_endian(bytes, static_cast<std::uint16_t>(items.size()));
  if (items.empty()) return bytes;
  bytes += '\x04';  // The size of an offset.
  std::uint32_t offset = 1;
  append_big_endian(bytes, offset);
  for (const std::string& item : items)
    append_big_endian(bytes, offset += static_cast<std::uint32_t>(item.size()));
  for (const std::string& item : items) bytes += item;
  return bytes;
}

}  // namespace

std::string cff_charstring(const Outline& outline, int advance) {
  constexpr char kLineTo = 5;
  constexpr char kCurveTo = 8;
  constexpr char kEndChar = 14;
  constexpr char kMoveTo = 21;
  std::string bytes;
  append_cff_short(bytes, advance);
  std::array<std::int32_t, 2> pen{};
  const auto step = [&](std::int32_t& from, double to) {
    const auto fixed = static_cast<std::int32_t>(
        std::lround(std::clamp(to, -kCffFarthestUnits, kCffFarthestUnits) * kCffFixedOne));
    append_cff_fixed(bytes, fixed - from);
    from = fixed;
  };
  const auto go_to = [&](Point<Design> p) {
    step(pen[0], p.x);
    step(pen[1], p.y);
  };
  for_each_contour(outline, [&](std::span<const Segment> contour) {
    go_to(contour.front().start());
    bytes += kMoveTo;
    for (const Segment& given : contour) {
      const Segment segment = given.degree == 1 ? given : as_cubic(given);
      for (std::size_t i = 1; i <= segment.degree; ++i) go_to(segment.points.at(i));
      bytes += segment.degree == 1 ? kLineTo : kCurveTo;
    }
  });
  return bytes + kEndChar;
}

std::string cff_font(const std::string& name, std::span<const std::string> charstrings,
                     const Bounds<Design>& box) {
  constexpr std::string_view kFontBox = "\x05";
  constexpr std::string_view kCharset = "\x0F";
  constexpr std::string_view kCharStrings = "\x11";
  constexpr std::string_view kPrivate = "\x12";
  constexpr std::string_view kNominalWidth = "\x15";
  constexpr std::string_view kRegistryOrderingSupplement = "\x0C\x1E";
  constexpr std::string_view kCidCount = "\x0C\x22";
  constexpr std::string_view kFontDicts = "\x0C\x24";
  constexpr std::string_view kFontDictSelect = "\x0C\x25";
  constexpr int kFirstOwnString = 391;

  const auto count = static_cast<std::uint16_t>(charstrings.size());
  // One range of CIDs from 1, and one range of glyphs that all use the only font dictionary.
  std::string charset{2, 0, 1};
  append_big_endian(charset, static_cast<std::uint16_t>(count - 2));
  std::string select{3, 0, 1, 0, 0, 0};
  append_big_endian(select, count);
  const std::string glyphs = cff_index(charstrings);
  const std::string private_dict = cff_entry({0}, kNominalWidth);

  const auto head_for = [&](std::int64_t charset_at) {
    const std::int64_t select_at = charset_at + std::ssize(charset);
    const std::int64_t glyphs_at = select_at + std::ssize(select);
    const std::string top =
        cff_entry({kFirstOwnString, kFirstOwnString + 1, 0}, kRegistryOrderingSupplement) +
        cff_entry({std::llround(box.left), std::llround(box.bottom), std::llround(box.right),
                   std::llround(box.top)},
                  kFontBox) +
        cff_entry({count}, kCidCount) + cff_entry({charset_at}, kCharset) +
        cff_entry({select_at}, kFontDictSelect) + cff_entry({glyphs_at}, kCharStrings) +
        cff_entry({glyphs_at + std::ssize(glyphs) + std::ssize(private_dict)}, kFontDicts);
    return std::string{1, 0, 4, 4} + cff_index({&name, 1}) + cff_index({&top, 1}) +
           cff_index(std::array<std::string, 2>{"Adobe", "Identity"}) + cff_index({});
  };
  const std::string font = head_for(std::ssize(head_for(0))) + charset + select + glyphs;
  const std::string font_dict = cff_entry({std::ssize(private_dict), std::ssize(font)}, kPrivate);
  return font + private_dict + cff_index({&font_dict, 1});
}

}  // namespace isoglyph
