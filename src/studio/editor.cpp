#include "studio/editor.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/services.hpp"
#include "formats/bend_json.hpp"
#include "place/stamp.hpp"
#include "studio/pictures.hpp"
#include "style/limits.hpp"

namespace isoglyph {
namespace {

using Value = const JsonValue&;

constexpr int kMostInt = std::numeric_limits<int>::max();

std::size_t count_of(Value value) { return static_cast<std::size_t>(value.integer(0, kMostInt)); }

Vec2 vector_of(Value value) {
  const auto [x, y] = value.point();
  return {x, y};
}

std::string text_or_none(Value request, std::string_view key) {
  return request.has(key) ? request[key].text() : "";
}

}  // namespace

Editor::Editor(const std::filesystem::path& file) : scene_(std::make_unique<OpenScene>(file)) {}

Editor::Json Editor::state() const {
  const Document& document = scene_->document();
  const OpenScene::Content& content = scene_->content();
  const CpuTarget& frame = content.frame;
  Json layers = Json::array();
  for (const FlatLayer& flat_layer : flatten_layers(content.scene.background)) {
    if (!flat_layer.name.empty() && !flat_layer.is_lowest) layers.push_back(flat_layer.name);
  }
  Json pins = Json::array();
  for (std::size_t i = 0; i < content.scene.labels.size(); ++i) {
    const Json& label = content.json["labels"][i];
    if (label.contains("feature") && placing::stays(label)) pins.push_back(i);
  }
  return {{"revision", revision_},
          {"pins", pins},
          {"path", document.path().string()},
          {"scene", content.json},
          {"area", {frame.left, frame.top, frame.width, frame.height}},
          {"mapKey", fmt::format("{} {}", content.map_revision, document.path().string())},
          {"layers", layers},
          {"warnings", content.warnings},
          {"isSaved", document.is_saved()},
          {"isChangedOnDisk", document.is_changed_on_disk()},
          {"keepingError", document.keeping_error()},
          {"canUndo", document.earlier() != nullptr},
          {"canRedo", document.later() != nullptr}};
}

std::size_t Editor::chosen(Value request) const {
  const std::size_t number = count_of(request["label"]);
  if (number >= scene_->content().scene.labels.size()) fail("there is no label {}", number);
  return number;
}

Label Editor::dragged_label(Value request) {
  const Label& label = scene_->content().scene.labels[chosen(request)];
  if (!request.has("drag")) return label;
  const JsonValue drag = request["drag"];
  Grip grip{static_cast<Grip::Kind>(drag["handle"].choice({"left", "middle", "right", "point"}))};
  if (grip.kind == Grip::Kind::point) {
    grip.line = count_of(drag["line"]);
    grip.point = count_of(drag["point"]);
  }
  Label result = dragged(label, grip, vector_of(drag["shift"]), drag["snaps"].boolean(),
                         viewer_.geometry_builder());
  check_label(result);
  return result;
}

Editor::Json Editor::view(Value request, Bundle& bundle) {
  const double scale = request["scale"].number();
  Json reply = Json::object();
  std::optional<std::size_t> number;
  if (request.has("label")) {
    number = chosen(request);
    const Label label = dragged_label(request);
    reply["selected"] = viewer_.selected(label, {scale, scene_->content().scene.time_seconds},
                                         text_or_none(request, "heldSelected"), bundle);
    Json& keys = reply["selected"]["keys"] = scene_->content().json["labels"][*number];
    write_placement(scene_->content().scene.labels[*number], label, keys);
  }
  if (request.has("from")) {
    const Vec2 from = vector_of(request["from"]);
    const Vec2 to = vector_of(request["to"]);
    reply["others"] = viewer_.others(*scene_, number, {from.x, from.y, to.x, to.y}, scale,
                                     text_or_none(request, "heldOthers"), bundle);
  }
  return reply;
}

void Editor::move_label(std::size_t number, const Label& label, const std::string& group) {
  Json json = scene_->content().json;
  write_placement(scene_->content().scene.labels[number], label, json["labels"][number]);
  scene_->change(json, group);
}

Editor::Json Editor::place() {
  Json warnings = Json::array();
  const PlacedMap map = scene_->place([&](const std::string& one) { warnings.push_back(one); });
  ++revision_;
  Json dropped = Json::array();
  for (const PlacedMap::Dropped& one : map.dropped)
    dropped.push_back({{"name", one.name},
                       {"reason", one.reason},
                       {"isOnMap", one.cause != PlacedMap::Dropped::Cause::not_on_map}});
  Json reply = state();
  reply["placement"] = {{"placed", map.placed.size()},
                        {"kept", map.scene.labels.size() - map.placed.size()},
                        {"dropped", dropped},
                        {"warnings", warnings}};
  return reply;
}

void Editor::change(std::string_view action, Value request, const Json& raw) {
  const std::string group = text_or_none(request, "group");
  if (action == "edit") {
    Json json = scene_->content().json;
    for (Value step : request["patch"].items())
      step["op"].blaming([&] {
        // A few of the other operations could double a scene's size many times over.
        return step["op"].choice({"add", "remove", "replace"});
      });
    json.patch_inplace(raw["patch"]);
    scene_->change(json, group);
  } else if (action == "drag") {
    move_label(chosen(request), dragged_label(request), group);
  } else if (action == "reform") {
    const auto form = std::ranges::find(kFormNames, request["form"].text());
    if (form == kFormNames.end()) request["form"].reject("a label's form");
    move_label(chosen(request),
               reformed(dragged_label(request), static_cast<Form>(form - kFormNames.begin()),
                        viewer_.geometry_builder()),
               group);
  } else if (action == "pin") {
    Json json = scene_->content().json;
    placing::set_pinned(json["labels"][chosen(request)], request["isPinned"].boolean());
    scene_->change(json, group);
  } else if (action == "undo") {
    scene_->undo();
  } else if (action == "redo") {
    scene_->redo();
  } else if (action == "reload") {
    scene_->reload();
  } else if (action == "save") {
    if (request["overwrite"].boolean() || !scene_->document().is_changed_on_disk()) scene_->save();
  } else if (action == "open") {
    const std::filesystem::path image = scene_->folder().path() / request["image"].text();
    scene_->folder().require_within(image);
    if (image.parent_path() != scene_->folder().path() || !names_an_image(image))
      fail("only an image in the scene's folder can start a new map");
    scene_ = std::make_unique<OpenScene>(image);
  } else {
    fail("the studio has no action \"{}\"", action);
  }
  ++revision_;
}

std::string Editor::answer(std::string_view action, const std::string& request) {
  std::string reply;
  with_threads(threads_, 0, [&] { reply = carry_out(action, request); });
  return reply;
}

std::string Editor::carry_out(std::string_view action, const std::string& request) {
  const JsonFile file{"the request"};
  const Json raw = parse_json(to_source_text(file.name, request));
  const JsonValue asked(raw, file);
  Bundle bundle;
  std::unique_lock lock(mutex_);
  if (action == "state") return bundle.finish(state());
  if (action == "fonts")
    return bundle.finish({{"files", scene_->folder().fonts()},
                          {"installed", Services::of(Host()).system()->list_fonts()}});
  if (action == "maps" || action == "export") {
    // These take seconds, and editing goes on meanwhile.
    const Scene scene = scene_->content().scene;
    const CpuTarget frame = scene_->content().frame;
    const Host host = scene_->make_host();
    lock.unlock();
    return bundle.finish(action == "maps" ? add_maps(scene, host, frame, asked, bundle)
                                          : add_export(scene, host, asked, bundle));
  }
  if (asked["revision"].integer(0, kMostInt) != revision_)
    throw OutOfDate("the scene was changed in another window");
  if (action == "view") return bundle.finish(view(asked, bundle));
  if (action == "place") return bundle.finish(place());
  change(action, asked, raw);
  return bundle.finish(state());
}

std::string Editor::upload(const std::string& name, const std::string& bytes) {
  const std::scoped_lock lock(mutex_);
  const std::string file =
      scene_->folder().add(to_source_text("the file's name", name).text, bytes);
  return Bundle().finish({{"file", file}});
}

}  // namespace isoglyph
