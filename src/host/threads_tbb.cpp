#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include "host/threads.hpp"

namespace isoglyph {
namespace {

/// Finishes its tasks when it ends. One that came too late to help may still be queued then, and
/// would be leaked at exit, or run after the library is unloaded.
class Arena {
 public:
  explicit Arena(int threads) : arena_(threads) {}
  Arena(const Arena&) = delete;
  Arena(Arena&&) = delete;
  Arena& operator=(const Arena&) = delete;
  Arena& operator=(Arena&&) = delete;
  ~Arena() {
    if (arena_.is_active()) arena_.execute([this] { tasks_.wait(); });
  }

  void submit(std::function<void()> task) { arena_.enqueue(tasks_.defer(std::move(task))); }

 private:
  tbb::task_arena arena_;
  /// Isolated, so that cancelling a oneTBB algorithm of the caller does not cancel these.
  tbb::task_group_context context_{tbb::task_group_context::isolated};
  tbb::task_group tasks_{context_};
};

}  // namespace

Executor make_system_executor() {
  const int threads = tbb::info::default_concurrency();
  const auto arena = std::make_shared<Arena>(threads);
  return {[arena](std::function<void()> task) { arena->submit(std::move(task)); }, threads};
}

}  // namespace isoglyph
