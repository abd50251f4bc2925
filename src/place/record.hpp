#pragma once

#include <map>
#include <set>

#include "base/json_reader.hpp"
#include "place/view.hpp"

// What a scene's file keeps of a placement, so that it can run again.

namespace isoglyph::placing {

/// A scene's `place`.
struct Record {
  PlaceOptions options;
  std::set<std::string> omitted{};
  std::map<std::string, std::string> style_stamps{};
};

Record read_record(const JsonValue& scene);
/// Leaves the keys that it does not know.
void write_record(const Record& record, const std::filesystem::path& folder, nlohmann::json& scene);

/// A checksum of a label's or a style's keys, which tells whether anyone has changed them since.
std::string stamp_of(nlohmann::json keys);
/// Whether placement leaves this label as it is.
bool stays(const nlohmann::json& label);
/// A label that is not pinned goes where the next placement puts it, even if it has been changed.
void set_pinned(nlohmann::json& label, bool is_pinned);

/// With no ".0".
nlohmann::json tidy_number(double value);

}  // namespace isoglyph::placing
