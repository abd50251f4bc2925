#include "studio/scene_folder.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "font/font.hpp"
#include "host/files.hpp"
#include "image/decode.hpp"
#include "place/geojson.hpp"

namespace isoglyph {
namespace {

namespace fs = std::filesystem;

/// With links followed. Empty if it cannot be told.
fs::path real_path(const fs::path& file) {
  std::error_code error;
  // What is missing is resolved by its spelling alone, and what is then left may be a link.
  return fs::weakly_canonical(fs::weakly_canonical(file, error), error);
}

bool names_a_font(const fs::path& file) { return looks_like_a_path(file.filename().string()); }

}  // namespace

bool names_an_image(const fs::path& file) {
  const std::string extension = to_lower(file.extension().string());
  return extension == ".png" || extension == ".jpg" || extension == ".jpeg";
}

fs::path numbered(const fs::path& name, int number) {
  if (number == 1) return name;
  return name.parent_path() /
         fmt::format("{}-{}{}", name.stem().string(), number, name.extension().string());
}

SceneFolder::SceneFolder(const fs::path& folder) : folder_(fs::canonical(folder)) {}

void SceneFolder::admit(const fs::path& file) {
  if (const fs::path real = real_path(file); !real.empty()) admitted_.insert(real);
}

void SceneFolder::require_within(const fs::path& file) const {
  const fs::path real = real_path(file);
  if (admitted_.contains(real)) return;
  if (std::ranges::mismatch(folder_, real).in1 != folder_.end())
    fail(
        "the studio reaches no file outside the scene's folder; drop it on the page to copy it in");
  // Its pages could be anywhere.
  if (to_lower(file.extension().string()) == ".json")
    fail("the studio takes a baked atlas only if the scene's file names it");
}

std::string SceneFolder::add(const std::string& name, const std::string& bytes) const {
  const fs::path wanted = to_file_name(name);
  const bool is_data = to_lower(wanted.extension().string()) == ".geojson";
  if (!names_an_image(wanted) && !names_a_font(wanted) && !is_data)
    fail("{} is neither a PNG, a JPEG, a font nor GeoJSON", on_one_line(name));
  if (is_data) placing::read_geojson(to_source_text(on_one_line(name), bytes));
  fs::path file;
  for (int number = 1; fs::exists(fs::symlink_status(file = folder_ / numbered(wanted, number)));
       ++number) {
    if (fs::is_regular_file(fs::symlink_status(file)) && fs::file_size(file) == bytes.size() &&
        read_file(file, bytes.size()) == bytes)
      return file.filename().string();
  }
  write_file(file, {&bytes, 1});
  try {
    if (names_an_image(file)) {
      const PictureReader opened(file, Host());
    } else if (!is_data) {
      const Font opened({file.string(), {}, {}});
    }
  } catch (const Error&) {
    fs::remove(file);
    throw;
  }
  return file.filename().string();
}

std::vector<std::string> SceneFolder::fonts() const {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (names_a_font(entry.path())) names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace isoglyph
