#include "studio/demo.hpp"

#include <regex>

#include "base/embedded.hpp"
#include "base/files.hpp"
#include "font/locate.hpp"
#include "layers.hpp"

namespace isoglyph {

void write_demo(const std::filesystem::path& scene, const OnWarning& on_warning) {
  constexpr const char* kFamily = "EB Garamond 08";
  make_folder(scene.parent_path());
  map::draw_layers(map::make_terrain(), 2, [&](const char* name, const map::Sheet& sheet) {
    sheet.save(scene.parent_path() / name);
  });
  std::string text(embedded::kDemoScene);
  try {
    locate_font(kFamily);
  } catch (const UnusableFont&) {
    on_warning(fmt::format("{} is not installed, so the demo is set in another font", kFamily));
    text = std::regex_replace(text, std::regex(fmt::format("{}(:italic)?", kFamily)), "serif");
  }
  write_file(scene, {&text, 1});
}

}  // namespace isoglyph
