#pragma once

#include <map>
#include <set>

#include "base/json_reader.hpp"
#include "place/stamp.hpp"
#include "place/view.hpp"

// What a scene's file keeps of a placement, so that it can run again.

namespace isoglyph::placing {

/// A scene's `place`.
struct Record {
  PlaceOptions options;
  std::string drawing{};  ///< The layer that is the plain map, as the background has it.
  std::set<std::string> omitted{};
  std::map<std::string, std::string> style_stamps{};
};

Record read_record(const JsonValue& scene);
/// Leaves the keys that it does not know.
void write_record(const Record& record, const std::filesystem::path& folder, nlohmann::json& scene);

}  // namespace isoglyph::placing
