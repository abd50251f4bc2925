// The calling thread works on a loop, and recruits helpers through the executor. It waits only for
// the helpers that have started. A helper that starts too late finds the loop closed and returns,
// so neither a busy executor nor a loop within a loop can cause a deadlock.

#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>

#include "base/services.hpp"

namespace isoglyph {
namespace {

/// The threads of one `with_threads`.
struct Team {
  const Executor* executor = nullptr;
  std::atomic<int> free_helpers = 0;
};

thread_local std::shared_ptr<Team>* current_team = nullptr;

class TeamScope {
 public:
  explicit TeamScope(std::shared_ptr<Team>* team) : outer_(std::exchange(current_team, team)) {}
  TeamScope(const TeamScope&) = delete;
  TeamScope(TeamScope&&) = delete;
  TeamScope& operator=(const TeamScope&) = delete;
  TeamScope& operator=(TeamScope&&) = delete;
  ~TeamScope() { current_team = outer_; }

 private:
  std::shared_ptr<Team>* outer_;
};

}  // namespace

struct WorkQueue::Loop : std::enable_shared_from_this<Loop> {
  std::size_t count = 0;
  const std::function<void(WorkQueue&)>* work = nullptr;
  std::shared_ptr<Team> team;  ///< Null if the loop is for one thread.
  std::atomic<std::size_t> next = 0;

  std::mutex mutex;  ///< Guards the members below.
  std::condition_variable all_done;
  int helpers_started = 0;
  int helpers_running = 0;
  std::exception_ptr error;
  std::size_t error_index = 0;

  void take_part(int worker) {
    WorkQueue queue(*this, worker);
    try {
      (*work)(queue);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!error || queue.current() < error_index) {
        error = std::current_exception();
        error_index = queue.current();
      }
    }
    next = count;
  }

  void help() {
    std::unique_lock lock(mutex);
    const bool is_open = next < count;
    if (is_open) {
      ++helpers_running;
      const int worker = ++helpers_started;
      lock.unlock();
      const TeamScope scope(&team);
      take_part(worker);
      lock.lock();
      --helpers_running;
    }
    ++team->free_helpers;
    if (is_open) all_done.notify_one();
  }

  void recruit() {
    int free = team->free_helpers;
    if (free > 0 && team->free_helpers.compare_exchange_strong(free, free - 1))
      team->executor->submit([loop = shared_from_this()] { loop->help(); });
  }
};

std::optional<std::size_t> WorkQueue::next() {
  const std::size_t index = loop_->next++;
  if (index >= loop_->count) return std::nullopt;
  current_ = index;
  // Try to recruit at each index, because another loop may have released a helper.
  if (loop_->team && index + 1 < loop_->count) loop_->recruit();
  return index;
}

int thread_count(const Host& host, int wanted) {
  if (wanted == 1) return 1;
  const int most = std::max(Services::of(host).executor().threads, 1);
  return wanted <= 0 ? most : std::min(wanted, most);
}

void with_threads(const Host& host, int threads, const std::function<void()>& work) {
  std::shared_ptr<Team> team;
  if (const int count = thread_count(host, threads); count > 1) {
    team = std::make_shared<Team>();
    team->executor = &Services::of(host).executor();
    team->free_helpers = count - 1;
  }
  const TeamScope scope(team ? &team : nullptr);
  work();
}

void run_workers(std::size_t count, const std::function<void(WorkQueue&)>& work) {
  if (current_team == nullptr || count < 2) {
    WorkQueue::Loop loop;
    loop.count = count;
    WorkQueue queue(loop, 0);
    work(queue);
    return;
  }
  const auto loop = std::make_shared<WorkQueue::Loop>();
  loop->count = count;
  loop->work = &work;
  loop->team = *current_team;
  loop->take_part(0);
  std::unique_lock lock(loop->mutex);
  loop->all_done.wait(lock, [&] { return loop->helpers_running == 0; });
  if (loop->error) std::rethrow_exception(std::exchange(loop->error, nullptr));
}

}  // namespace isoglyph
