#pragma once

#include <map>

#include "base/json_reader.hpp"
#include "isoglyph/scene.hpp"

namespace isoglyph {

using NamedStyles = std::map<std::string, Style>;

/// The scene's styles are added to `styles`.
Scene read_scene(const JsonValue& root, NamedStyles& styles);
Scene load_scene(const std::filesystem::path& path, const OnWarning& on_warning,
                 NamedStyles& styles);

/// Lays a label's keys over `label`. Its paths are relative to the working folder.
void change_label(const SourceText& source, const OnWarning& on_warning, NamedStyles& styles,
                  Label& label);

}  // namespace isoglyph
