#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace isoglyph {

/// The files that the studio may reach: those in the scene's folder, and those that the scene named
/// when it was opened.
class SceneFolder {
 public:
  explicit SceneFolder(const std::filesystem::path& folder);

  [[nodiscard]] const std::filesystem::path& path() const { return folder_; }
  void admit(const std::filesystem::path& file);
  /// Fails the same way whether or not the file is there.
  void require_within(const std::filesystem::path& file) const;

  /// Copies in an image, a font or GeoJSON, under a name that no other file has, and returns that.
  [[nodiscard]] std::string add(const std::string& name, const std::string& bytes) const;
  /// Those in the folder itself, by name.
  [[nodiscard]] std::vector<std::string> fonts() const;

 private:
  std::filesystem::path folder_;
  std::set<std::filesystem::path> admitted_;
};

bool names_an_image(const std::filesystem::path& file);

/// `name`, and then "name-2.png" and so on.
std::filesystem::path numbered(const std::filesystem::path& name, int number);

}  // namespace isoglyph
