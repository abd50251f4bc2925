// Linked with the program's own objects, this keeps its kernels to AVX2, which most users have.

#include <hwy/targets.h>

namespace {

// Highway gives the better targets the lower bits.
[[maybe_unused]] const bool kIsHeld = []() noexcept {
  hwy::GetChosenTarget().Update(hwy::SupportedTargets() & ~(HWY_AVX2 - 1));
  return true;
}();

}  // namespace
