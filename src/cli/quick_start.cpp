// Highway 1.0.3's shared library spends 5 ms on timing the clock when it is loaded, which is a
// third of a small bake. The program needs only these two functions of it, so with that version it
// brings its own, and the linker drops the library.

#include <hwy/highway.h>

#if HWY_MAJOR == 1 && HWY_MINOR == 0 && HWY_PATCH <= 3 && HWY_ARCH_X86_64 && HWY_COMPILER_GCC_ACTUAL

// NOLINTBEGIN(readability-*): the names are Highway's, and the builtin's type varies.
std::int64_t hwy::SupportedTargets() {
#define HAS(feature) __builtin_cpu_supports(feature)
  const bool ssse3 = HAS("ssse3");
  const bool sse4 = ssse3 && HAS("sse4.1") && HAS("sse4.2") && HAS("pclmul") && HAS("aes");
  const bool avx2 = sse4 && HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("fma") && HAS("f16c");
  const bool avx3 = avx2 && HAS("avx512f") && HAS("avx512vl") && HAS("avx512dq") && HAS("avx512bw");
  return HWY_ENABLED_BASELINE | (ssse3 ? HWY_SSSE3 : 0) | (sse4 ? HWY_SSE4 : 0) |
         (avx2 ? HWY_AVX2 : 0) | (avx3 ? HWY_AVX3 : 0);
}

hwy::ChosenTarget& hwy::GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}
// NOLINTEND(readability-*)

#endif
