#pragma once

#include "cli/options.hpp"
#include "host/files.hpp"

namespace isoglyph::cli {

Option godot_import_option(bool& is_wanted);

/// Writes the settings with which Godot imports `image` unharmed. Of a file that is there, the rest
/// stays: scenes know the image by the id in it.
void add_godot_import(const std::filesystem::path& image, OutputFiles& files);

}  // namespace isoglyph::cli
