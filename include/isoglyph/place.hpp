#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "isoglyph/scene.hpp"

namespace isoglyph {

/// The flags of `isoglyph place`; see docs/placing.md.
struct PlaceOptions {
  enum class Projection : std::uint8_t {
    automatic,
    pixels,  ///< Of the map, with y down.
    mercator,
    plate_carree,
    flat  ///< Already projected, in any unit, with y up.
  };
  /// The coordinates of the map's edges. Across the antimeridian, `east` is under `west` or over
  /// 180.
  struct Bounds {
    double west = 0;
    double south = 0;
    double east = 0;
    double north = 0;
  };

  /// GeoJSON: a file, or else the text.
  struct Layer {
    std::filesystem::path file{};
    std::string text{};
    std::string name{};  ///< For the rules. By default the file's, without its extension.
  };

  /// JSON: a file, or else the text.
  struct Rules {
    std::filesystem::path file{};
    std::string text{};
  };

  std::vector<Layer> data{};
  Rules rules{};
  std::string name_property{};  ///< By default "name".
  /// In pixels. 0 takes the scene's or its image's, or else suits the other side and the bounds.
  int width = 0;
  int height = 0;
  Projection projection = Projection::automatic;
  std::optional<Bounds> bounds{};      ///< By default, those that fit the data.
  std::filesystem::path background{};  ///< In place of the scene's lowest image.
  std::optional<bool> dots{};  ///< Whether to draw the points. By default, only on a plain drawing.
  std::optional<int> seed{};   ///< By default the file's, or 0.
  int threads = 0;             ///< 0 is all cores. The result does not depend on it.
  OnWarning on_warning{};
};

struct PlacedMap {
  struct Placed {
    std::string layer;
    std::string name;
    std::string feature;    ///< As a scene's `feature`.
    std::size_t label = 0;  ///< In `scene.labels`.
  };
  struct Dropped {
    /// Later releases may add more.
    enum class Cause : std::uint8_t { not_on_map, does_not_fit, crowded_out, omitted, bad_name };

    std::string layer;
    std::string name;
    std::string feature;  ///< As a scene's `feature`.
    Cause cause = Cause::not_on_map;
    std::string reason{};  ///< In words, which later releases may improve.
  };

  Scene scene;  ///< The labels that were kept come first, whatever their order in a file.
  std::vector<Placed> placed{};
  std::vector<Dropped> dropped{};
  /// As they were given or chosen. Pixels have no bounds.
  PlaceOptions::Projection projection{};
  std::optional<PlaceOptions::Bounds> bounds{};
};

/// Adds all the names to a scene, round the labels that it has. It writes no file.
ISOGLYPH_API PlacedMap place_labels(Scene scene, const PlaceOptions& options);

/// Writes a scene's file, or places again all in it that has not been changed or pinned. With no
/// `data`, it takes what the file records for the options that are not given. A map that has no
/// image gets a plain drawing, beside the file. A failure leaves both as they were.
ISOGLYPH_API PlacedMap place_labels_in_file(const std::filesystem::path& scene,
                                            const PlaceOptions& options);

}  // namespace isoglyph
