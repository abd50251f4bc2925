// Connects a live map's ViewSelector and LabelDisplay. On the web, src/wasm/map.cpp does that.

#include "isoglyph/map_labels.hpp"

#include <atomic>
#include <mutex>

#include "base/services.hpp"
#include "live/label_display.hpp"
#include "live/view_selector.hpp"

namespace isoglyph {
namespace {

/// A task on the executor checks this often whether the user's thread wants the lock.
constexpr double kSliceSeconds = 0.002;

/// The selector, and the request that it is working on. A task may outlive its MapLabels.
struct Placer {
  Placer(const MapLabelOptions& options, const Host& host) : selector(options, host) {}

  std::atomic<bool> is_wanted_by_user = false;
  std::atomic<bool> has_task = false;
  std::mutex mutex;  ///< Guards the members below.
  live::ViewSelector selector;
  std::optional<live::ViewRequest> request;
  std::optional<live::ViewReply> reply;
  std::exception_ptr failure;

  /// Also tells any running task to stop, or the task would keep the mutex until it is done.
  std::unique_lock<std::mutex> lock_for_user() {
    is_wanted_by_user = true;
    std::unique_lock lock(mutex);
    is_wanted_by_user = false;
    return lock;
  }

  void work(double seconds) {
    try {
      if (request) reply = selector.select(*request, seconds);
    } catch (...) {
      failure = std::current_exception();
      reply.emplace();
    }
    if (reply && !reply->is_partial) request.reset();
  }

  void run_task() {
    {
      const std::scoped_lock lock(mutex);
      while (request && !reply && !is_wanted_by_user) work(kSliceSeconds);
    }
    has_task = false;
  }
};

}  // namespace

class MapLabels::State {
 public:
  State(const LabelBatch& batch, const MapLabelOptions& options)
      : batch_(batch.state_),
        host_(batch.host()),
        on_warning_(options.on_warning),
        uses_executor_(options.use_executor),
        display_(batch_, options, host_),
        placer_(std::make_shared<Placer>(options, host_)) {}
  State(const State&) = delete;
  State(State&&) = delete;
  State& operator=(const State&) = delete;
  State& operator=(State&&) = delete;
  ~State() { placer_->is_wanted_by_user = true; }

  live::LabelDisplay& display() { return display_; }

  /// Runs `change(selector, on_warning)`. Warnings are passed on afterwards, so that the user's
  /// function may use the map.
  bool change(const std::function<bool(live::ViewSelector&, const OnWarning&)>& change) {
    std::vector<std::string> warnings;
    bool result = false;
    {
      const auto lock = placer_->lock_for_user();
      result = change(placer_->selector,
                      [&](const std::string& message) { warnings.push_back(message); });
    }
    display_.ask_again();
    if (on_warning_) std::ranges::for_each(warnings, on_warning_);
    return result;
  }

  bool update(const MapFrame& frame) {
    if (std::isnan(frame.budget_seconds)) fail("a map's frame needs a budget that is a number");
    display_.look(frame.camera, frame.time_seconds);
    const Executor* executor = uses_executor_ && std::isfinite(frame.budget_seconds)
                                   ? &Services::of(host_).executor()
                                   : nullptr;
    if (executor == nullptr || !executor->submit) {
      const auto lock = placer_->lock_for_user();
      take_reply();
      // With an unlimited budget, drop an earlier frame's request and solve this frame's view.
      if (placer_->request && !std::isfinite(frame.budget_seconds)) withdraw_request();
      ask();
      placer_->work(frame.budget_seconds);
      take_reply();
    } else if (const std::unique_lock lock(placer_->mutex, std::try_to_lock); lock) {
      take_reply();
      ask();
      needs_task_ = placer_->request.has_value();
    }
    if (needs_task_ && executor != nullptr && executor->submit) start_task(*executor);
    return display_.show();
  }

 private:
  void start_task(const Executor& executor) {
    if (placer_->has_task.exchange(true)) return;
    try {
      executor.submit([placer = placer_] { placer->run_task(); });
    } catch (...) {
      placer_->has_task = false;
      throw;
    }
  }

  void ask() {
    if (const std::optional<live::ViewRequest> request = display_.next_request())
      placer_->request = request;
  }

  void withdraw_request() {
    placer_->selector.store().release_indices();
    display_.receive({});
    display_.ask_again();
  }

  void take_reply() {
    if (std::optional<live::ViewReply> reply = std::exchange(placer_->reply, {}))
      display_.receive(std::move(*reply));
    if (placer_->failure) std::rethrow_exception(std::exchange(placer_->failure, {}));
  }

  LabelBatch batch_;
  Host host_;
  OnWarning on_warning_;
  bool uses_executor_;
  bool needs_task_ = false;
  live::LabelDisplay display_;
  std::shared_ptr<Placer> placer_;
};

MapLabels::MapLabels(LabelBatch& batch, const MapLabelOptions& options)
    : state_(std::make_unique<State>(batch, options)) {}
MapLabels::MapLabels(MapLabels&&) noexcept = default;
MapLabels& MapLabels::operator=(MapLabels&&) noexcept = default;
MapLabels::~MapLabels() = default;

void MapLabels::set_layer(const std::string& layer, std::string geojson) {
  state_->change([&](live::ViewSelector& selector, const OnWarning& on_warning) {
    selector.store().put(layer, std::move(geojson), {.replaces = true}, on_warning);
    selector.store().finish_replacing(layer, on_warning);
    return true;
  });
}

void MapLabels::put_features(const std::string& layer, std::string geojson) {
  state_->change([&](live::ViewSelector& selector, const OnWarning& on_warning) {
    selector.store().put(layer, std::move(geojson), {}, on_warning);
    return true;
  });
}

bool MapLabels::remove_feature(const std::string& layer, const std::string& id) {
  return state_->change([&](live::ViewSelector& selector, const OnWarning&) {
    return selector.store().remove(layer, id);
  });
}

bool MapLabels::remove_layer(const std::string& layer) {
  return state_->change([&](live::ViewSelector& selector, const OnWarning&) {
    return selector.store().remove_layer(layer);
  });
}

bool MapLabels::set_pinned(const std::string& layer, const std::string& id, bool is_pinned) {
  return state_->change([&](live::ViewSelector& selector, const OnWarning&) {
    return selector.set_pinned(layer, id, is_pinned);
  });
}

bool MapLabels::update(const MapFrame& frame) { return state_->update(frame); }

std::vector<ShownName> MapLabels::names() const { return state_->display().names(); }

std::optional<ShownName> MapLabels::name_at(double x, double y) const {
  return state_->display().name_at({x, y});
}

}  // namespace isoglyph
