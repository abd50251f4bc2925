// Opening a font through a Host. The host shares each font among all who ask for it.

#include <deque>
#include <map>
#include <mutex>

#include "base/paths.hpp"
#include "base/services.hpp"
#include "font/font.hpp"
#include "font/font_file.hpp"

namespace isoglyph {

/// Finds a font again for as long as something uses it. It also keeps the latest few fonts alive,
/// for callers that open a font for each glyph.
class FontCache {
 public:
  static FontCache& of(Services& services) {
    std::call_once(services.font_cache_made, [&] {
      services.font_cache = std::make_shared<FontCache>();
      services.on_change(
          [cache = services.font_cache.get()](const std::string& name) { cache->forget(name); });
    });
    return *services.font_cache;
  }

  /// `resource` has the font's bytes, or else they are read from `system`.
  Font open(const FontLocation& location, const std::vector<AxisSetting>& settings,
            const std::optional<Bytes>& resource, System* system) {
    const std::string name = portable_text(location.path);
    // A file may be rewritten, and another thread may have just replaced a resource.
    const std::string version =
        resource ? fmt::format("{} bytes at {}", resource->view().size(),
                               fmt::ptr(std::to_address(resource->view().begin())))
                 : system->file_version(location.path);
    const Key key{name, version, location.face, to_text({"", {}, settings})};
    const Key file_key{name, version, location.face & kFaceMask, ""};
    std::shared_ptr<Font::State> evicted;  // It is released after the lock.
    const std::scoped_lock lock(mutex_);
    if (std::shared_ptr<Font::State> state = fonts_[key].lock()) return Font(std::move(state));

    std::shared_ptr<const FontFile> file = files_[file_key].lock();
    std::erase_if(files_, [](const auto& one) { return one.second.expired(); });
    std::erase_if(fonts_, [](const auto& one) { return one.second.expired(); });
    if (!file) {
      file = std::make_shared<const FontFile>(
          location.path, resource ? *resource : system->map_file(location.path), location.face);
    }
    Font font(file, location.face, settings);
    files_[file_key] = file;
    fonts_[key] = font.state_;
    latest_.emplace_back(name, font.state_);
    if (latest_.size() > kFontsKeptAlive) {
      evicted = std::move(latest_.front().second);
      latest_.pop_front();
    }
    return font;
  }

 private:
  static constexpr std::size_t kFontsKeptAlive = 16;

  struct Key {
    std::string name;
    std::string version;
    int face = 0;
    std::string settings;

    auto operator<=>(const Key&) const = default;
  };
  using Latest = std::deque<std::pair<std::string, std::shared_ptr<Font::State>>>;

  void forget(const std::string& name) {
    Latest before;  // It is released after the lock.
    const std::scoped_lock lock(mutex_);
    before = latest_;
    std::erase_if(latest_, [&](const auto& one) { return one.first == name; });
    std::erase_if(files_, [&](const auto& one) { return one.first.name == name; });
    std::erase_if(fonts_, [&](const auto& one) { return one.first.name == name; });
  }

  std::mutex mutex_;
  std::map<Key, std::weak_ptr<const FontFile>> files_;
  std::map<Key, std::weak_ptr<Font::State>> fonts_;
  Latest latest_;
};

namespace {

Font open_font(const FontRequest& request, Services& services) {
  FontLocation location{to_path(request.name)};
  const std::optional<Bytes> resource = services.find_resource(location.path);
  System* system = services.allowed_system();
  if (!resource && (system == nullptr || !system->has_file(location.path))) {
    if (services.families) {
      throw UnusableFont(
          ErrorCode::not_found,
          request.name == FontRequest().name
              ? "none is named, and no family has been added"
              : fmt::format("there is no family \"{}\"; add it, or give the address of its file",
                            request.name));
    }
    if (system == nullptr) {
      const std::string message = fmt::format(
          "the host has no font \"{}\"; give it one of that name, or name another", request.name);
      // As with files, a list of fallbacks does without a missing family, but not without a file.
      if (looks_like_a_path(request.name)) throw Error(ErrorCode::not_found, message);
      throw UnusableFont(ErrorCode::not_found, message);
    }
    if (looks_like_a_path(request.name))
      fail(ErrorCode::not_found, "there is no font file {}; check the path", request.name);
    try {
      location = system->find_font(request.name);
    } catch (const UnusableFont& error) {
      if (!services.has_resources()) throw;
      throw UnusableFont(
          error.code(),
          fmt::format("{}. The host has no resource of that name either", error.what()));
    }
  }
  if (request.face) location.face = *request.face;
  return FontCache::of(services).open(location, request.axes, resource, system);
}

}  // namespace

Font::Font(const FontRequest& request, const Host& host)
    : Font(open_font(request, Services::of(host))) {}

Font open_installed_font(const FontLocation& location, const Host& host) {
  Services& services = Services::of(host);
  return FontCache::of(services).open(location, {}, std::nullopt, services.system());
}

}  // namespace isoglyph
