#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "isoglyph/host.hpp"

// Parallel loops on a Host's executor. A loop outside `with_threads` runs on the calling thread.

namespace isoglyph {

/// How many threads `with_threads` would use. A `wanted` of 0 asks for all that the host has.
int thread_count(const Host& host, int wanted);

/// Runs `work`, and lets the loops in it use this many threads between them.
void with_threads(const Host& host, int threads, const std::function<void()>& work);

/// Hands out a loop's indices, in ascending order, to one of the threads that work on the loop.
class WorkQueue {
 public:
  struct Loop;
  WorkQueue(Loop& loop, int worker) : loop_(&loop), worker_(worker) {}

  /// Empty once no index is left.
  std::optional<std::size_t> next();
  /// The index that `next` last gave.
  [[nodiscard]] std::size_t current() const { return current_; }
  /// This worker's number: less than the count of threads, and unique within the loop.
  [[nodiscard]] std::size_t worker() const { return static_cast<std::size_t>(worker_); }

 private:
  Loop* loop_;
  int worker_;
  std::size_t current_ = 0;
};

/// Calls `work` once on each thread that joins the loop, so that each can have working memory of
/// its own. The calling thread gets index 0. If several indices throw, the lowest one's exception
/// is passed on, so an error does not depend on the number of threads.
void run_workers(std::size_t count, const std::function<void(WorkQueue&)>& work);

/// Calls `body(index)` for each index under `count`.
template <class Index, class Body>
void parallel_for(Index count, const Body& body) {
  run_workers(static_cast<std::size_t>(count), [&body](WorkQueue& queue) {
    while (const std::optional<std::size_t> index = queue.next()) body(static_cast<Index>(*index));
  });
}

/// The number of batches of `batch_size` items that `count` items make.
constexpr std::size_t batch_count(std::size_t count, std::size_t batch_size) {
  return (count + batch_size - 1) / batch_size;
}

}  // namespace isoglyph
