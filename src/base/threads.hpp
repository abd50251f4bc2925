#pragma once

#include <algorithm>
#include <functional>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

namespace isoglyph {

/// What `work` does in parallel takes at most so many threads. 0 is all cores.
inline void with_threads(int threads, const std::function<void()>& work) {
  const int cores = tbb::info::default_concurrency();
  tbb::task_arena(threads <= 0 ? cores : std::min(threads, cores)).execute(work);
}

}  // namespace isoglyph
