#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "isoglyph/scene.hpp"

namespace isoglyph {

/// How to place a map's names. The members are the flags of `isoglyph place`; see docs/placing.md.
struct PlaceOptions {
  enum class Projection : std::uint8_t {
    automatic,
    pixels,  ///< The coordinates are the map's pixels, with y down.
    mercator,
    plate_carree,
    flat,  ///< The coordinates are already projected, in any unit, with y up.
    crs    ///< The member `crs` gives the projection. Setting that member also selects this value.
  };
  /// What happens if the bounds and the map have different proportions.
  enum class Fit : std::uint8_t {
    stretch,       ///< The bounds fill the map. In a CRS, bounds in degrees are widened instead.
    widen,         ///< The map shows more than the bounds, along one axis.
    turn_or_widen  ///< As `widen`, but first swaps the map's width and height if that fits better.
  };
  /// The coordinates of the map's edges. For a map that crosses the antimeridian, give an `east`
  /// that is less than `west`, or more than 180.
  struct Bounds {
    double west = 0;
    double south = 0;
    double east = 0;
    double north = 0;
  };

  /// Map data, in a format of docs/map-data.md. Give either the name of a file or a resource, or
  /// the text of GeoJSON.
  struct Layer {
    std::filesystem::path file{};
    std::string text{};
    std::string
        name{};  ///< What rules call the layer. By default, the file's name without its extension.
    std::string source_layer{};  ///< Takes only this one of a file's layers. By default, all.
  };

  /// The rules, as JSON. Give either the name of a file or a resource, or the text itself.
  struct Rules {
    std::filesystem::path file{};
    std::string text{};
  };

  std::vector<Layer> data{};
  Rules rules{};
  std::string name_property{};  ///< The GeoJSON property that holds the names. By default "name".
  /// The map's size in pixels. A side of 0 is taken from the scene or its image, or else is worked
  /// out from the other side and the bounds.
  int width = 0;
  int height = 0;
  Projection projection = Projection::automatic;
  std::optional<Bounds> bounds{};      ///< By default, the bounds fit the data.
  std::filesystem::path background{};  ///< An image that replaces the scene's lowest image.
  /// Whether to draw a dot for each point. By default, only a map that has no image gets dots.
  std::optional<bool> dots{};
  std::optional<int> seed{};  ///< By default, the seed that the scene's file records, or 0.
  int threads = 0;            ///< 0 uses all of them. The result does not depend on the number.
  OnWarning on_warning{};
  std::optional<Host> host{};  ///< Without a host, names are files and installed fonts.
  /// The map's coordinate reference system, such as "EPSG:3035", or a name such as "albers".
  std::string crs{};
  /// The coordinate reference system of any data that does not state its own.
  std::string data_crs{};
  /// `bounds` is in the units of the map's CRS, not in degrees.
  bool bounds_are_projected = false;
  Fit fit = Fit::stretch;
  double dpi = 0;  ///< The plain map's resolution. A pixel is 1/96 inch. With 0, the size decides.
};

struct PlacedMap {
  struct Placed {
    std::string layer;
    std::string name;
    std::string feature;    ///< Identifies the feature, as the key `feature` of a scene does.
    std::size_t label = 0;  ///< An index into `scene.labels`.
  };
  struct Dropped {
    /// Later releases may add causes.
    enum class Cause : std::uint8_t { not_on_map, does_not_fit, crowded_out, omitted, bad_name };

    std::string layer;
    std::string name;
    std::string feature;  ///< Identifies the feature, as the key `feature` of a scene does.
    Cause cause = Cause::not_on_map;
    std::string reason{};  ///< The cause in words. Later releases may reword it.
  };

  /// A label that would mislead a reader, or a missing name. docs/placing.md defines each kind.
  struct Fault {
    /// Later releases may add kinds.
    enum class Kind : std::uint8_t {
      land_in_neighbour,
      town_abroad,
      town_across_coast,
      terrain_off_feature,
      million_city_left_out
    };

    Kind kind = Kind::land_in_neighbour;
    std::string feature;  ///< Identifies the feature, as the key `feature` of a scene does.
  };

  Scene scene;  ///< The labels that were kept come first, whatever their order in a file.
  std::vector<Placed> placed{};
  std::vector<Dropped> dropped{};
  /// The projection and the bounds that were used. Data in pixels has no bounds. With
  /// `Projection::crs`, the bounds are in the units of `scene.georeference->crs`.
  PlaceOptions::Projection projection{};
  std::optional<PlaceOptions::Bounds> bounds{};
  std::vector<Fault> faults{};
  bool bounds_are_projected = false;  ///< As in PlaceOptions.
};

/// Adds a label for each name that fits. The new labels keep clear of the labels that the scene
/// already has. Writes no file.
ISOGLYPH_CXX_API PlacedMap place_labels(Scene scene, const PlaceOptions& options);

/// Does what `isoglyph place` does. It writes a new scene file or, if the file exists, places again
/// every label that has not been changed or pinned. If `data` is empty, the options that you leave
/// out are read from the file. If the map has no image, a plain map is drawn from the features and
/// written beside the file. After a failure, both files are as they were.
ISOGLYPH_CXX_API PlacedMap place_labels_in_file(const std::filesystem::path& scene,
                                                const PlaceOptions& options);

}  // namespace isoglyph
