#pragma once

#include "base/json_reader.hpp"
#include "isoglyph/scene.hpp"

namespace isoglyph {

/// Paths in it are relative to `folder`.
Scene parse_scene(const SourceText& source, const std::filesystem::path& folder,
                  const OnWarning& on_warning);

/// One label by itself, whose paths are relative to the working folder.
Label parse_label(const SourceText& source, const OnWarning& on_warning);

}  // namespace isoglyph
