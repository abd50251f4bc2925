// A thread under Node.js is a whole JavaScript engine, and takes longer to start than a small atlas
// takes to bake. So submitting a task starts no thread. Instead, Node's main thread adds worker
// threads one at a time, while tasks are waiting. A parallel loop finishes even with no worker: see
// base/parallel.cpp.

#include "host/threads.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace isoglyph {
namespace {

int core_count() {
  static const int kCount = static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
  return kCount;
}

class Helpers {
 public:
  void submit(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    changed_.notify_one();
  }

  void add_one_if_needed() {
    {
      const std::scoped_lock lock(mutex_);
      if (std::ssize(tasks_) <= started_ - busy_ || started_ + 1 >= core_count()) return;
      ++started_;
    }
    try {
      std::thread([this] { serve(); }).detach();
    } catch (const std::system_error&) {  // NOLINT(*-empty-catch): the other threads do the work.
    }
  }

 private:
  [[noreturn]] void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return !tasks_.empty(); });
      const std::function<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      ++busy_;
      lock.unlock();
      task();
      lock.lock();
      --busy_;
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;
  int started_ = 0;
  int busy_ = 0;
};

/// The object is never destroyed, because its threads run until the process ends.
Helpers& helpers() {
  static auto* const kHelpers = new Helpers();
  return *kHelpers;
}

}  // namespace

Executor make_system_executor() {
  return {[](std::function<void()> task) { helpers().submit(std::move(task)); }, core_count()};
}

extern "C" void node_add_helper() { helpers().add_one_if_needed(); }

}  // namespace isoglyph
