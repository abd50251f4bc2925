#include <gmock/gmock.h>

#include "support/fonts.hpp"
#include "support/pictures.hpp"
#include "support/program.hpp"

namespace isoglyph::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class RenderCommand : public testing::Test, public Workspace {
 protected:
  std::string mistake_in(const std::string& scene) {
    write("s.json", scene);
    return refusal("render s.json -o s.png");
  }
  std::string mistake_in_label(const std::string& keys) {
    return mistake_in(R"({"labels": [{"text": "a"}, {"text": "b", )" + keys + "}]}");
  }

  [[nodiscard]] Pixel pixel_of(const std::string& name, int x, int y) const {
    const Image<std::uint8_t> image = read_png(name);
    const std::uint8_t* p = image.view().flipped().pixel(x, y);
    return {p[0], p[1], p[2], p[3]};
  }
};

TEST_F(RenderCommand, ALabelOverridesItsStyleAndPathsStartFromTheScene) {
  write("map/fonts/A.ttf", read(font_path(kRoboto)));
  write("map/s.json",
        "\xEF\xBB\xBF"
        R"({"version": 1, "width": 300, "height": 120, // A comment.
    "styles": {"region": {"font": ["fonts/A.ttf", "DejaVu Sans"], "size": 10, "glow": {},
                          "halo": {"mode": "paint", "width": 0.2, "color": "red"}}},
    "labels": [{"text": ["The ", {"text": "Vale", "fill": "blue"}], "style": "region", "position": [150, 70], "align": "center",
                "rotation": -8, "size": 40, "spacing": 0.1, "glow": null, "halo": {"softness": 0.1}}]})");
  EXPECT_THAT(run("render map/s.json -o s.png").err, testing::Not(HasSubstr("warning")));
  Label label{
      "The Vale",
      {.font = {font_path(kRoboto)}, .size = 40, .spacing = 0.1, .halo = {0.2, 0.1, {1, 0, 0, 1}}},
      150,
      70,
      Label::Align::center,
      -8,
      0,
      {{4, 8, {}, Color{0, 0, 1, 1}}}};
  save_png(render({{label}, 300, 120}), path("expected.png"));
  EXPECT_TRUE(read("s.png") == read("expected.png"));
}

TEST_F(RenderCommand, AFontsPathMayHaveAQuestionMark) {
  const auto drawn_in = [&](const std::string& font) {
    write("map/s.json", R"({"labels": [{"text": "Vale", "font": ")" + font + "\"}]}");
    EXPECT_EQ(run("render map/s.json -o s.png").status, 0) << font;
    return read("s.png");
  };
  for (const char* name : {"map/A.ttf", "map/why?/A.ttf"}) write(name, read(font_path(kInter)));
  EXPECT_TRUE(drawn_in("why?/A.ttf") == drawn_in("A.ttf"));
  EXPECT_TRUE(drawn_in("why?/A.ttf?wght=900") == drawn_in("A.ttf?wght=900"));
  EXPECT_FALSE(drawn_in("why?/A.ttf?wght=900") == drawn_in("A.ttf"));
}

TEST_F(RenderCommand, ATextGetsAPictureThatHoldsItsEffects) {
  for (const std::string flags : {"", " --gpu"}) {
    run("render --text 'Åg\nj' --scale 2 -o a.png" + flags +
        R"( --style '{"glow": {"width": 1}, "shadow": {"offset": [2, 1]}}')");
    const Image<std::uint8_t> image = read_png("a.png");
    const auto view = image.view();
    int border = 0;
    int most = 0;
    for (int y = 0; y < view.height; ++y) {
      for (int x = 0; x < view.width; ++x) {
        int& into = x % (view.width - 1) == 0 || y % (view.height - 1) == 0 ? border : most;
        into = std::max<int>(into, view.pixel(x, y)[3]);
      }
    }
    EXPECT_EQ(border, 0);
    EXPECT_EQ(most, 255);
    EXPECT_LT(view.width, 6 * 64);
  }
}

TEST_F(RenderCommand, ABackgroundGivesTheSizeAndLiesOverItsColour) {
  ASSERT_EQ(shell("convert -size 40x10 xc:red xc:none -append PNG8:a.png && convert -size 40x20 "
                  "xc:lime -interlace JPEG a.jpg")
                .status,
            0);
  write("s.json", R"({"background": {"image": "a.png", "color": "blue"}})");
  run("render s.json --scale 2 -o s.png");
  EXPECT_EQ(read_png("s.png").view().width, 80);
  EXPECT_EQ(pixel_of("s.png", 79, 2), (Pixel{255, 0, 0, 255}));
  EXPECT_EQ(pixel_of("s.png", 0, 39), (Pixel{0, 0, 255, 255}));
  EXPECT_THAT(refusal("render s.json -o a.png"), HasSubstr("overwrite"));
  write("s.json", R"({"width": 10, "background": {"image": "a.jpg"}})");
  run("render s.json -o s.png");
  EXPECT_EQ(read_png("s.png").view().height, 5);
  EXPECT_GE(pixel_of("s.png", 5, 2)[1], 254);
}

