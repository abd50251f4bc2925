#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>

namespace isoglyph::test {

/// Reads an input as a series of choices, so that any bytes describe something valid. After the
/// last byte, each choice is the first.
class Choices {
 public:
  explicit Choices(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool are_left() const { return !rest_.empty(); }

  /// `count` is at most 256.
  int below(int count) {
    if (rest_.empty()) return 0;
    const int byte = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    return byte % count;
  }
  bool flag() { return below(2) == 1; }

  template <class Items>
  auto one_of(const Items& items) {
    return items[static_cast<std::size_t>(below(static_cast<int>(items.size())))];
  }

  /// Mostly from `least` to `most`, and now and then a number that no caller should give.
  double number(double least, double most) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    constexpr std::array kOdd{std::numeric_limits<double>::quiet_NaN(),
                              kInfinity,
                              -kInfinity,
                              3e38,
                              -1e9,
                              1e-30,
                              3e4,
                              -1.0};
    constexpr int kUsual = 248;
    const int step = below(256);
    if (step >= kUsual) return kOdd.at(static_cast<std::size_t>(step - kUsual));
    return least + ((most - least) * step / (kUsual - 1));
  }
  float single(double least, double most) { return static_cast<float>(number(least, most)); }

  /// Up to 63 of the input's own bytes.
  std::string text() {
    const auto size = static_cast<std::size_t>(below(64));
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return std::string(taken);
  }

 private:
  std::string_view rest_;
};

}  // namespace isoglyph::test
