#pragma once

#include <algorithm>
#include <functional>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

namespace isoglyph {

/// 0 is all cores.
inline int thread_count(int wanted) {
  const int cores = tbb::info::default_concurrency();
  return wanted <= 0 ? cores : std::min(wanted, cores);
}

/// What `work` does in parallel takes at most so many threads.
inline void with_threads(int threads, const std::function<void()>& work) {
  tbb::task_arena(thread_count(threads)).execute(work);
}

}  // namespace isoglyph
