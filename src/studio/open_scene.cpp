#include "studio/open_scene.hpp"

#include <fmt/ranges.h>

#include "formats/json_reader.hpp"
#include "formats/json_rewrite.hpp"
#include "formats/scene_json.hpp"
#include "place_file/record.hpp"
#include "place_file/scene_file.hpp"
#include "studio/first_scenes.hpp"

namespace isoglyph {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

bool has_as_background(const fs::path& scene, const fs::path& image) {
  try {
    return std::ranges::any_of(
        flatten_layers(load_scene(scene).background), [&](const FlatLayer& flat_layer) {
          return !flat_layer.image.empty() && fs::equivalent(flat_layer.image, image);
        });
  } catch (const Error&) {
    return false;
  }
}

Document open_document(const fs::path& given) {
  if (!fs::is_regular_file(given) && !fs::is_regular_file(Document::unsaved_path(given)))
    fail("there is no file {}", given.string());
  const fs::path file = fs::absolute(given);
  if (!names_an_image(file)) return {file, ""};
  return {scene_beside(file), scene_over(file)};
}

std::string stamp_of_file(const fs::path& file) {
  std::error_code missing;
  return fmt::format("{} {}", fs::file_size(file, missing),
                     fs::last_write_time(file, missing).time_since_epoch().count());
}

/// Lets the studio read the icons and fonts that the rules name. Mistakes in the rules are ignored
/// here, because placement reports them.
void admit_files_of_rules(const PlaceOptions::Rules& rules, const JsonFile& scene) {
  // The page can upload files with other extensions, and must not be able to admit files that way.
  if (to_lower(rules.file.extension().string()) != ".json") return;
  try {
    placing::load_rules(rules, {}, scene.on_file, scene.host);
  } catch (const Error&) {  // NOLINT(*-empty-catch)
  }
}

bool have_one_frame(const json& a, const json& b) {
  return a.is_object() &&
         std::ranges::all_of(
             std::array{"width", "height", "background", "useImageMetadata"},
             [&](auto key) { return a.value(key, json()) == b.value(key, json()); });
}

}  // namespace

fs::path scene_beside(const fs::path& image) {
  for (int number = 1;; ++number) {
    fs::path scene = numbered(fs::path(image).replace_extension(".json"), number);
    const fs::path unsaved = Document::unsaved_path(scene);
    const fs::path latest = fs::exists(unsaved) ? unsaved : scene;
    if (!fs::exists(fs::symlink_status(latest)) || has_as_background(latest, image)) return scene;
  }
}

OpenScene::OpenScene(const fs::path& file)
    : document_(open_document(file)), folder_(document_.path().parent_path()) {
  if (document_.is_saved()) {
    content_ = read(document_.current(), Source::disk);
    return;
  }
  try {
    read(document_.saved(), Source::disk);
  } catch (const Error&) {  // NOLINT(*-empty-catch): the unsaved work may have mended it.
  }
  try {
    content_ = read(document_.current(), Source::disk);
  } catch (const Error& error) {
    fail("{}\nThis is in the unsaved work, which is {}; mend that file, or remove it", error.what(),
         Document::unsaved_path(document_.path()).string());
  }
}

Host host_with_plain_map(const fs::path& scene, const Document::PlainMap& plain_map) {
  Host host;
  if (plain_map) {
    host.add(placing::plain_map_file_of(scene).string(),
             {plain_map->data(), plain_map->size(), plain_map});
  }
  return host;
}

Host OpenScene::make_host() const {
  return host_with_plain_map(path_in_folder(), content_.plain_map);
}

