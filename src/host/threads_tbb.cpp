#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

#include "host/threads.hpp"

namespace isoglyph {

Executor make_system_executor() {
  const int threads = tbb::info::default_concurrency();
  const auto arena = std::make_shared<tbb::task_arena>(threads);
  return {[arena](std::function<void()> task) { arena->enqueue(std::move(task)); }, threads};
}

}  // namespace isoglyph
