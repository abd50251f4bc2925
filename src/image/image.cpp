#include "image/image.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace isoglyph {

void* allocate_zeros(std::size_t bytes) {
  // calloc leaves the clearing of a large block to the threads that first touch it.
  void* const memory = std::calloc(bytes, 1);  // NOLINT(*-no-malloc)
  if (memory == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  // Touching an atlas's small pages one by one takes a tenth of the time of a bake.
  constexpr std::size_t kHugePageBytes = std::size_t{1} << 21U;
  void* start = memory;
  if (std::align(kHugePageBytes, kHugePageBytes, start, bytes) != nullptr)
    madvise(start, bytes / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
#endif
  return memory;
}

}  // namespace isoglyph
