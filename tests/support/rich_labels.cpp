#include "support/rich_labels.hpp"

#include <gtest/gtest.h>

#include "formats/scene_json.hpp"

namespace isoglyph::test {

std::string colr_emoji_path() {
  return ISOGLYPH_TESTS_FOLDER
      "/../node_modules/@fontsource/noto-color-emoji/files/noto-color-emoji-emoji-400-normal.woff2";
}

Label rich_label(const std::string& keys) {
  Label label{.style = {.font = {}, .system_fallback = false, .size = 40}};
  for (const char* font : {kNotoSans, kNotoArabic, "NotoSansHebrew-Regular.ttf", kNotoDevanagari,
                           kNotoCjk, kNotoEmoji})
    label.style.font.push_back(font_path(font));
  NamedStyles styles;
  change_label(
      {"the label", '{' + keys + '}'}, [](const std::string& message) { ADD_FAILURE() << message; },
      styles, label);
  return label;
}

std::vector<std::string> lines_of(const Label& label) {
  Typesetter typesetter;
  const std::string text = typesetter.text_geometry(label).text();
  std::vector<std::string> lines;
  for (const Layout::Line& line : typesetter.lay_out(label).lines)
    lines.push_back(text.substr(line.begin, line.end - line.begin));
  return lines;
}

void write_icons(const Workspace& folder) {
  folder.write("icon.svg",
               R"(<svg viewBox="0 0 10 10"><path d="M0 0H10V10H0ZM3 3V7H7V3Z"/></svg>)");
  EXPECT_EQ(folder.shell("convert -size 64x64 xc:red -size 64x64 xc:blue +append icon.png").status,
            0);
}

Scene rich_scene(const Workspace& folder) {
  write_icons(folder);
  const std::string text =
      R"("markup": true, "text": "[u]Big [font_size=44]jog[/font_size][/u] [i]x[/i][sup]2[/sup] [svg][png] 😀 )"
      R"([hot]عر[/hot]بي [bgcolor=#08f8][s]old[/s][/bgcolor] [opacity=0.5][b]dim[/b][/opacity] )"
      R"([wave amp=40][ruby=かん]漢[/ruby]字[/wave]", "size": 26, "fill": "white", "tags": {)"
      R"("hot": {"fill": {"gradient": ["yellow", "red"]}, "outlines": {"color": "navy", "width": 0.1}, "glow": {"color": "lime"}},)"
      R"("svg": {"icon": ")" +
      folder.path("icon.svg") + R"("}, "png": {"icon": ")" + folder.path("icon.png") + R"("}}, )";
  const std::string outlined = R"("outlines": {"color": "black", "width": 0.07}, )";
  Scene scene{.width = 760, .height = 760, .time_seconds = 0.3};
  for (
      const std::string& keys : std::vector<std::string>{
          R"("fill": "teal", "position": [20, 60])",
          outlined + R"("shadow": {}, "position": [20, 140])",
          outlined +
              R"("halo": {"width": 0.2, "color": "#f0f8"}, "opacity": 0.6, "position": [20, 220])",
          outlined +
              R"("curvature": 0.03, "align": "center", "position": [300, 300], "reveal": 24)",
          outlined + R"("warp": {"arc": -30}, "position": [40, 450])",
          outlined +
              R"("box": {"width": 200, "height": 90, "overflow": "clip"}, "rotation": 5, "position": [20, 540])",
          outlined +
              R"("box": {"width": 180, "height": 70, "overflow": "shrink"}, "position": [260, 560])",
          outlined + R"("writingMode": "vertical", "position": [700, 20])"})
    scene.labels.push_back(rich_label(text + keys));
  return scene;
}

}  // namespace isoglyph::test
