#include "support/gl_pictures.hpp"

#include <cmath>

#include <gtest/gtest.h>

#include "formats/style_json.hpp"
#include "support/fonts.hpp"

namespace isoglyph::test {

Bitmap read_back(int width, int height) {
  Bitmap bitmap{
      width, height,
      std::vector<std::uint8_t>(std::size_t{4} * static_cast<std::size_t>(width * height))};
  for (int y = 0; y < height; ++y) {
    glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                 bitmap.pixels.data() + (std::ptrdiff_t{4} * y * width));
  }
  for (auto p = bitmap.pixels.begin(); p != bitmap.pixels.end(); p += 4) {
    for (int c = 0; c < 3 && p[3] > 0; ++c)
      p[c] = static_cast<std::uint8_t>(std::min(((p[c] * 255) + (p[3] / 2)) / p[3], 255));
  }
  EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
  return bitmap;
}

void expect_alike(const Bitmap& gl, const Bitmap& cpu) {
  const Difference error = compare(gl, cpu, 4);
  EXPECT_GT(error.inked, 200);
  EXPECT_LE(error.over_limit, error.inked / 1000) << "worst " << error.worst;
}

Scene busy_scene(const Workspace& folder) {
  EXPECT_EQ(folder.shell("convert -size 40x30 gradient:red-transparent t.png").status, 0);
  std::vector<std::string> styles = {
      R"("smallText": true, "gamma": 1.4)",
      R"("halo": {"width": 1, "color": "#f008"}, "opacity": 0.5)",
      R"("fill": {"texture": ")" + folder.path("t.png") + R"("}, "glow": {})"};
  styles.emplace_back(
      R"("outlines": {"width": 0.35}, "glow": {"width": 1}, "shadow": {"softness": 0}, "opacity": 0.7)");
  for (const std::string& name : preset_names()) styles.push_back(R"("preset": ")" + name + '"');
  Scene scene{.width = 1100, .height = 800};
  for (const std::string& style : styles) {
    const auto place = static_cast<double>(scene.labels.size());
    Label label = label_of("Waffle عربي e̊̈\nlines", kDejaVu, 11 + (3 * place), style);
    label.x = 20 + (350 * std::fmod(place, 3));
    label.y = 40 + (36 * place);
    label.rotation = std::fmod(place, 2) * 11;
    label.spans = {{1, 2, {}, Color{0, 1, 0, 0.7}}};
    scene.labels.push_back(label);
  }
  return scene;
}

Scene map_scene(const Workspace& folder) {
  Scene scene{.width = 601, .height = 555, .background = write_layers(folder, 601, 555)};
  for (const std::string halo :
       {R"("color": "auto")", R"("mode": "lighten")", R"("mode": "darken", "color": "teal")",
        R"("mode": "screen", "color": "#804020c0")", R"("mode": "multiply")", R"("mode": "blur")",
        R"("mode": "blur", "blur": 0.04)", R"("mode": "contrast", "ratio": 12)",
        R"("mode": "knockout")", R"("mode": "knockout", "layers": "roads", "opacity": 0.8)"}) {
    const std::size_t number = scene.labels.size();
    const double y = 60 + (50.0 * static_cast<double>(number));
    Label label = label_of("Misty عربي Vale", kDejaVu, 34,
                           R"("halo": {"width": 0.4, "softness": 0.2, )" + halo + "}");
    label.x = 150;
    label.y = y;
    if (number % 3 == 0) label.curvature = number % 2 == 0 ? 0.04 : -0.04;
    if (number % 3 == 1) label.path = TextPath{{{{20, y}, {200, y + 25}, {500, y - 20}}}};
    if (number % 3 == 2) label.warp = TextWarp{TextWarp::Trapezoid{.left = 2, .right = 0.7}};
    scene.labels.push_back(label);
  }
  return scene;
}

GLuint texture_of(const Scene::Background& background) {
  const Bitmap map = render({.background = background});
  const Bitmap flipped = bitmap_of(
      map.width, map.height, [&](int x, int y) { return pixel_at(map, x, map.height - 1 - y); });
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, map.width, map.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               flipped.pixels.data());
  return texture;
}

}  // namespace isoglyph::test
