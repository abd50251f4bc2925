#include "text/breaks.hpp"

#include <algorithm>
#include <numeric>

#include <unicode/ubidi.h>
#include <unicode/ubrk.h>

#include "base/error.hpp"

namespace isoglyph {
namespace {

// Below these, no character combines with another, and none runs from right to left.
constexpr char16_t kFirstCombining = 0x300;
constexpr char16_t kFirstRightToLeft = 0x590;

bool is_all_below(std::u16string_view text, char16_t limit) {
  return std::ranges::all_of(text, [&](char16_t unit) { return unit < limit; });
}

void check(UErrorCode status) {
  if (U_FAILURE(status) != 0)
    fail("ICU failed with {}; check its installation", u_errorName(status));
}

UBreakIterator* open_rules(UBreakIteratorType type, const std::string& language) {
  UErrorCode status = U_ZERO_ERROR;
  UBreakIterator* iterator = ubrk_open(type, language.c_str(), nullptr, 0, &status);
  check(status);
  return iterator;
}

std::vector<std::size_t> list_boundaries(UBreakIterator* iterator, std::u16string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  // NOLINTNEXTLINE(*-stringview-data-usage): the length goes with it.
  ubrk_setText(iterator, text.data(), static_cast<std::int32_t>(text.size()), &status);
  check(status);
  std::vector<std::size_t> ends;
  for (std::int32_t end = ubrk_next(iterator); end != UBRK_DONE; end = ubrk_next(iterator)) {
    ends.push_back(static_cast<std::size_t>(end));
  }
  return ends;
}

}  // namespace

void Breaks::Close::operator()(UBreakIterator* iterator) const { ubrk_close(iterator); }

std::vector<std::size_t> Breaks::clusters(std::u16string_view text) {
  if (is_all_below(text, kFirstCombining)) {
    std::vector<std::size_t> ends(text.size());
    std::iota(ends.begin(), ends.end(), std::size_t{1});
    return ends;
  }
  if (!clusters_) clusters_.reset(open_rules(UBRK_CHARACTER, ""));
  return list_boundaries(clusters_.get(), text);
}

std::vector<std::size_t> Breaks::lines(std::u16string_view text, const std::string& language) {
  if (!lines_ || language != line_language_) {
    lines_.reset(open_rules(UBRK_LINE, language));
    line_language_ = language;
  }
  return list_boundaries(lines_.get(), text);
}

std::vector<std::uint8_t> bidi_levels(std::u16string_view text, int base) {
  std::vector<std::uint8_t> levels(text.size());
  if (text.empty() || (base < 1 && is_all_below(text, kFirstRightToLeft))) return levels;
  const std::unique_ptr<UBiDi, decltype(&ubidi_close)> bidi(ubidi_open(), ubidi_close);
  UErrorCode status = U_ZERO_ERROR;
  // NOLINTNEXTLINE(*-stringview-data-usage): the length goes with it.
  ubidi_setPara(bidi.get(), text.data(), static_cast<std::int32_t>(text.size()),
                base < 0 ? UBIDI_DEFAULT_LTR : static_cast<UBiDiLevel>(base), nullptr, &status);
  const UBiDiLevel* found = ubidi_getLevels(bidi.get(), &status);
  check(status);
  std::copy_n(found, levels.size(), levels.begin());
  return levels;
}

std::vector<std::int32_t> visual_order(const std::vector<std::uint8_t>& levels) {
  std::vector<std::int32_t> order(levels.size());
  ubidi_reorderVisual(levels.data(), static_cast<std::int32_t>(levels.size()), order.data());
  return order;
}

}  // namespace isoglyph
