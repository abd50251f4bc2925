#pragma once

#include <map>
#include <set>

#include "formats/json_reader.hpp"
#include "place/rules.hpp"
#include "place/stamp.hpp"
#include "place/view.hpp"

// The settings that a scene file stores, so that its placement can be run again.

namespace isoglyph::placing {

/// The value of a scene's `place` key.
struct Record {
  PlaceOptions options;
  std::string drawing{};            ///< The plain map's file name, as written in the background.
  std::set<std::string> omitted{};  ///< The feature ids of the labels that the user deleted.
  std::map<std::string, std::string> style_stamps{};  ///< Each generated style's checksum.
  bool ignores_datums = false;  ///< All degrees are taken as WGS 84, whatever their files state.
  Rules layer_rules{};
  /// The studio has stored the projection and bounds that the user asked for. The bounds of a plain
  /// map are then widened, and never stretched.
  bool has_asked_view = false;
};

/// The file's path as a scene stores it: relative to `folder`, and with forward slashes.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file);

Record read_record(const JsonValue& scene);
/// Writes the scene's `place`. Unknown keys in it are kept.
void write_record(const Record& record, const std::filesystem::path& folder, nlohmann::json& scene);

}  // namespace isoglyph::placing
