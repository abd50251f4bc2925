// The backend that uses ICU.

#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/ucasemap.h>
#include <unicode/unorm2.h>
#include <utf8.h>

#include "base/error.hpp"
#include "unicode/common.hpp"
#include "unicode/unicode.hpp"

namespace isoglyph {
namespace {

using IcuBreaks = std::unique_ptr<UBreakIterator, decltype(&ubrk_close)>;
using IcuBidi = std::unique_ptr<UBiDi, decltype(&ubidi_close)>;

void check_icu(UErrorCode status) {
  if (U_FAILURE(status) != 0)
    fail("ICU failed with {}; check its installation", u_errorName(status));
}

UBreakIterator* open_rules(UBreakIteratorType type, const std::string& language) {
  UErrorCode status = U_ZERO_ERROR;
  UBreakIterator* iterator = ubrk_open(type, language.c_str(), nullptr, 0, &status);
  check_icu(status);
  return iterator;
}

std::vector<std::size_t> list_boundaries(UBreakIterator* iterator, std::u16string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  // NOLINTNEXTLINE(*-stringview-data-usage): the length goes with it.
  ubrk_setText(iterator, text.data(), static_cast<std::int32_t>(text.size()), &status);
  check_icu(status);
  std::vector<std::size_t> ends;
  for (std::int32_t end = ubrk_next(iterator); end != UBRK_DONE; end = ubrk_next(iterator)) {
    ends.push_back(static_cast<std::size_t>(end));
  }
  return ends;
}

IcuBidi resolve_bidi(std::u16string_view text, UBiDiLevel base) {
  IcuBidi bidi(ubidi_open(), ubidi_close);
  UErrorCode status = U_ZERO_ERROR;
  // NOLINTNEXTLINE(*-stringview-data-usage): the length goes with it.
  ubidi_setPara(bidi.get(), text.data(), static_cast<std::int32_t>(text.size()), base, nullptr,
                &status);
  check_icu(status);
  return bidi;
}

}  // namespace

const bool kHasDictionaryBreaks = true;

/// ICU's rules are slow to load, so they are kept.
struct Breaks::State {
  IcuBreaks clusters{nullptr, ubrk_close};
  IcuBreaks lines{nullptr, ubrk_close};
  std::string line_language;
};

Breaks::Breaks() = default;
Breaks::Breaks(Breaks&& other) noexcept = default;
Breaks& Breaks::operator=(Breaks&& other) noexcept = default;
Breaks::~Breaks() = default;

Breaks::State& Breaks::state() {
  if (!state_) state_ = std::make_unique<State>();
  return *state_;
}

std::vector<std::size_t> Breaks::clusters(std::u16string_view text) {
  if (unicode::is_all_below(text, unicode::kFirstCombining)) return unicode::end_of_each_unit(text);
  State& loaded = state();
  if (!loaded.clusters) loaded.clusters.reset(open_rules(UBRK_CHARACTER, ""));
  return list_boundaries(loaded.clusters.get(), text);
}

std::vector<std::size_t> Breaks::lines(std::u16string_view text, const std::string& language) {
  State& loaded = state();
  if (!loaded.lines || language != loaded.line_language) {
    loaded.lines.reset(open_rules(UBRK_LINE, language));
    loaded.line_language = language;
  }
  return list_boundaries(loaded.lines.get(), text);
}

std::vector<std::uint8_t> bidi_levels(std::u16string_view text, int base) {
  std::vector<std::uint8_t> levels(text.size());
  if (text.empty() || (base < 1 && unicode::is_all_below(text, unicode::kFirstRightToLeft)))
    return levels;
  const IcuBidi bidi =
      resolve_bidi(text, base < 0 ? UBIDI_DEFAULT_LTR : static_cast<UBiDiLevel>(base));
  UErrorCode status = U_ZERO_ERROR;
  const UBiDiLevel* found = ubidi_getLevels(bidi.get(), &status);
  check_icu(status);
  std::copy_n(found, levels.size(), levels.begin());
  return levels;
}

int first_strong_level(std::u16string_view text) {
  if (text.empty()) return -1;
  // Only a strong character overrides the default. ubidi_getBaseDirection would look into isolates.
  if (ubidi_getParaLevel(resolve_bidi(text, UBIDI_DEFAULT_RTL).get()) == 0) return 0;
  return ubidi_getParaLevel(resolve_bidi(text, UBIDI_DEFAULT_LTR).get()) == 1 ? 1 : -1;
}

bool is_canonically_equal(const std::string& a, const std::string& b) {
  if (!unicode::needs_normalizing(a) || !unicode::needs_normalizing(b)) return a == b;
  UErrorCode status = U_ZERO_ERROR;
  const std::u16string first = utf8::utf8to16(a);
  const std::u16string second = utf8::utf8to16(b);
  return unorm_compare(first.data(), static_cast<int>(first.size()), second.data(),
                       static_cast<int>(second.size()), 0, &status) == 0;
}

std::string to_upper(const std::string& text, const std::string& language) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UCaseMap, decltype(&ucasemap_close)> map(
      ucasemap_open(language.c_str(), 0, &status), ucasemap_close);
  // No character's upper case is over three times as long as the character.
  std::string capitals(3 * text.size(), 0);
  const int size =
      ucasemap_utf8ToUpper(map.get(), capitals.data(), static_cast<int>(capitals.size()),
                           text.data(), static_cast<int>(text.size()), &status);
  if (U_FAILURE(status) != 0) fail("cannot put \"{}\" in capitals: {}", text, u_errorName(status));
  capitals.resize(static_cast<std::size_t>(size));
  return capitals;
}

}  // namespace isoglyph