TEST_F(RenderCommand, MistakesNameTheFileTheKeyAndTheFix) {
  EXPECT_THAT(mistake_in("{\"labels\": [\n  {\"text\": \"é\",}]}"),
              HasSubstr("s.json:2:16: this is not JSON: no comma goes after the last item"));
  EXPECT_THAT(mistake_in("{\"width\": NaN}"),
              HasSubstr("s.json:1:11: this is not JSON: this is no number"));
  EXPECT_THAT(mistake_in("{“width”: 9}"), HasSubstr("straight double quotes"));
  EXPECT_THAT(mistake_in("\n"), HasSubstr("it is empty"));
  EXPECT_THAT(mistake_in(R"({"type": "FeatureCollection", "features": []})"),
              HasSubstr("`isoglyph place` makes"));
  EXPECT_THAT(mistake_in("{\"labels\": [{\"text\": \"caf\xE9\"}]}"),
              HasSubstr("s.json:1:26: the byte 0xE9 is not UTF-8"));
  EXPECT_THAT(mistake_in(R"({"version": 2, "width": "new"})"), HasSubstr("update isoglyph"));
  EXPECT_THAT(mistake_in(R"({"labels": [{}]})"),
              HasSubstr(R"(s.json: labels[0]: the key "text" is missing)"));
  EXPECT_THAT(mistake_in(R"({"background": "map.png"})"), HasSubstr("there is no file"));
  EXPECT_THAT(mistake_in(R"({"width": 32768, "height": 32768})"), HasSubstr("over the limit"));
  EXPECT_THAT(mistake_in_label(R"("halo": {"width": 4})"),
              AllOf(HasSubstr("s.json: labels[1]: halo.width is in em"), HasSubstr("write 0.125")));
  EXPECT_THAT(mistake_in_label(R"("size": "12px")"),
              HasSubstr("labels[1].size: this needs a number with no quotes"));
  EXPECT_THAT(
      mistake_in_label(R"("outlines": [{"color": "blak"}])"),
      HasSubstr(R"(labels[1].outlines[0].color: "blak" is no colour; did you mean "black")"));
  EXPECT_THAT(mistake_in_label(R"("style": "noen")"), HasSubstr(R"(did you mean "neon")"));
  EXPECT_THAT(mistake_in_label(R"("align": "middle")"),
              HasSubstr(R"("left" or "center" or "right")"));
  EXPECT_THAT(mistake_in_label(R"("font": "gone.ttf")"),
              HasSubstr("labels[1].font: there is no font file gone.ttf"));
  EXPECT_THAT(mistake_in_label(R"("font": "No Such Grotesk")"),
              HasSubstr("s.json: labels[1]: font: \"No Such Grotesk\""));
  EXPECT_THAT(mistake_in(std::string(100'000, '[') + std::string(100'000, ']')),
              HasSubstr("nested over the limit"));
  EXPECT_THAT(mistake_in("[[]]"), HasSubstr("needs an object"));
  EXPECT_THAT(files(), testing::ElementsAre("s.json"));
}

TEST_F(RenderCommand, AnUnknownKeyGetsTheNearest) {
  write(
      "s.json",
      R"({"labels": [{"text": "a", "postion": [1, 2], "halo": {"colour": "red"}, "line_height": 2}]})");
  EXPECT_THAT(
      run("render s.json -o s.png").err,
      AllOf(
          HasSubstr(
              R"(s.json: labels[0]: the unknown key "postion" is passed over; did you mean "position"?)"),
          HasSubstr(
              R"(labels[0].halo: the unknown key "colour" is passed over; did you mean "color"?)"),
          HasSubstr("\"lineHeight\"?")));
}

TEST_F(RenderCommand, WarnsOfLabelsOutsideAndOfOtherToolsKeys) {
  write(
      "s.json",
      R"({"width": 99, "height": 99, "labels": [{"text": "a", "position": [0, 5]}, {"text": "a", "fontSize": 9}]})");
  EXPECT_THAT(run("render s.json -o s.png").err,
              AllOf(HasSubstr("labels[1] lies outside"), HasSubstr("did you mean \"size\"")));
}

}  // namespace
}  // namespace isoglyph::test
