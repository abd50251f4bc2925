#pragma once

#include <map>

#include "place/subjects.hpp"
#include "scene/scene_json.hpp"

namespace isoglyph::placing {

inline const std::string& style_name_of(const Subject& subject) {
  return subject.ruling.style ? *subject.ruling.style : subject.usual_style;
}

/// The styles that the subjects use, by name, as a scene has them, with paths from `folder`. Each
/// is the rules' keys over the usual style of the first that uses it. A name that the rules do not
/// define must be a usual style's, a preset's, or among `others`, which are left out.
nlohmann::json styles_for(std::span<const Subject> subjects, const Rules& rules,
                          const NamedStyles& others, const std::filesystem::path& folder);

/// As a scene writes it: from `folder`, and with forward slashes.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file);

}  // namespace isoglyph::placing
