#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace isoglyph {

/// A file from the page.
struct Upload {
  std::string name;
  std::string_view bytes;
};

/// The files that the studio may access: those in the scene's folder, and those that the scene
/// named when it was opened.
class SceneFolder {
 public:
  explicit SceneFolder(const std::filesystem::path& folder);

  [[nodiscard]] const std::filesystem::path& path() const { return folder_; }
  void admit(const std::filesystem::path& file);
  [[nodiscard]] bool contains(const std::filesystem::path& file) const;
  /// Fails for any other file. The error does not reveal whether the file exists.
  void require_within(const std::filesystem::path& file) const;

  /// Copies in an image, an icon, a font or map data, without overwriting another file, and returns
  /// the name that it got. Any further files are companions of the first, such as a shapefile's
  /// .dbf.
  [[nodiscard]] std::string add(std::span<const Upload> files) const;
  /// The names of the font files in the folder, sorted. Subfolders are not searched.
  [[nodiscard]] std::vector<std::string> fonts() const;

 private:
  std::filesystem::path folder_;
  std::set<std::filesystem::path> admitted_;
};

bool names_an_image(const std::filesystem::path& file);
/// Whether `file` is a regular file, not a link, that holds exactly these bytes.
bool has_bytes(const std::filesystem::path& file, std::string_view bytes);

/// `name` for the number 1, and then "name-2.png" and so on.
std::filesystem::path numbered(const std::filesystem::path& name, int number);

}  // namespace isoglyph
