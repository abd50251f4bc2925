#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct UBreakIterator;

namespace isoglyph {

/// Unicode's boundaries, from ICU. Its rules are slow to load, so they are kept.
class Breaks {
 public:
  /// The end of each grapheme cluster.
  std::vector<std::size_t> clusters(std::u16string_view text);
  /// Each place after which a line may end, the text's own end included.
  std::vector<std::size_t> lines(std::u16string_view text, const std::string& language);

 private:
  struct Close {
    void operator()(UBreakIterator* iterator) const;
  };
  std::unique_ptr<UBreakIterator, Close> clusters_, lines_;
  std::string line_language_;
};

/// The embedding level of each unit: odd where the text runs from right to left. `base` is 0, 1,
/// or negative to go by the first strong character.
std::vector<std::uint8_t> bidi_levels(std::u16string_view text, int base);

/// The places of runs with these levels, from left to right.
std::vector<std::int32_t> visual_order(const std::vector<std::uint8_t>& levels);

}  // namespace isoglyph
