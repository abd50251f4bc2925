// A map that moves, through map_labels.h. The input has GeoJSON, rules and a series of calls, with
// form feeds between them.

#include <cmath>
#include <span>

#include "fuzz/choices.hpp"
#include "fuzz/harness.hpp"
#include "fuzz/targets.hpp"
#include "isoglyph/map_labels.h"

namespace isoglyph::test {
namespace {

constexpr std::array kLayerNames{"a", "b"};
constexpr std::array kFeatureIds{"1", "2", "3", "#0", "#1"};

class DrivenMap {
 public:
  DrivenMap(std::string geojson, const std::string& rules, Choices& choices)
      : geojson_(std::move(geojson)) {
    const isoglyph_map_label_options options{.struct_size = sizeof options,
                                             .rules = rules.empty() ? nullptr : rules.c_str(),
                                             .coordinates = choices.below(3),
                                             .no_dots = choices.below(2),
                                             .fade_seconds = choices.flag() ? 0 : -1.0};
    isoglyph_map_labels* map = nullptr;
    refuse_unless(isoglyph_map_labels_create(batch_.get(), &options, &map));
    map_.reset(map);
    refuse_unless(isoglyph_map_labels_set_layer(map, "a", geojson_.data(), geojson_.size()));
  }

  void edit(Choices& choices) {
    const char* layer = choices.one_of(kLayerNames);
    const char* id = choices.one_of(kFeatureIds);
    switch (choices.below(5)) {
      case 0:
        check(isoglyph_map_labels_set_layer(map_.get(), layer, geojson_.data(), geojson_.size()));
        break;
      case 1:
        check(
            isoglyph_map_labels_put_features(map_.get(), layer, geojson_.data(), geojson_.size()));
        break;
      case 2: check(isoglyph_map_labels_remove_feature(map_.get(), layer, id)); break;
      case 3: check(isoglyph_map_labels_remove_layer(map_.get(), layer)); break;
      default: check(isoglyph_map_labels_set_pinned(map_.get(), layer, id, choices.below(2)));
    }
  }

  void move_camera(Choices& choices) {
    isoglyph_map_frame frame = frame_;
    switch (choices.below(7)) {
      case 0: frame.x = choices.number(-200, 200); break;
      case 1: frame.y = choices.number(-90, 90); break;
      case 2: frame.bearing = choices.number(0, 360); break;
      case 3: frame.pitch = choices.number(0, 90); break;
      case 4: frame.field_of_view = choices.number(0, 120); break;
      case 5: frame.has_one_world = choices.below(2); break;
      default: frame.zoom = choices.number(-3, 12);
    }
    frame.time_seconds += 0.1;
    // A budget of time would make the same input do other work in each run.
    frame.budget_seconds = choices.flag() ? -1 : INFINITY;
    if (check(isoglyph_map_labels_update(map_.get(), &frame)) >= 0) frame_ = frame;
  }

  /// Lets the labels come to rest, and checks the names that are then shown.
  std::size_t settle() {
    frame_.budget_seconds = INFINITY;
    for (int frames = 0;; ++frames) {
      require(frames < 20, "the labels do not come to rest");
      frame_.time_seconds += 1;
      const int status = isoglyph_map_labels_update(map_.get(), &frame_);
      refuse_unless(status);
      if (status == 1) break;
    }
    const isoglyph_shown_name* const* names = nullptr;
    std::size_t count = 0;
    refuse_unless(isoglyph_map_labels_get_names(map_.get(), &names, &count));
    for (const isoglyph_shown_name* name : std::span(names, count)) {
      require(std::isfinite(name->x + name->y) && name->left <= name->right &&
                  name->top <= name->bottom,
              "a name has no place");
      const isoglyph_label_change nothing{.label = name->label != 0 ? name->label : name->symbol};
      require(isoglyph_batch_change(batch_.get(), &nothing, 1, sizeof nothing) == 0,
              "a name is not in the batch");
    }
    const isoglyph_shown_name* picked = nullptr;
    check(isoglyph_map_labels_name_at(map_.get(), frame_.width / 2, frame_.height / 2, &picked));
    const isoglyph_batch_frame frame{
        .struct_size = sizeof frame, .width = 240, .height = 160, .budget_seconds = -1};
    check(isoglyph_batch_update(batch_.get(), &frame, nullptr));
    return count;
  }

  void remove_layers() {
    for (const char* layer : kLayerNames)
      check(isoglyph_map_labels_remove_layer(map_.get(), layer));
  }

 private:
  int check(int status) { return checked(batch_.get(), status); }
  void refuse_unless(int status) {
    if (check(status) < 0) throw Error(ErrorCode::bad_document, isoglyph_batch_error(batch_.get()));
  }

  std::string geojson_;
  OwnedBatch batch_ = sealed_batch();
  std::unique_ptr<isoglyph_map_labels, decltype(&isoglyph_map_labels_destroy)> map_{
      nullptr, isoglyph_map_labels_destroy};
  isoglyph_map_frame frame_{.struct_size = sizeof frame_, .zoom = 2, .width = 240, .height = 160};
};

}  // namespace

void try_live(const std::string& input) {
  constexpr int kMostCalls = 12;
  const std::vector<std::string> parts = parts_of(input, 3);
  Choices choices(parts[2]);
  DrivenMap map(parts[0], parts[1], choices);
  for (int call = 0; call < kMostCalls && choices.are_left(); ++call)
    choices.flag() ? map.move_camera(choices) : map.edit(choices);
  map.settle();
  map.remove_layers();
  require(map.settle() == 0, "a name has outlasted its layer");
}

}  // namespace isoglyph::test
