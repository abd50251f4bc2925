#include "studio/scene_folder.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "font/font.hpp"
#include "host/files.hpp"
#include "image/decode.hpp"
#include "place/data_files.hpp"

namespace isoglyph {
namespace {

namespace fs = std::filesystem;

/// The path with all links resolved. Empty if that fails.
fs::path real_path(const fs::path& file) {
  std::error_code error;
  // Twice, because the first call only normalises "missing/../x", and the resulting x may be a
  // link.
  return fs::weakly_canonical(fs::weakly_canonical(file, error), error);
}

bool names_a_font(const fs::path& file) { return looks_like_a_path(file.filename().string()); }

/// Never ".json", or the page could write a scene or a baked atlas that names any file.
constexpr std::string_view kDataEndings =
    ".geojson .geojsonl .geojsons .topojson .shp .gpkg .fgb .kml .kmz .zip .gz .csv .tsv .txt";
constexpr std::string_view kCompanionEndings =
    ".dbf .shx .prj .cpg .wld .pgw .pngw .jgw .jpgw .jpegw .tfw .tifw .tiffw .png.aux.xml "
    ".jpg.aux.xml .jpeg.aux.xml .tif.aux.xml .tiff.aux.xml";

bool has_ending(const fs::path& file, std::string_view endings) {
  return std::ranges::count(split(endings, ' '), to_lower(file.extension().string())) > 0;
}

/// An image is read to its end, because a truncated file has a valid header.
void check_contents(const fs::path& file) {
  if (names_an_image(file)) {
    PictureReader picture(file, Host());
    Image<std::uint8_t> row(picture.width(), 1, 4);
    for (int y = 0; y < picture.height(); ++y) picture.read(row.view());
  } else if (names_a_font(file)) {
    const Font opened({file.string(), {}, {}});
  } else if (has_ending(file, kDataEndings)) {
    placing::load_layers({.data = {{file}}}, Host(), {});
  }
}

}  // namespace

bool names_an_image(const fs::path& file) {
  return has_ending(file, ".png .jpg .jpeg .tif .tiff .webp");
}

bool has_bytes(const fs::path& file, std::string_view bytes) {
  return fs::is_regular_file(fs::symlink_status(file)) && fs::file_size(file) == bytes.size() &&
         read_file(file, bytes.size()) == bytes;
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

bool SceneFolder::contains(const fs::path& file) const {
  return std::ranges::mismatch(folder_, real_path(file)).in1 == folder_.end();
}

void SceneFolder::require_within(const fs::path& file) const {
  if (admitted_.contains(real_path(file))) return;
  if (!contains(file))
    fail(
        "the studio reaches no file outside the scene's folder; drop it on the page to copy it in");
  // A baked atlas names the files of its pages, which are read with no such check.
  if (to_lower(file.extension().string()) == ".json")
    fail("the studio takes a baked atlas only if the scene's file names it");
}

std::string SceneFolder::add(std::span<const Upload> files) const {
  const fs::path wanted = to_file_name(files.front().name);
  if (!names_an_image(wanted) && !names_a_font(wanted) && !has_ending(wanted, kDataEndings) &&
      !has_ending(wanted, ".svg"))
    fail(
        "{} is neither a PNG, a JPEG, a font nor GeoJSON, nor another kind of image, icon or map "
        "data that the studio takes",
        on_one_line(files.front().name));
  const std::size_t stem_size = files.front().name.size() - wanted.extension().string().size();
  std::vector<std::string> endings{wanted.extension().string()};
  for (const Upload& part : files.subspan(1)) {
    endings.push_back(to_lower(part.name.substr(std::min(stem_size, part.name.size()))));
    if (std::ranges::count(split(kCompanionEndings, ' '), endings.back()) == 0)
      fail("{} does not belong to {}", on_one_line(part.name), wanted.string());
  }
  std::string stem;
  const auto path_of = [&](std::size_t i) { return folder_ / (stem + endings[i]); };
  std::vector<std::size_t> missing;
  const auto is_free = [&](int number) {
    stem = numbered(wanted, number).stem().string();
    missing.clear();
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (!fs::exists(fs::symlink_status(path_of(i)))) {
        missing.push_back(i);
      } else if (!has_bytes(path_of(i), files[i].bytes)) {
        return false;
      }
    }
    return true;
  };
  for (int number = 1; !is_free(number);) ++number;
  OutputFiles outputs;
  for (const std::size_t i : missing) outputs.add(path_of(i), std::string(files[i].bytes));
  outputs.commit();
  try {
    if (!missing.empty()) check_contents(path_of(0));
  } catch (const Error&) {
    for (const std::size_t i : missing) fs::remove(path_of(i));
    throw;
  }
  return path_of(0).filename().string();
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
