#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "isoglyph/label_batch.hpp"
#include "isoglyph/place.hpp"

// Names for a map that pans, zooms, turns and tilts. docs/live-maps.md has examples.

namespace isoglyph {

enum class MapCoordinates : std::uint8_t {
  degrees,  ///< Longitude and latitude, in Web Mercator. At zoom 0 the Earth is 512 pixels wide.
  y_down,   ///< Plain coordinates. At zoom 0 a unit is a pixel.
  y_up      ///< The same, with y towards the top of the map.
};

struct MapLabelOptions {
  MapCoordinates coordinates = MapCoordinates::degrees;
  PlaceOptions::Rules rules{};
  std::string name_property{};  ///< The GeoJSON property that holds the names. By default "name".
  bool dots = true;             ///< Draws a dot with the name of each point that has no icon.
  double fade_seconds = 0.2;
  /// Place on the host's executor. Each result then reaches `update` a frame or more later.
  bool use_executor = false;
  OnWarning on_warning{};  ///< Called only inside your own calls, never from the executor.
};

/// The members mean what they do in MapLibre.
struct MapCamera {
  double x = 0;  ///< The point of the map that is in the middle of the viewport.
  double y = 0;
  double zoom = 0;     ///< Each step of 1 doubles the scale.
  double bearing = 0;  ///< In degrees. At 90, east is at the top.
  double pitch = 0;    ///< In degrees from looking straight down.
  double width = 0;    ///< Of the viewport, in the pixels that the labels' sizes are in.
  double height = 0;
  /// In degrees, from the top of the viewport to its bottom. With 0 there is no perspective.
  double field_of_view = 36.87;
  /// If given, the matrix takes the place of all the members above except `width` and `height`. It
  /// maps (x, y, 0, 1) to clip space with y up, in column-major order. For a map in degrees, x and
  /// y are Mercator's, from (0, 0) in the north-west to (1, 1). It has doubles, because floats are
  /// too coarse at the zoom of a street.
  std::optional<std::array<double, 16>> matrix{};
  bool repeats_world = true;  ///< A map in degrees has copies of the Earth to its east and west.
};

struct MapFrame {
  MapCamera camera{};
  /// Drives the fades, and tells when the camera has come to rest. While the time does not advance,
  /// as in a paused game, each frame counts as 1/60 of a second.
  double time_seconds = 0;
  /// About how long this frame may spend on placing. Infinity finishes the work.
  double budget_seconds = 0.002;
};

/// A name that is on the screen.
struct ShownName {
  std::string layer;
  /// The feature's GeoJSON `id`, as text. Features that have no `id` are numbered within their
  /// layer: "#0", "#1" and so on.
  std::string id;
  std::string name;
  /// The labels in the batch: the name, and its dot, icon or shield if it has one. You may tint
  /// them. The handles are valid until the name has faded out. A name that comes back has new
  /// handles.
  LabelId label = LabelId::none;
  LabelId symbol = LabelId::none;
  double x = 0;  ///< A point's place in the viewport, or the middle of a line's or an area's name.
  double y = 0;
  double left = 0;  ///< The box round the name's lines.
  double top = 0;
  double right = 0;
  double bottom = 0;
};

/// Keeps a batch filled with the names that suit a camera. The labels are in pixels of the
/// viewport, so draw the batch with `pixel_camera`. Use it from one thread at a time.
class ISOGLYPH_API MapLabels {
 public:
  /// The batch may have other labels too. Fonts, icons and a file of rules come from the batch's
  /// host.
  ISOGLYPH_ABI explicit MapLabels(LabelBatch& batch, const MapLabelOptions& options = {});
  MapLabels(const MapLabels&) = delete;
  MapLabels(MapLabels&&) noexcept;
  MapLabels& operator=(const MapLabels&) = delete;
  MapLabels& operator=(MapLabels&&) noexcept;
  /// Removes its labels from the batch.
  ~MapLabels();

  /// Replaces all of a layer's features. This and `put_features` throw for text that is not
  /// GeoJSON, and then change nothing. A single bad feature is skipped and reported.
  void set_layer(const std::string& layer, std::string geojson);
  /// Adds features. Each replaces the feature of the layer that has its `id`, if there is one.
  void put_features(const std::string& layer, std::string geojson);

  /// `remove_feature`, `remove_layer` and `set_pinned` return false if there is no such feature or
  /// layer.
  bool remove_feature(const std::string& layer, const std::string& id);
  bool remove_layer(const std::string& layer);
  /// A pinned point is named at every zoom. A pinned line or area keeps the names that it has now,
  /// or else the next names that it gets. Pinned names hide the names in their way that are not
  /// pinned.
  bool set_pinned(const std::string& layer, const std::string& id, bool is_pinned);

  /// Call this in each frame, before the batch's own `update`. Returns true once the labels are at
  /// rest, and false while there is more to place or to fade.
  bool update(const MapFrame& frame);

  /// The names that are at least partly in the viewport, except those that are fading out.
  [[nodiscard]] std::vector<ShownName> names() const;
  /// The name whose letters, dot or icon are at a point of the viewport.
  [[nodiscard]] std::optional<ShownName> name_at(double x, double y) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace isoglyph
