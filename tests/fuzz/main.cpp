// libFuzzer's way in, for scripts/fuzz. It passes over a flag with two dashes, such as
// --target=svg.

#include <cstdint>
#include <span>

#include "fuzz/targets.hpp"

namespace {
std::string_view target;
}

// NOLINTBEGIN(readability-*): these are libFuzzer's declarations.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  constexpr std::string_view kFlag = "--target=";
  for (const std::string_view word : std::span(*words, static_cast<std::size_t>(*count))) {
    if (word.starts_with(kFlag)) target = word.substr(kFlag.size());
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  isoglyph::test::try_input(target, std::string(bytes, bytes + size));
  return 0;
}
// NOLINTEND(readability-*)
