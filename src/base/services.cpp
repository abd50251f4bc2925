#include "base/services.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/paths.hpp"

namespace isoglyph {

Services::Services(HostOptions options, std::unique_ptr<System> system, AtlasReader read_atlas)
    : options_(std::move(options)), system_(std::move(system)), read_atlas_(read_atlas) {
  const Executor& executor = options_.executor;
  if (executor.threads < (executor.submit ? 1 : 0))
    fail("an executor needs its number of threads, which is at least 1, not {}", executor.threads);
}

Host Services::empty_host() {
  return Host(std::make_shared<Services>(HostOptions(), nullptr, nullptr));
}

const Executor& Services::executor() {
  std::call_once(executor_made_, [&] {
    if (options_.executor.submit) return;
    const int most = options_.executor.threads;
    if (system_ && most != 1) options_.executor = system_->make_executor();
    if (!system_) options_.executor.threads = 1;
    if (most > 0) options_.executor.threads = std::min(options_.executor.threads, most);
  });
  return options_.executor;
}

void Services::on_change(std::function<void(const std::string&)> listener) {
  const std::scoped_lock lock(mutex_);
  on_change_ = std::move(listener);
}

void Services::change(const std::filesystem::path& name, std::optional<Bytes> bytes) {
  const std::string key = portable_text(name);
  std::unique_lock lock(mutex_);
  // Releasing the old bytes may run the user's code, so it waits until the lock is let go.
  const auto old = resources_.extract(key);
  if (bytes) resources_.emplace(key, std::move(*bytes));
  const auto listener = on_change_;
  lock.unlock();
  if (listener) listener(key);
}

void Services::add(const std::filesystem::path& name, Bytes bytes) {
  change(name, std::move(bytes));
}

void Services::remove(const std::filesystem::path& name) {
  change(name, std::nullopt);
  ++removals_;
}

bool Services::holds(const std::filesystem::path& name) {
  const std::scoped_lock lock(mutex_);
  return resources_.contains(portable_text(name));
}

bool Services::has_resources() {
  const std::scoped_lock lock(mutex_);
  return options_.read_resource || !resources_.empty();
}

std::optional<Bytes> Services::find_resource(const std::filesystem::path& name) {
  std::unique_lock lock(mutex_);
  if (resources_.empty() && !options_.read_resource) return std::nullopt;
  const std::string key = portable_text(name);
  if (const auto found = resources_.find(key); found != resources_.end()) return found->second;
  if (!options_.read_resource) return std::nullopt;
  lock.unlock();
  const std::optional<Bytes> bytes = options_.read_resource(key);
  if (!bytes) return std::nullopt;
  lock.lock();
  Bytes kept = resources_.try_emplace(key, *bytes).first->second;
  lock.unlock();
  return kept;
}

System& Services::system_for(const std::filesystem::path& name) const {
  System* system = allowed_system();
  if (system == nullptr) fail(ErrorCode::not_found, "the host has no resource {}", path_text(name));
  return *system;
}

bool Services::has(const std::filesystem::path& name) {
  System* system = allowed_system();
  return find_resource(name) || (system != nullptr && system->has_file(name));
}

std::string Services::read(const std::filesystem::path& name, std::size_t max_bytes) {
  const std::optional<Bytes> bytes = find_resource(name);
  if (!bytes) return system_for(name).read_file(name, max_bytes);
  require_size(path_text(name), bytes->view().size(), max_bytes);
  return std::string(bytes->view());
}

SourceText Services::read_text(const std::filesystem::path& name) {
  return to_source_text(path_text(name), read(name, kMaxTextFileBytes));
}

ByteReader Services::open(const std::filesystem::path& name) {
  const std::optional<Bytes> bytes = find_resource(name);
  if (!bytes) return system_for(name).open_file(name);
  return [owner = *bytes, rest = bytes->view()](std::span<char> buffer) mutable {
    const std::size_t count = rest.copy(buffer.data(), buffer.size());
    rest.remove_prefix(count);
    return count;
  };
}

void require_size(const std::string& name, std::uintmax_t size, std::size_t max_bytes) {
  if (size > max_bytes)
    fail(ErrorCode::over_limit, "{} is over the limit of {} MiB", name, max_bytes >> 20U);
}

}  // namespace isoglyph
