#include "studio/new_maps.hpp"

#include "base/paths.hpp"
#include "font/font.hpp"
#include "formats/json_rewrite.hpp"
#include "host/files.hpp"
#include "place/data_files.hpp"
#include "place_file/record.hpp"
#include "place_file/scene_file.hpp"

namespace isoglyph {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// Returns a file's new name, or nothing if the text is not the name of a file that moves.
using Renaming = std::function<std::optional<std::string>(const std::string&)>;

// NOLINTNEXTLINE(misc-no-recursion): as deep as the JSON, which parse_json limits.
void rename_files_in(json& value, bool is_wording, const Renaming& rename) {
  if (value.is_array()) {
    for (json& item : value) rename_files_in(item, is_wording, rename);
  } else if (value.is_object()) {
    for (const auto& [key, member] : value.items())
      rename_files_in(member, key == "text" || key == "name" || key == "link" || key == "style",
                      rename);
  } else if (value.is_string() && !is_wording) {
    // A font's file may have settings after it.
    const std::string text = value;
    const std::size_t end = std::min(text.find_first_of("?#"), text.size());
    if (const std::optional<std::string> whole = rename(text)) {
      value = *whole;
    } else if (const std::optional<std::string> file = rename(text.substr(0, end))) {
      value = *file + text.substr(end);
    }
  }
}

}  // namespace

DraftMap::~DraftMap() {
  std::error_code ignored;
  if (!is_kept_) fs::remove_all(folder_.path(), ignored);
}

void DraftMap::write(const std::string& text) const {
  const std::string name = scene_.filename().string();
  const json keys = parse_json({name, text});
  if (!keys.is_object() || (!keys.contains("labels") && !keys.contains("background")))
    fail("this is neither a scene nor map data. Give rules to isoglyph place --rules");
  const JsonFile file{name, folder_.path(), {}, [&](const fs::path& path) {
                        folder_.require_within(path);
                        // `on_file` is also called with the name of an installed font, which needs
                        // no file here.
                        if (!is_there(path) &&
                            (names_an_image(path) || looks_like_a_path(path_text(path.filename()))))
                          fail(
                              "choose {} together with the scene, or open the scene where it is, "
                              "with isoglyph studio FILE",
                              path_text(path.filename()));
                      }};
  NamedStyles styles;
  read_scene({keys, file}, styles);
  // A map can be edited without its data.
  placing::read_record({keys, {name, folder_.path(), {}, [&](const fs::path& path) {
                                 folder_.require_within(path);
                               }}});
  write_file(scene_, {&text, 1});
}

void DraftMap::write_copy_of(const OpenScene& original) const {
  const OpenScene::Content& content = original.content();
  const fs::path& from = original.folder().path();
  const fs::path drawing = placing::plain_map_file_of(original.path_in_folder()).lexically_normal();
  std::map<fs::path, fs::path> places;
  for (const auto& [named, stamp] : content.files) {
    const fs::path file = named.lexically_normal();
    fs::path& place = places[file] = file;
    // Rules and baked atlases are not copied, because they hold relative paths of their own.
    if (!original.folder().contains(file) || *file.lexically_relative(from).begin() == ".." ||
        to_lower(path_text(file.extension())) == ".json")
      continue;
    place = file == drawing ? placing::plain_map_file_of(scene_)
                            : folder_.path() / file.lexically_relative(from);
    make_folder(place.parent_path());
    if (file == drawing && content.plain_map) {
      write_file(place, {content.plain_map.get(), 1});
    } else if (is_there(file)) {
      fs::copy_file(file, place, fs::copy_options::skip_existing);
    }
    for (const auto& [ending, part] : placing::companions_of(file, Host())) {
      if (original.folder().contains(part))
        fs::copy_file(part, place.parent_path() / part.filename(), fs::copy_options::skip_existing);
    }
  }
  json keys = content.json;
  rename_files_in(keys, false, [&](const std::string& text) -> std::optional<std::string> {
    const fs::path given = to_path(text);
    const auto found = places.find((from / given).lexically_normal());
    if (found == places.end() || (given.is_absolute() && found->first == found->second))
      return std::nullopt;
    return placing::path_from(folder_.path(), found->second);
  });
  // Renaming a file changes a label's stamp. Stamp the label again, or it would count as edited.
  for (std::size_t i = 0; i < content.scene.labels.size(); ++i) {
    const json& label = content.json["labels"][i];
    if (label.contains("stamp") && label["stamp"] == placing::stamp_of(label))
      keys["labels"][i]["stamp"] = placing::stamp_of(keys["labels"][i]);
  }
  const std::string text = rewritten(original.document().text(), content.json, keys);
  write_file(scene_, {&text, 1});
}

}  // namespace isoglyph
