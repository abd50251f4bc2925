// A module's heap.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include <malloc.h>
#include <unistd.h>

#include "web.hpp"

// NOLINTBEGIN(*-no-malloc, *-owning-memory)

#ifdef __wasm__
/// New memory from growing the heap is already zero, so this calloc does not clear it. An atlas
/// then costs time and memory only for the rows that are used.
extern "C" __attribute__((no_builtin)) void* calloc(std::size_t count, std::size_t item_size) {
  std::size_t size = 0;
  if (__builtin_mul_overflow(count, item_size, &size)) return nullptr;
  char* const old_end = static_cast<char*>(sbrk(0));
  char* const block = static_cast<char*>(std::malloc(size));
  if (block != nullptr && block < old_end)
    std::memset(block, 0, std::min(size, static_cast<std::size_t>(old_end - block)));
  return block;
}

WEB_EXPORT std::size_t web_bytes_in_use() { return mallinfo().uordblks; }
#endif

/// Returns the `release` function of an isoglyph_bytes whose bytes JavaScript has put on the heap.
WEB_EXPORT decltype(&std::free) web_release_function() { return &std::free; }

// NOLINTEND(*-no-malloc, *-owning-memory)
