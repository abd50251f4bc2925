#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "base/system.hpp"
#include "base/text.hpp"

namespace isoglyph {

class FontCache;
class FontFamilies;
struct StoredAtlas;

/// The state behind a Host: the engine's only way to the world outside. Any thread may call it.
class Services {
 public:
  /// The parser of a baked atlas is passed in, because it belongs to a later layer than its users.
  using AtlasReader = StoredAtlas (*)(const std::filesystem::path& json, const Host& host);

  /// `system` may be null.
  Services(HostOptions options, std::unique_ptr<System> system, AtlasReader read_atlas);

  static Services& of(const Host& host) { return *host.services_; }
  /// A host with no resources and no system, for documents that name no resource.
  static Host empty_host();

  [[nodiscard]] const HostOptions& options() const { return options_; }
  /// Null in a build with no host layer.
  [[nodiscard]] System* system() const { return system_.get(); }
  /// The same, but also null if the user has turned files and installed fonts off.
  [[nodiscard]] System* allowed_system() const { return options_.use_system ? system() : nullptr; }
  [[nodiscard]] AtlasReader atlas_reader() const { return read_atlas_; }
  const Executor& executor();

  void add(const std::filesystem::path& name, Bytes bytes);
  void remove(const std::filesystem::path& name);
  /// Whether the user supplies any resources. If so, a message about a missing name mentions them.
  bool has_resources();
  /// Whether a resource of this name has been added, and not removed.
  bool holds(const std::filesystem::path& name);
  /// Goes up with each call of `remove`.
  [[nodiscard]] std::uint64_t removals() const { return removals_; }
  /// A resource that was added, or that the user's callback gives. It is never a file.
  std::optional<Bytes> find_resource(const std::filesystem::path& name);

  // Each of these takes a resource if there is one of that name, and otherwise a file.
  bool has(const std::filesystem::path& name);
  std::string read(const std::filesystem::path& name, std::size_t max_bytes);
  SourceText read_text(const std::filesystem::path& name);
  ByteReader open(const std::filesystem::path& name);

  /// Null unless the host fetches fonts on demand. Set it before the host is used.
  std::shared_ptr<FontFamilies> families;

  /// The font layer makes the cache when it first needs it.
  std::once_flag font_cache_made;
  std::shared_ptr<FontCache> font_cache;
  /// Sets the listener, which is the font cache, that is told when a resource is replaced or
  /// removed.
  void on_change(std::function<void(const std::string& name)> listener);

 private:
  [[nodiscard]] System& system_for(const std::filesystem::path& name) const;
  void change(const std::filesystem::path& name, std::optional<Bytes> bytes);

  HostOptions options_;
  std::unique_ptr<System> system_;
  AtlasReader read_atlas_;
  std::once_flag executor_made_;
  std::atomic<std::uint64_t> removals_ = 0;
  std::mutex mutex_;  ///< Guards the members below.
  std::map<std::string, Bytes> resources_;
  std::function<void(const std::string&)> on_change_;
};

/// Options that name no host get a new one, with the default options.
inline Host host_or_default(const std::optional<Host>& host) { return host ? *host : Host(); }

/// Fails if `size` is over `max_bytes`.
void require_size(const std::string& name, std::uintmax_t size, std::size_t max_bytes);

}  // namespace isoglyph
