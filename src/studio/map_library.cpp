#include "studio/map_library.hpp"

#include <algorithm>

#include "base/paths.hpp"
#include "formats/json_reader.hpp"
#include "host/files.hpp"
#include "isoglyph/scene.hpp"
#include "place/background.hpp"
#include "studio/document.hpp"
#include "studio/scene_folder.hpp"

namespace isoglyph {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostRecentMaps = 50;
constexpr std::size_t kMostNameBytes = 120;
constexpr std::string_view kRecentFile = "recent.json";

/// Tells a scene from a file of rules or data, which are JSON too.
bool is_scene(const fs::path& file) {
  constexpr std::size_t kMostSceneBytes = std::size_t{64} << 20U;
  try {
    return read_file(file, kMostSceneBytes).find("\"labels\"") != std::string::npos;
  } catch (const Error&) {
    return false;
  }
}

/// Includes the scenes that exist only as unsaved work.
void add_scenes_in(const fs::path& folder, std::vector<fs::path>& scenes) {
  constexpr std::string_view kUnsaved = ".unsaved";
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    const std::string name = path_text(entry.path().filename());
    const fs::path scene = name.starts_with('.') && name.ends_with(kUnsaved)
                               ? folder / to_path(name.substr(1, name.size() - 1 - kUnsaved.size()))
                               : entry.path();
    if (scene.extension() == ".json" && is_scene(entry.path())) scenes.push_back(scene);
  }
}

}  // namespace

fs::path latest_file_of(const fs::path& scene) {
  const fs::path unsaved = Document::unsaved_path(scene);
  return is_plain_file(unsaved) ? unsaved : scene;
}

MapLibrary::MapLibrary(const fs::path& maps, const fs::path& data,
                       std::function<void(const fs::path&)> write_demo)
    : maps_(fs::weakly_canonical(fs::absolute(maps))),
      data_(fs::weakly_canonical(fs::absolute(data))),
      write_demo_(std::move(write_demo)) {}

std::vector<fs::path> MapLibrary::recent() const {
  std::vector<fs::path> scenes;
  try {
    const SourceText text = read_source_text(data_ / kRecentFile);
    const JsonFile file{text.name};
    const JsonDocument document(text);
    for (const JsonValue& one : document.root(file).items()) scenes.push_back(to_path(one.text()));
  } catch (const Error&) {  // NOLINT(*-empty-catch): the list is only a help, and is written anew.
  }
  return scenes;
}

void MapLibrary::remember(const fs::path& scene) const {
  const fs::path real = fs::weakly_canonical(scene.parent_path()) / scene.filename();
  nlohmann::json all{path_text(real)};
  for (const fs::path& other : recent()) {
    if (other != real && all.size() < kMostRecentMaps && is_there(latest_file_of(other)))
      all.push_back(path_text(other));
  }
  try {
    make_folder(data_);
    const std::string text = all.dump(1, ' ', false, nlohmann::json::error_handler_t::replace);
    write_file(data_ / kRecentFile, {&text, 1});
  } catch (const Error&) {  // NOLINT(*-empty-catch): a map can be edited with no home folder.
  }
}

std::vector<fs::path> MapLibrary::folders() const {
  std::vector<fs::path> folders{data_ / "demo", maps_};
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(maps_, missing))
    folders.push_back(entry.path());
  return folders;
}

std::vector<MapLibrary::Entry> MapLibrary::list() const {
  std::vector<fs::path> scenes = recent();
  const std::size_t recent_count = scenes.size();
  for (const fs::path& folder : folders()) add_scenes_in(folder, scenes);
  std::error_code error;
  std::vector<Entry> entries;
  std::ptrdiff_t in_order = 0;
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    const fs::path latest = latest_file_of(scenes[i]);
    if (!is_plain_file(latest) || std::ranges::count(entries, scenes[i], &Entry::scene) > 0)
      continue;
    entries.push_back({scenes[i], fs::last_write_time(latest, error), latest != scenes[i]});
    in_order += i < recent_count ? 1 : 0;
  }
  std::ranges::sort(entries.begin() + in_order, entries.end(), std::greater(), &Entry::changed_at);
  return entries;
}

void MapLibrary::require_listed(const fs::path& scene) const {
  // The page asks for a thumbnail of each map, and `list` would read every scene each time.
  std::vector<fs::path> scenes = recent();
  for (const fs::path& folder : folders()) {
    if (folder == scene.parent_path()) add_scenes_in(folder, scenes);
  }
  if (std::ranges::count(scenes, scene) == 0 || !is_plain_file(latest_file_of(scene)))
    fail("the page opens only the maps in its list; name another one on the command line");
}

fs::path MapLibrary::demo() const {
  fs::path scene = data_ / "demo" / "map.json";
  if (!fs::exists(scene)) write_demo_(scene);
  return scene;
}

bool MapLibrary::is_in_demo_folder(const fs::path& scene) const {
  std::error_code missing;
  return fs::equivalent(scene.parent_path(), data_ / "demo", missing);
}

std::optional<fs::path> MapLibrary::map_with_text(const std::string& text) const {
  for (const Entry& entry : list()) {
    try {
      if (read_source_text(entry.scene).text == text) return entry.scene;
    } catch (const Error&) {  // NOLINT(*-empty-catch): then it is not that one.
    }
  }
  return std::nullopt;
}

std::optional<fs::path> MapLibrary::map_over_copy_of(const fs::path& image) const {
  const std::string bytes = read_file(image, std::numeric_limits<std::int32_t>::max());
  for (const Entry& entry : list()) {
    try {
      const fs::path own =
          placing::lowest_image(load_scene(latest_file_of(entry.scene)).background);
      if (own.parent_path() == entry.scene.parent_path() && has_bytes(own, bytes) &&
          (own.parent_path().parent_path() == maps_ || is_in_demo_folder(entry.scene)))
        return entry.scene;
    } catch (const Error&) {  // NOLINT(*-empty-catch): then it is not that one.
    }
  }
  return std::nullopt;
}

fs::path MapLibrary::make_room_for(const std::string& name) const {
  if (trimmed(name).empty() || name.size() > kMostNameBytes)
    fail("a map's name needs from 1 to {} bytes", kMostNameBytes);
  const std::string stem = to_file_name(trimmed(name));
  make_folder(maps_);
  for (int number = 1;; ++number) {
    const std::string own = number == 1 ? stem : fmt::format("{}-{}", stem, number);
    const fs::path folder = maps_ / to_path(own);
    if (fs::exists(fs::symlink_status(folder))) continue;
    make_folder(folder);
    return folder / to_path(own + ".json");
  }
}

}  // namespace isoglyph
