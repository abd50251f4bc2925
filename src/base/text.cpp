#include "base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <numeric>
#include <utility>

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include "base/error.hpp"

namespace isoglyph {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

SourceText to_source_text(std::string name, std::string bytes) {
  SourceText source{std::move(name), std::move(bytes)};
  std::string& text = source.text;
  if (utf8::starts_with_bom(text.begin(), text.end())) text.erase(0, 3);
  // Zero bytes are refused too, because UTF-16 with no byte order mark is otherwise often valid
  // UTF-8.
  const auto valid =
      static_cast<std::size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin());
  const std::size_t bad = std::min(valid, text.find('\0'));
  if (bad < text.size()) {
    if (text.starts_with("PK\3\4"))
      fail(ErrorCode::bad_document, "{} is a zip archive, not text; unpack it first", source.name);
    if (text.starts_with("\x1F\x8B"))
      fail(ErrorCode::bad_document,
           "{} is compressed with gzip, as an .svgz file is; unpack it first", source.name);
    fail_at(source, bad,
            fmt::format("the byte 0x{:02X} is not UTF-8 text; save it with the encoding UTF-8",
                        static_cast<unsigned char>(text[bad])));
  }
  return source;
}

void fail_at(const SourceText& source, std::size_t offset, std::string_view message,
             ErrorCode code) {
  const std::string& text = source.text;
  int line = 1;
  int column = 1;
  for (std::size_t i = 0; i < std::min(offset, text.size()); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
      ++line;
      column = 1;
    } else if ((static_cast<unsigned char>(text[i]) & 0xC0U) != 0x80U) {
      ++column;
    }
  }
  fail(code, "{}:{}:{}: {}", source.name, line, column, message);
}

std::optional<double> parse_real(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] =
      fast_float::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value);
  if (error != std::errc() || end != std::to_address(text.end()) || !std::isfinite(value))
    return std::nullopt;
  return value;
}

std::optional<double> parse_length_pixels(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 5> kPerInch{
      {{"px", kPixelsPerInch}, {"pt", 72}, {"mm", 25.4}, {"cm", 2.54}, {"in", 1}}};
  for (const auto& [unit, per_inch] : kPerInch) {
    if (!text.ends_with(unit)) continue;
    const std::optional<double> number = parse_real(trimmed(text.substr(0, text.size() - 2)));
    return number ? std::optional(*number * (kPixelsPerInch / per_inch)) : number;
  }
  return parse_real(text);
}

std::optional<std::uint32_t> parse_whole_number(std::string_view text) {
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  text.remove_prefix(hexadecimal ? 2 : 0);
  std::uint32_t value = 0;
  const auto [end, error] = std::from_chars(
      std::to_address(text.begin()), std::to_address(text.end()), value, hexadecimal ? 16 : 10);
  if (error != std::errc() || end != std::to_address(text.end())) return std::nullopt;
  return value;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    parts.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(parts.back().size() + 1, text.size()));
  }
  return parts;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

std::string to_utf8(std::u32string_view text) {
  std::string bytes;
  utf8::utf32to8(text.begin(), text.end(), std::back_inserter(bytes));
  return bytes;
}

std::string on_one_line(std::string_view text, std::size_t most_characters) {
  // No character is longer than four bytes, so the rest of a long text need not be looked at.
  text = text.substr(0, (4 * std::min(most_characters, text.size())) + 1);
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  text = valid;
  std::u32string line;
  auto next = text.begin();
  while (next != text.end() && line.size() < most_characters) {
    const char32_t c = utf8::next(next, text.end());
    const bool is_control = c < U' ' || (c >= 0x7F && c < 0xA0) || c == 0x2028 || c == 0x2029 ||
                            c == 0xFFFE || c == 0xFFFF;
    line += is_control ? U' ' : c;
  }
  return to_utf8(line) + (next != text.end() ? "…" : "");
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string lower = to_lower(word);
  std::string_view best;
  std::size_t best_distance = (word.size() / 3) + 2;
  for (const std::string_view candidate : candidates) {
    const std::size_t distance = edit_distance(lower, to_lower(candidate));
    if (distance >= std::min(best_distance, candidate.size())) continue;
    best = candidate;
    best_distance = distance;
  }
  return best;
}

std::string suggest(std::string_view word, std::span<const std::string_view> choices) {
  const std::string_view nearest = nearest_word(word, choices);
  if (!nearest.empty()) return fmt::format("; did you mean \"{}\"?", nearest);
  return fmt::format("; the choices are {}", fmt::join(choices, ", "));
}

std::string describe_character(char32_t code_point) {
  std::string text = fmt::format("U+{:04X}", static_cast<unsigned>(code_point));
  const bool control = code_point < 0x20 || (code_point >= 0x7F && code_point < 0xA0);
  const bool surrogate_or_private = code_point >= 0xD800 && code_point < 0xF900;
  if (control || surrogate_or_private || code_point >= 0xF0000) return text;
  return fmt::format("{} '{}'", text, to_utf8(code_point));
}

}  // namespace isoglyph
