#include "studio/scene_requests.hpp"

#include <algorithm>

#include "formats/bend_json.hpp"
#include "place/stamp.hpp"
#include "studio/request_values.hpp"
#include "studio/typing.hpp"
#include "style/limits.hpp"

namespace isoglyph {
namespace {

using nlohmann::json;
using Value = const JsonValue&;

/// Placement treats an edited label as pinned. This stamps the unpinned labels again, so that they
/// stay unpinned.
void keep_unpinned(const json& before, json& after) {
  if (!before.contains("labels") || before["labels"].size() != after["labels"].size()) return;
  for (std::size_t i = 0; i < before["labels"].size(); ++i) {
    if (!placing::stays(before["labels"][i])) placing::set_pinned(after["labels"][i], false);
  }
}

Grip grip_of(Value drag) {
  return {static_cast<Grip::Kind>(drag["handle"].choice(kGripNames)),
          drag.has("line") ? index_of(drag["line"]) : 0,
          drag.has("point") ? index_of(drag["point"]) : 0};
}

}  // namespace

bool SceneRequests::notice_changed_files() {
  if (!scene_.notice_changed_files()) return false;
  viewer_ = std::make_unique<Viewer>();
  return true;
}

json SceneRequests::state() const {
  const Document& document = scene_.document();
  const OpenScene::Content& content = scene_.content();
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
  return {{"pins", pins},
          {"path", document.path().string()},
          {"scene", content.json},
          {"area", {frame.left, frame.top, frame.width, frame.height}},
          {"mapKey", fmt::format("{} {}", content.map_revision, document.path().string())},
          {"layers", layers},
          {"warnings", content.warnings},
          {"isSaved", document.is_saved()},
          {"isChangedOnDisk", document.is_changed_on_disk()},
          {"keepingError", document.keeping_error()},
          {"isMissing", document.is_missing()},
          {"lastCopy", document.last_copy().filename().string()},
          {"canUndo", document.earlier() != nullptr},
          {"canRedo", document.later() != nullptr}};
}

std::size_t SceneRequests::number_in(Value value) const {
  const std::size_t number = index_of(value);
  if (number >= scene_.content().scene.labels.size()) fail("there is no label {}", number);
  return number;
}

std::set<std::size_t> SceneRequests::chosen(Value request) const {
  std::set<std::size_t> numbers;
  if (request.has("label")) numbers.insert(number_in(request["label"]));
  if (!request.has("labels")) return numbers;
  for (Value one : request["labels"].items()) numbers.insert(number_in(one));
  return numbers;
}

const Label& SceneRequests::label_of(Value request) const {
  return scene_.content().scene.labels[number_in(request["label"])];
}

Label SceneRequests::dragged_label(Value request) {
  if (!request.has("drag")) return label_of(request);
  const JsonValue drag = request["drag"];
  Label result = dragged(label_of(request), grip_of(drag), vector_of(drag["shift"]),
                         drag["snaps"].boolean(), viewer_->geometry_builder());
  check_label(result);
  return result;
}

json SceneRequests::view_of_one(Value request, double scale, Bundle& bundle) {
  const OpenScene::Content& content = scene_.content();
  const Label label = dragged_label(request);
  json view = viewer_->selected(label, {scale, content.scene.time_seconds},
                                text_or_none(request, "heldSelected"), bundle);
  view["keys"] = content.json["labels"][number_in(request["label"])];
  write_placement(label_of(request), label, view["keys"]);
  if (request.has("caret"))
    view["caret"] = describe_caret(viewer_->text_geometry(label), request["caret"]);
  if (request.has("drag") && !request["drag"]["snaps"].boolean())
    view["hint"] =
        why_not_followed(label_of(request), grip_of(request["drag"]),
                         vector_of(request["drag"]["shift"]), label, viewer_->geometry_builder());
  return view;
}

json SceneRequests::view(Value request, Bundle& bundle) {
  const double scale = request["scale"].number();
  json reply = json::object();
  if (request.has("label")) reply["selected"] = view_of_one(request, scale, bundle);
  if (!request.has("from")) return reply;
  const Vec2 from = vector_of(request["from"]);
  const Vec2 to = vector_of(request["to"]);
  const Bounds<Design> area{from.x, from.y, to.x, to.y};
  const std::set<std::size_t> numbers = chosen(request);
  reply["others"] =
      viewer_->others(scene_, numbers, {area, scale, text_or_none(request, "heldOthers")}, bundle);
  if (request.has("labels"))
    reply["group"] =
        viewer_->group(scene_, numbers, {area, scale, text_or_none(request, "heldGroup")}, bundle);
  return reply;
}

json SceneRequests::caret(Value request) {
  return {{"byte", find_caret(viewer_->text_geometry(label_of(request)), request)}};
}

json SceneRequests::patched(Value request) const {
  json keys = scene_.content().json;
  if (!request.has("patch")) return keys;
  for (Value step : request["patch"].items())
    step["op"].blaming([&] {
      // Other operations, such as "copy", could double the scene's size many times in one request.
      return step["op"].choice({"add", "remove", "replace"});
    });
  keys.patch_inplace(request["patch"].raw());
  return keys;
}

json SceneRequests::place(Value request) {
  json warnings = json::array();
  const PlacedMap map = scene_.place(patched(request), is_on(request, "afresh"),
                                     [&](const std::string& one) { warnings.push_back(one); });
  json dropped = json::array();
  for (const PlacedMap::Dropped& one : map.dropped)
    dropped.push_back({{"name", one.name},
                       {"feature", one.feature},
                       {"reason", one.reason},
                       {"isOnMap", one.cause != PlacedMap::Dropped::Cause::not_on_map}});
  return {{"placed", map.placed.size()},
          {"kept", map.scene.labels.size() - map.placed.size()},
          {"dropped", dropped},
          {"warnings", warnings}};
}

json SceneRequests::edited(std::string_view action, Value request) {
  json keys = action == "edit" ? patched(request) : scene_.content().json;
  const auto put = [&](Value which, const Label& label) {
    write_placement(label_of(which), label, keys["labels"][number_in(which["label"])]);
  };
  if (action == "edit") {
    if (is_on(request, "pinsNone")) keep_unpinned(scene_.content().json, keys);
  } else if (action == "drag") {
    put(request, dragged_label(request));
  } else if (action == "move") {
    for (Value move : request["moves"].items()) {
      const Vec2 shift = vector_of(move["shift"]);
      check_point("a move", {shift.x, shift.y});
      put(move, moved_by(shift, label_of(move), scene_.envelope_of(label_of(move))));
    }
  } else if (action == "reform") {
    const auto form = std::ranges::find(kFormNames, request["form"].text());
    if (form == kFormNames.end()) request["form"].reject("a label's form");
    put(request, reformed(dragged_label(request), static_cast<Form>(form - kFormNames.begin()),
                          viewer_->geometry_builder()));
  } else if (action == "pin") {
    for (const std::size_t number : chosen(request))
      placing::set_pinned(keys["labels"][number], request["isPinned"].boolean());
  } else {
    fail("the studio has no action \"{}\"", action);
  }
  return keys;
}

void SceneRequests::change(std::string_view action, Value request) {
  if (action == "undo") {
    scene_.undo();
  } else if (action == "redo") {
    scene_.redo();
  } else if (action == "reload") {
    scene_.reload();
  } else if (action == "save") {
    if (request["overwrite"].boolean() || !scene_.document().is_changed_on_disk()) scene_.save();
  } else {
    scene_.change(edited(action, request), text_or_none(request, "group"));
  }
}

}  // namespace isoglyph