OpenScene::Content OpenScene::read(const Document::Version& version, Source source) {
  const std::string name = document_.path().filename().string();
  Content next{.json = parse_json({name, version.text}), .plain_map = version.plain_map};
  const Host host = host_with_plain_map(path_in_folder(), version.plain_map);
  const JsonFile file{name, folder_.path(),
                      [&](const std::string& warning) { next.warnings.push_back(warning); },
                      [&](const fs::path& path) {
                        source == Source::disk ? folder_.admit(path) : folder_.require_within(path);
                        if (!next.files.contains(path)) next.files[path] = stamp_of_file(path);
                      },
                      host};
  next.scene = read_scene({next.json, file}, next.styles);
  const placing::Record record = placing::read_record({next.json, file});
  if (source == Source::disk) admit_files_of_rules(record.options.rules, file);
  // A file that has changed counts as changed until `notice_changed_files` has dealt with it.
  for (auto& [path, stamp] : next.files) {
    if (content_.files.contains(path)) stamp = content_.files.at(path);
  }
  std::set<fs::path> textures;
  layouts_->start_frame();
  for (const Label& label : next.scene.labels) {
    try {
      layouts_->keep(layouts_->find(label));
      const fs::path& texture = label.style.fill.texture;
      if (!texture.empty() && textures.insert(texture).second)
        const PictureReader opened(texture, host);
    } catch (const Error& error) {
      fail(error.code(), "{}: labels[{}]: {}", name, &label - next.scene.labels.data(),
           error.what());
    }
  }
  check_knockouts(next.scene, flatten_layers(next.scene.background));
  const bool keeps_map = source == Source::page && have_one_frame(content_.json, next.json) &&
                         content_.plain_map == next.plain_map;
  // Preparing a mask reads no pixels.
  next.frame =
      keeps_map ? content_.frame
                : PreparedScene(next.scene, {.content = RenderOptions::Content::mask, .host = host})
                      .frame();
  next.map_revision = content_.map_revision + (keeps_map ? 0 : 1);
  return next;
}

Envelope OpenScene::envelope_of(const Label& label) {
  return isoglyph::envelope_of(layouts_->find(label).set);
}

void OpenScene::change(const json& json, const std::string& group) {
  Document::Version version{rewritten(document_.text(), content_.json, json),
                            document_.current().plain_map};
  content_ = read(version, Source::page);
  document_.change(std::move(version), group);
}

bool OpenScene::notice_changed_files() {
  bool has_changed = false;
  for (auto& [path, stamp] : content_.files) {
    const std::string now = stamp_of_file(path);
    has_changed = std::exchange(stamp, now) != now || has_changed;
  }
  if (!has_changed) return false;
  layouts_ = std::make_unique<LayoutCache>(OnWarning(), Host());
  // Clearing the JSON makes `read` work out the frame again.
  json keys = std::exchange(content_.json, {});
  try {
    content_ = read(document_.current(), Source::page);
  } catch (const Error&) {
    // The page will ask for the background again, and that request reports the error.
    content_.json = std::move(keys);
    ++content_.map_revision;
  }
  return true;
}

PlacedMap OpenScene::place(const json& json, bool starts_afresh, const OnWarning& on_warning) {
  const auto guard = [&](const fs::path& file) { folder_.require_within(file); };
  placing::SceneUpdate update = placing::place_in_scene(
      path_in_folder(), rewritten(document_.text(), content_.json, json),
      {.on_warning = on_warning, .host = make_host()}, guard, starts_afresh);
  Document::Version version{std::move(update.text), document_.current().plain_map};
  if (!update.drawing.empty()) {
    guard(update.drawing);
    version.plain_map =
        std::make_shared<const std::string>(fmt::to_string(fmt::join(update.drawing_png, "")));
  }
  content_ = read(version, Source::page);
  document_.change(std::move(version));
  return std::move(update.map);
}

void OpenScene::save() {
  // The plain map's name may have become a link since the map was placed.
  if (document_.current().plain_map)
    folder_.require_within(placing::plain_map_file_of(document_.path()));
  document_.save();
  const fs::path drawing = placing::plain_map_file_of(path_in_folder());
  if (content_.plain_map && content_.files.contains(drawing))
    content_.files[drawing] = stamp_of_file(drawing);
}

void OpenScene::undo() {
  if (document_.earlier() == nullptr) return;
  content_ = read(*document_.earlier(), Source::page);
  document_.undo();
}

void OpenScene::redo() {
  if (document_.later() == nullptr) return;
  content_ = read(*document_.later(), Source::page);
  document_.redo();
}

void OpenScene::reload() {
  std::string text = read_source_text(document_.path()).text;
  content_ = read({text}, Source::disk);
  document_.reload(std::move(text));
}

}  // namespace isoglyph
