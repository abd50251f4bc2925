#include "studio/demo.hpp"

#include "base/embedded.hpp"
#include "demo/layers.hpp"
#include "font/font.hpp"
#include "host/files.hpp"

namespace isoglyph {

void write_demo(const std::filesystem::path& scene, const OnWarning& on_warning) {
  constexpr const char* kFamily = "EB Garamond 08";
  make_folder(scene.parent_path());
  map::draw_layers(map::make_terrain(), 2, [&](const char* name, const map::Sheet& sheet) {
    sheet.save(scene.parent_path() / name);
  });
  std::string text(embedded::kDemoScene);
  try {
    const Font font(FontRequest{kFamily});
  } catch (const UnusableFont&) {
    on_warning(fmt::format("{} is not installed, so the demo is set in another font", kFamily));
    for (std::size_t at = text.find(kFamily); at != std::string::npos; at = text.find(kFamily))
      text.replace(at, text.find('"', at) - at, "serif");
  }
  write_file(scene, {&text, 1});
}

}  // namespace isoglyph
