#include <gtest/gtest.h>

#include "field/field.hpp"

namespace isoglyph::test {
namespace {

TEST(Kernels, RunOnTheProcessorsVectors) {
  const std::string_view name = vector_target_name();
#if defined(__wasm__)
  EXPECT_EQ(name, "WASM");
#elif defined(__aarch64__)
  EXPECT_TRUE(name.starts_with("NEON") || name.starts_with("SVE")) << name;
#else
  EXPECT_TRUE(name.starts_with("AVX") || name == "SSE4") << name;
#endif
}

}  // namespace
}  // namespace isoglyph::test
