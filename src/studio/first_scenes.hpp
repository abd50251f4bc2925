#pragma once

#include <filesystem>
#include <string>

namespace isoglyph {

/// The text of a new scene over an image. The size of its style suits the image's size.
std::string scene_over(const std::filesystem::path& image);
/// The text of a new scene with a white background.
std::string blank_scene(int width, int height);

}  // namespace isoglyph
