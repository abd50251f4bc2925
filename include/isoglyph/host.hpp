#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "isoglyph/error.hpp"

// The engine does no I/O and starts no thread. It asks a Host for fonts, images, documents and
// threads. docs/hosts.md has examples.

namespace isoglyph {

/// The contents of a file. Copies share the same memory, which is never written to.
class Bytes {
 public:
  Bytes() = default;
  /// Refers to your memory without copying it. With no `owner`, the memory must outlive every
  /// object that uses the Host. With an `owner`, the library keeps the owner for as long as it
  /// needs the memory.
  Bytes(const void* data, std::size_t size, std::shared_ptr<const void> owner = {})
      : view_(static_cast<const char*>(data), data != nullptr ? size : 0),
        owner_(std::move(owner)) {}
  /// Takes over a std::string, or a std::vector of bytes.
  template <class Container>
    requires(sizeof(typename Container::value_type) == 1 &&
             requires { typename Container::allocator_type; })
  explicit Bytes(Container bytes) {
    const auto owner = std::make_shared<const Container>(std::move(bytes));
    *this = Bytes(owner->data(), owner->size(), owner);
  }

  [[nodiscard]] std::string_view view() const { return view_; }

 private:
  std::string_view view_;
  std::shared_ptr<const void> owner_;
};

/// Your own job system or thread pool.
struct Executor {
  /// Runs `task` once, on any thread, now or later. It is called from your tasks too, so it must be
  /// thread-safe. The thread that called the library also works, and never waits for a task that
  /// has not started, so a busy pool cannot cause a deadlock.
  std::function<void(std::function<void()> task)> submit{};
  /// How many threads may work on one job, counting the thread that called the library. It must be
  /// given with `submit`. Without `submit`, it limits the library's own threads, and 0 is no limit.
  int threads = 0;
};

/// Describes text that none of a style's fonts can draw.
struct FallbackRequest {
  std::u32string_view characters;  ///< One grapheme cluster: a letter and any marks on it.
  std::string_view language;       ///< The style's BCP 47 tag. May be empty.
  int weight = 400;                ///< Of the style's first font: 400 is regular, and 700 is bold.
  bool italic = false;             ///< Whether the style's first font is italic or oblique.
};

/// Each callback is optional. Callbacks may be called from several threads at once.
struct HostOptions {
  /// Whether a name that is not a resource is looked up on the disk and among the installed fonts.
  /// Turn this off to keep the library to your own resources.
  bool use_system = true;

  /// Returns the resource of this name, for example from a game's pack file, or nothing if there is
  /// none. Names are normalised as paths are, so "a/../b" and "./b" arrive as "b". The Host caches
  /// each resource that is returned, but asks again for a name that was not found.
  std::function<std::optional<Bytes>(const std::string& name)> read_resource{};

  /// Returns the name of a font to try, or an empty string. It is asked before the installed fonts,
  /// and only for styles that have `system_fallback` on.
  std::function<std::string(const FallbackRequest& request)> fallback_font{};

  /// Without `submit`, the library's own threads do the work, if this build has them.
  Executor executor{};

  /// Finds the words in a run of Thai, Lao, Khmer or Burmese, which are written with no spaces.
  /// Returns the byte offsets in the UTF-8 `text` at which a line may break. Without this callback
  /// ICU's dictionaries are used, if this build has ICU.
  std::function<std::vector<std::size_t>(std::string_view text, std::string_view language)>
      word_breaks{};
};

/// Supplies the bytes behind each name in a style or a scene, and keeps the fonts that are open.
/// A name is looked up among the added resources, then through `read_resource`, then on the disk,
/// and, for a font, among the installed fonts.
///
/// Copies of a Host share one state, and any number of threads may use it at once. All the objects
/// that are given the same Host share each font, which is opened once.
class ISOGLYPH_API Host {
 public:
  /// A Host with the default options.
  ISOGLYPH_ABI Host();
  ISOGLYPH_ABI explicit Host(HostOptions options);
  // A Host that has been moved from stays usable, like a copy.
  Host(const Host&) = default;
  Host(Host&& other) noexcept { *this = other; }
  Host& operator=(const Host&) = default;
  Host& operator=(Host&& other) noexcept { return *this = other; }
  ~Host() = default;

  /// Makes `bytes` the resource of this name: a font, an image, a style, a scene, or an atlas's
  /// JSON or page. A Typesetter that has already used an older resource of this name keeps using
  /// the older one.
  void add(const std::string& name, Bytes bytes);
  /// Forgets a resource that was added or read. Its memory is released once nothing uses it.
  void remove(const std::string& name);

 private:
  friend class Services;
  explicit Host(std::shared_ptr<class Services> services) : services_(std::move(services)) {}

  std::shared_ptr<class Services> services_;
};

}  // namespace isoglyph
