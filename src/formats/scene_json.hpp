#pragma once

#include <map>

#include "formats/json_reader.hpp"
#include "isoglyph/scene.hpp"

namespace isoglyph {

struct NamedStyles : std::map<std::string, Style> {
  std::shared_ptr<const Label::Tags> tags;  ///< The same styles as spans, and the scene's tags.
};

/// The scene's styles are added to `styles`.
Scene read_scene(const JsonValue& root, NamedStyles& styles);
/// `source` is the name of a file or a resource, or else JSON text.
Scene load_scene(const Host& host, const std::string& source, const OnWarning& on_warning,
                 NamedStyles& styles);

/// Lays a label's keys over `label`. Its paths are relative to the working folder.
void change_label(const SourceText& source, const OnWarning& on_warning, NamedStyles& styles,
                  Label& label, const Host& host = {});

}  // namespace isoglyph
