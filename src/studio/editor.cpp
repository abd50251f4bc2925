#include "studio/editor.hpp"

#include <chrono>

#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/services.hpp"
#include "studio/first_scenes.hpp"
#include "studio/pictures.hpp"
#include "studio/surveys.hpp"

namespace isoglyph {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

using SlowRequest = json (*)(const Snapshot&, const JsonValue&, Bundle&);

/// The function for an action that takes seconds and only reads the scene. Null for other actions.
SlowRequest slow_request(std::string_view action) {
  if (action == "maps") return add_maps;
  if (action == "export") return add_export;
  if (action == "layers")
    return [](const Snapshot& s, const JsonValue&, Bundle&) { return survey_layers(s); };
  if (action == "names")
    return [](const Snapshot& s, const JsonValue&, Bundle&) { return survey_names(s); };
  if (action == "problems")
    return [](const Snapshot& s, const JsonValue&, Bundle&) { return survey_problems(s); };
  return nullptr;
}

fs::path image_in(const SceneFolder& folder, const JsonValue& name) {
  fs::path image = folder.path() / to_path(name.text());
  folder.require_within(image);
  if (image.parent_path() != folder.path() || !names_an_image(image))
    fail("only an image in the scene's folder can start a new map");
  return image;
}

}  // namespace

Editor::Editor(const fs::path& file, EditorOptions options) : options_(std::move(options)) {
  const bool offers_list = options_.offers_list;
  open(file);
  options_.offers_list = offers_list && document().is_saved();
}

const MapLibrary& Editor::library() const {
  if (!options_.library) fail("this studio has no folder for maps");
  return *options_.library;
}

DraftMap& Editor::draft() {
  if (!draft_) fail("no new map has been begun");
  return *draft_;
}

json Editor::state() const {
  json state = open_->state();
  state["revision"] = revision_;
  state["offersList"] = options_.offers_list;
  state["mapsFolder"] = options_.library ? options_.library->maps_folder().string() : "";
  state["isInDemoFolder"] =
      options_.library && options_.library->is_in_demo_folder(document().path());
  return state;
}

json Editor::list_maps() const {
  json maps = json::array();
  for (const MapLibrary::Entry& entry : library().list()) {
    const std::chrono::duration<double> age = fs::file_time_type::clock::now() - entry.changed_at;
    maps.push_back({{"path", path_text(entry.scene)},
                    {"ageSeconds", age.count()},
                    {"hasUnsavedWork", entry.has_unsaved_work},
                    {"isDemo", library().is_in_demo_folder(entry.scene) &&
                                   entry.scene.filename() == "map.json"}});
  }
  return {{"maps", maps}};
}

void Editor::open(const fs::path& file) {
  // The open scene is not opened again, because it already holds the file's lock.
  const fs::path scene = names_an_image(file) ? scene_beside(file) : file;
  if (!open_ || fs::weakly_canonical(scene) != fs::weakly_canonical(document().path()))
    open_ = std::make_unique<SceneRequests>(file);
  options_.offers_list = false;
  if (options_.library) options_.library->remember(document().path());
  if (options_.on_open) options_.on_open(document());
}

void Editor::open_asked(const JsonValue& request) {
  if (request.has("image")) {
    open(image_in(open_->scene().folder(), request["image"]));
  } else if (request.has("map")) {
    const fs::path scene = to_path(request["map"].text());
    library().require_listed(scene);
    open(scene);
  } else {
    open(library().demo());
  }
}

void Editor::create(const JsonValue& request) {
  static_cast<void>(draft());
  const std::unique_ptr<DraftMap> made = std::move(draft_);
  if (request.has("image")) {
    made->write(scene_over(image_in(made->folder(), request["image"])));
  } else if (request.has("text")) {
    made->write(request["text"].text());
  } else {
    made->write(blank_scene(request["width"].integer(1, kMaxPictureSide),
                            request["height"].integer(1, kMaxPictureSide)));
  }
  open(made->scene());
  made->keep();
}

void Editor::save_as(const std::string& name) {
  DraftMap copy(library().make_room_for(name));
  copy.write_copy_of(open_->scene());
  auto opened = std::make_unique<SceneRequests>(copy.scene());
  copy.keep();
  std::exchange(open_, std::move(opened))->scene().forget_unsaved_work();
  open(copy.scene());
}

std::string Editor::answer(std::string_view action, const std::string& request) {
  std::string reply;
  with_threads(threads_, 0, [&] { reply = carry_out(action, request); });
  return reply;
}

std::string Editor::carry_out(std::string_view action, const std::string& request) {
  const JsonFile file{"the request"};
  const json raw = parse_json(to_source_text(file.name, request));
  const JsonValue asked(raw, file);
  Bundle bundle;
  if (action == "list") return bundle.finish(list_maps());
  if (action == "find") {
    const std::optional<fs::path> found = library().map_with_text(asked["text"].text());
    return bundle.finish({{"map", found ? path_text(*found) : ""}});
  }
  if (action == "thumbnail") {
    const fs::path scene = to_path(asked["map"].text());
    library().require_listed(scene);
    return bundle.finish(add_thumbnail(scene, bundle));
  }
  std::unique_lock lock(mutex_);
  if (const SlowRequest slow = slow_request(action)) {
    const Snapshot snapshot(open_->scene());
    const int revision = revision_;
    lock.unlock();
    json reply = slow(snapshot, asked, bundle);
    if (action == "problems") reply["revision"] = revision;
    return bundle.finish(reply);
  }
  if (action == "state") {
    if (open_->notice_changed_files()) ++revision_;
    return bundle.finish(state());
  }
  if (action == "fonts")
    return bundle.finish({{"files", open_->scene().folder().fonts()},
                          {"installed", Services::of(Host()).system()->list_fonts()}});
  if (action == "draft") {
    draft_.reset();
    if (asked.has("name"))
      draft_ = std::make_unique<DraftMap>(library().make_room_for(asked["name"].text()));
    return bundle.finish(json::object());
  }
  if (asked["revision"].integer(0, std::numeric_limits<int>::max()) != revision_)
    throw OutOfDate("the scene was changed in another window");
  if (action == "view") return bundle.finish(open_->view(asked, bundle));
  if (action == "caret") return bundle.finish(open_->caret(asked));
  json placement;
  if (action == "open") {
    open_asked(asked);
  } else if (action == "create") {
    create(asked);
  } else if (action == "saveAs") {
    save_as(asked["name"].text());
  } else if (action == "place") {
    placement = open_->place(asked);
  } else {
    open_->change(action, asked);
  }
  ++revision_;
  options_.offers_list = false;
  json reply = state();
  if (!placement.is_null()) reply["placement"] = std::move(placement);
  return bundle.finish(reply);
}

std::string Editor::upload(std::span<const Upload> files, bool is_for_draft) {
  const std::scoped_lock lock(mutex_);
  for (const Upload& file : files) to_source_text("the file's name", file.name);
  std::string name;
  with_threads(threads_, 0, [&] {
    name = (is_for_draft ? draft().folder() : open_->scene().folder()).add(files);
  });
  return Bundle().finish({{"file", name}});
}

}  // namespace isoglyph
