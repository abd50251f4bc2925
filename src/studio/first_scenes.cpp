#include "studio/first_scenes.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "image/decode.hpp"
#include "isoglyph/host.hpp"

namespace isoglyph {
namespace {

/// The scene's one style has a halo, so that labels can be read over any background.
std::string new_scene(const std::string& ground, int width, int height) {
  return fmt::format(
      R"({{
  "version": 1,
  {},
  "styles": {{
    "name": {{"preset": "map", "font": "serif", "size": {}}}
  }},
  "labels": [
  ]
}}
)",
      ground, std::max(std::max(width, height) / 50, 12));
}

}  // namespace

std::string scene_over(const std::filesystem::path& image) {
  const PictureReader picture(image, Host(), true);
  const nlohmann::json name = to_source_text("the image's name", image.filename().string()).text;
  return new_scene(
      fmt::format(R"("background": {{"image": {}}}, "useImageMetadata": true)", name.dump()),
      picture.width(), picture.height());
}

std::string blank_scene(int width, int height) {
  return new_scene(
      fmt::format(R"("width": {}, "height": {}, "background": "white")", width, height), width,
      height);
}

}  // namespace isoglyph
