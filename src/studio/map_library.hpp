#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace isoglyph {

/// The maps that the start screen offers: those that were opened lately, those in the user's folder
/// of maps, and those in the demo's folder. The page can open no other scene.
class MapLibrary {
 public:
  struct Entry {
    std::filesystem::path scene;
    std::filesystem::file_time_type changed_at;
    bool has_unsaved_work = false;
  };

  /// Each new map gets a folder in `maps`. `data` is a hidden folder for the demo and the list of
  /// recent maps. Neither folder is created before it is needed.
  MapLibrary(const std::filesystem::path& maps, const std::filesystem::path& data,
             std::function<void(const std::filesystem::path& scene)> write_demo);

  [[nodiscard]] const std::filesystem::path& maps_folder() const { return maps_; }
  /// The most recently opened map comes first.
  [[nodiscard]] std::vector<Entry> list() const;
  /// Fails for a scene that is not in `list`. The error does not reveal whether the file exists.
  void require_listed(const std::filesystem::path& scene) const;
  void remember(const std::filesystem::path& scene) const;

  /// The demo's scene. The demo is written first if it does not exist.
  [[nodiscard]] std::filesystem::path demo() const;
  [[nodiscard]] bool is_in_demo_folder(const std::filesystem::path& scene) const;

  /// A browser does not reveal a file's path, so these two functions find a map by its contents.
  [[nodiscard]] std::optional<std::filesystem::path> map_with_text(const std::string& text) const;
  [[nodiscard]] std::optional<std::filesystem::path> map_over_copy_of(
      const std::filesystem::path& image) const;

  /// Makes an empty folder for a map, and returns the path for its scene.
  [[nodiscard]] std::filesystem::path make_room_for(const std::string& name) const;

 private:
  [[nodiscard]] std::vector<std::filesystem::path> recent() const;
  /// The folders whose scenes are listed.
  [[nodiscard]] std::vector<std::filesystem::path> folders() const;

  std::filesystem::path maps_, data_;
  std::function<void(const std::filesystem::path&)> write_demo_;
};

/// The scene's file, or that of its unsaved work if it has any.
std::filesystem::path latest_file_of(const std::filesystem::path& scene);

}  // namespace isoglyph
