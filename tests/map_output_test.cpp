// What goes into a map and what comes out: images, JPEG, SVG, masks, reports and baked labels.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "base/text.hpp"
#include "support/fonts.hpp"
#include "support/maps.hpp"

namespace isoglyph::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class MapOutput : public testing::Test, public Workspace {
 protected:
  MapOutput() { write_layers(*this, 420, 300); }

  /// `labels` may use the style "s".
  void write_scene(
      const std::string& labels,
      const std::string& background = R"(["land.png", "rivers.png", "roads.png"])") const {
    write(
        "s.json",
        fmt::format(
            R"({{"width": 420, "height": 300, "background": {}, "styles": {{"s": {{"font": "{}", "size": 36}}}}, "labels": [{}]}})",
            background, font_path(kDejaVu), labels));
  }
  [[nodiscard]] Bitmap rendered(const std::string& flags = "") const {
    run("render s.json -o out.png " + flags);
    return read_bitmap(*this, "out.png");
  }
  /// What another program makes.
  [[nodiscard]] Bitmap result_of(const std::string& command) const {
    const Outcome outcome = shell(command + "other.png");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return read_bitmap(*this, "other.png");
  }
};

constexpr const char* kEveryPlacement = R"(
  {"text": "Arch", "style": "s", "position": [80, 50], "align": "center", "curvature": 0.3, "halo": {"color": "auto"}},
  {"text": ["عربي ", {"text": "road", "fill": "red"}], "style": "s", "halo": {"mode": "knockout", "layers": "roads"},
   "path": {"along": "M190 40 Q300 100 410 40", "offset": 0.1, "at": 0.1, "smoothing": 0.5, "upright": true, "spread": false}},
  {"text": "Quad", "style": "s", "warp": {"quad": [[10, 80], [190, 110], [190, 150], [10, 190]]},
   "halo": {"mode": "multiply", "color": "tan", "softness": 0.2}},
  {"text": "Taper", "style": "s", "position": [230, 150], "rotation": 8, "warp": {"trapezoid": {"left": 1.5, "right": 0.6}},
   "fill": "#0008", "outlines": [{"width": 0.04, "color": "gold", "join": "round"}], "halo": {"opacity": 0.7}},
  {"text": "Band", "style": "s", "warp": {"top": [[20, 220], [100, 200], [180, 220]], "bottom": "M20 270H180", "box": "ink"},
   "glow": {"color": "lime"}, "halo": {"mode": "knockout", "layers": "rivers", "softness": 0.1}},
  {"text": "Bow", "style": "s", "position": [300, 250], "align": "center", "warp": {"arc": -70}, "thickness": 0.02,
   "fill": {"gradient": ["red", "blue"]}, "shadow": {}})";

TEST_F(MapOutput, ImagesLoadAsPeopleSaveThem) {
  ASSERT_EQ(shell("convert land.png roads.png -flatten -crop 61x47+0+0 +repage map.png").status, 0);
  for (const auto& [flags, name] :
       {std::pair("-colors 50 PNG8:", "palette.png"),
        {"-colorspace Gray -define png:color-type=0 ", "grey.png"},
        {"-monochrome ", "bit.png"},
        {"-colorspace Gray -alpha set -channel A -evaluate set 50% -define png:color-type=4 ",
         "grey-alpha.png"},
        {"-depth 16 PNG48:", "deep.png"},
        {"-interlace PNG ", "interlaced.png"},
        {"-interlace JPEG ", "progressive.jpg"},
        {"-colorspace Gray ", "grey.jpg"},
        {"-sampling-factor 4:2:0 JPEG:", "misnamed.png"}}) {
    ASSERT_EQ(shell(fmt::format("convert map.png {}{}", flags, name)).status, 0);
    write("s.json", fmt::format(R"({{"background": {{"image": "{}"}}}})", name));
    EXPECT_LE(compare(rendered(), result_of(fmt::format("convert {} PNG32:", name))).worst, 1)
        << name;
  }
  write("cut.png", read("land.png").substr(0, read("land.png").size() / 2));
  write("s.json", R"({"background": ["cut.png"]})");
  EXPECT_THAT(refusal("render s.json -o cut-out.png"), HasSubstr("cut.png is damaged"));
  EXPECT_THAT(refusal("render s.json -o cut.png"), HasSubstr("overwrite"));
}

TEST_F(MapOutput, LayersStackAndStretchAsInImageMagick) {
  save_png(bitmap_of(150, 1400, [](int x, int y) { return confetti_at(x / 9, y / 9); }),
           path("tall.png"));
  write("s.json",
        R"({"background": ["tall.png", {"image": "rivers.png", "opacity": 0.5}, "#ff000040"]})");
  for (const auto& [scale, size] : {std::pair(0.1, "15x140!"), {1.5, "225x2100!"}}) {
    const Bitmap expected =
        result_of(fmt::format("convert -filter Triangle tall.png \\( rivers.png -channel A "
                              "-evaluate multiply 0.5 +channel \\) "
                              "\\( -size 9x9 xc:'#ff000040' \\) -resize '{}' -flatten PNG32:",
                              size));
    EXPECT_LE(compare(rendered(fmt::format("--scale {}", scale)), expected).worst, 3) << scale;
  }
}

TEST(JpegInput, AWrongSpectralEndIsPassedOverButNotACutFile) {
  const Workspace folder;
  ASSERT_EQ(folder.shell("convert -size 64x64 plasma: a.jpg").status, 0);
  std::string bytes = folder.read("a.jpg");
  // After the marker come the length, three components and the spectral start.
  bytes[bytes.rfind("\xFF\xDA") + 12] = 0;
  folder.write("b.jpg", bytes);
  folder.write("c.jpg", bytes.substr(0, bytes.size() - 200));
  for (const std::string name : {"a", "b", "c"})
    folder.write(name + ".json", fmt::format(R"({{"background": "{}.jpg"}})", name));
  folder.run("render a.json -o a.png");
  folder.run("render b.json -o b.png");
  EXPECT_EQ(folder.read("a.png"), folder.read("b.png"));
  EXPECT_THAT(folder.refusal("render c.json -o c.png"), testing::HasSubstr("c.jpg cannot be read"));
}

TEST(StyleInput, AdviceAboutPixelsIsGivenOnlyIfItWouldWork) {
  const Workspace folder;
  const auto refusal_of = [&](double width) {
    folder.write(
        "a.json",
        fmt::format(R"({{"labels": [{{"text": "a", "size": 40, "halo": {{"width": {}}}}}]}})",
                    width));
    return folder.refusal("render a.json -o a.png");
  };
  EXPECT_THAT(refusal_of(4), testing::HasSubstr("write 0.1"));
  for (const double width : {-0.001, 400.0})
    EXPECT_THAT(refusal_of(width), testing::HasSubstr("must be from 0 to 2, not"));
}

TEST_F(MapOutput, AJpegIsThePictureOverWhite) {
  write_scene(kEveryPlacement, R"([{"name": "rivers"}, "rivers.png", "roads.png"])");
  run("render s.json -o a.png --scale 1.5");
  run("render s.json -o a.JPG --scale 1.5 --quality 98");
  EXPECT_LT(compare(result_of("convert a.JPG PNG32:"),
                    result_of("convert a.png -background white -flatten PNG32:"))
                .mean,
            2.5);
  EXPECT_THAT(refusal("render s.json -o a.jpg --only labels"), HasSubstr("no transparency"));
  EXPECT_THAT(refusal("render s.json -o a.tiff"), HasSubstr(".png, .jpg, .svg or .isoglyph"));
}

TEST_F(MapOutput, TheLabelsAloneOverTheMapGiveThePicture) {
  write_scene(kEveryPlacement);
  const Bitmap whole = rendered();
  EXPECT_EQ(pixel_at(rendered("--only labels"), 0, 0)[3], 0);
  EXPECT_LE(
      compare(result_of("convert land.png rivers.png roads.png out.png -flatten PNG32:"), whole)
          .worst,
      3);
}

TEST_F(MapOutput, TheMaskErasesALayerAsAKnockoutDoes) {
  const std::string label =
      R"({"text": "Vale", "style": "s", "fill": "#0000", "position": [40, 100], "halo": {"mode": "knockout", "softness": 0.2, "layers": "roads"}})";
  write_scene(label);
  const Bitmap whole = rendered();
  write_scene(
      label +
          R"(, {"text": "Other", "style": "s", "position": [40, 200], "halo": {"mode": "knockout", "layers": "rivers"}})",
      "null");
  const Bitmap both = rendered("--only mask");
  EXPECT_EQ(pixel_at(both, 60, 190), (Pixel{255, 255, 255, 255}));
  EXPECT_EQ(pixel_at(rendered("--only mask --layer roads"), 60, 190), (Pixel{0, 0, 0, 255}));
  EXPECT_LE(compare(result_of("convert land.png rivers.png \\( roads.png \\( out.png -negate "
                              "-alpha copy \\) -compose DstIn -composite \\) "
                              "-compose Over -flatten PNG32:"),
                    whole)
                .worst,
            2);
  EXPECT_THAT(run("render s.json -o m.png --only mask --layer rails").err, HasSubstr("all black"));
}

TEST_F(MapOutput, LibrsvgDrawsTheSvgAsWeDrawThePng) {
  write_scene(kEveryPlacement);
  EXPECT_THAT(run("render s.json -o a.svg").err, Not(HasSubstr("warning")));
  const Bitmap ours = rendered();
  const Bitmap theirs = result_of("rsvg-convert a.svg -o ");
  write_scene("");
  const int labelled = compare(ours, rendered(), 40).over_limit;
  EXPECT_GT(labelled, 12000);
  EXPECT_LT(compare(ours, theirs, 40).over_limit, labelled / 100);
}

TEST_F(MapOutput, AnSvgNamesWhatItLacksAndKeepsTextAsText) {
  write_scene(
      R"({"text": "<a href=\"x\">&\u0001\n]]>", "style": "s", "position": [9, 50], "bevel": {}, "halo": {"mode": "blur"}},
                 {"text": " ", "style": "s", "position": [9, 50], "halo": {"mode": "blur"}})");
  const auto names_both = AllOf(
      HasSubstr("cannot carry bevel, which is left out of labels[0]"),
      HasSubstr("cannot carry the halo mode blur, which is left out of labels[0] and 1 more"));
  EXPECT_THAT(run("render s.json -o a.svg --only labels --scale 2").err, names_both);
  EXPECT_EQ(result_of("rsvg-convert a.svg -o ").width, 840);
  pugi::xml_document svg;
  ASSERT_TRUE(svg.load_string(read("a.svg").c_str()));
  EXPECT_THAT(svg.select_node("//desc").node().text().get(), names_both);
  EXPECT_STREQ(svg.select_node("//@aria-label").attribute().value(), "<a href=\"x\">&  ]]>");
  EXPECT_TRUE(svg.select_nodes("//a | //text | //image").empty());
}

TEST_F(MapOutput, TheReportMeasuresWhatReallyBordersTheLetters) {
  save_png(bitmap_of(420, 300,
                     [](int x, int) {
                       return x == 100 ? Pixel{80, 80, 80, 255} : Pixel{255, 255, 255, 255};
                     }),
           path("line.png"));
  write_scene(R"({"text": "clear", "style": "s", "position": [200, 40], "fill": "#767676"},
                 {"text": "crossed", "style": "s", "position": [30, 40]},
                 {"text": "haloed", "style": "s", "position": [30, 90], "halo": {}},
                 {"text": "raised", "style": "s", "position": [30, 140], "halo": {"mode": "contrast", "ratio": 7}},
                 {"text": "outlined", "style": "s", "position": [200, 90], "fill": "white", "outlines": {"color": "black"}},
                 {"text": "faint", "style": "s", "position": [200, 140], "opacity": 0.4},
                 {"text": "I I", "style": "s", "position": [200, 200], "spacing": 1},
                 {"text": "o", "style": "s", "position": [235, 200]},
                 {"text": "HHH", "style": "s", "position": [200, 250], "curvature": 0.1},
                 {"text": "HHH", "style": "s", "position": [230, 265]},
                 {"text": "edge\nof it", "style": "s", "position": [380, 200]},
                 {"text": "gone", "style": "s", "position": [9000, 0]})",
              R"(["line.png"])");
  const std::string report = run("render s.json --report").out;
  for (const char* line :
       {R"(0 +4\.54 +[0-9,]+  "clear"$)", R"(1 +2\.60 +100,[0-9]+  "crossed"  low contrast$)",
        R"(2 +21\.00 .*"haloed"$)", R"(3 +7\.[01][0-9] +100,.*"raised"$)",
        R"(4 +21\.00 .*"outlined"$)", R"(5 +2\.8[45] .*"faint"  low contrast$)", R"("I I"$)",
        R"("o"$)", R"(8 .*collides with 9$)", R"(9 .*collides with 8$)",
        R"("edge of it"  leaves the map$)", R"(11 +- +-  "gone"  leaves the map$)",
        "^12 labels: 4 with a contrast under 3, 2 colliding, 2 leaving the map$"}) {
    EXPECT_THAT(split(report, '\n'), testing::Contains(ContainsRegex(line))) << report;
  }
}

TEST_F(MapOutput, ProgressRunsToTheLastRow) {
  std::vector<int> done;
  render({.width = 9, .height = 1100},
         {.on_progress = [&](int rows, int all) { done.push_back(100 * rows / all); }});
  EXPECT_THAT(done, testing::ElementsAre(46, 93, 100));
}

TEST_F(MapOutput, AStockShaderDrawsABakedLabelWithSharpCorners) {
  for (const std::string place :
       {R"("position": [30, 100], "rotation": 10)", R"("position": [30, 100], "curvature": -0.1)",
        R"("warp": {"quad": [[10, 80], [290, 110], [290, 150], [10, 190]]})"}) {
    write_scene(fmt::format(R"({{"text": "a"}}, {{"text": "HAZEL", "style": "s", {}}})", place),
                "null");
    EXPECT_THAT(refusal("bake s.json -o t.png"), HasSubstr("choose one with --label"));
    run("bake s.json --label 1 -o t.png --json t.json");
    const nlohmann::json placed = nlohmann::json::parse(read("t.json"));
    const Bitmap texture = read_bitmap(*this, "t.png");
    constexpr double kZoom = 5;
    const Vec2 corner{placed["bounds"]["left"], placed["bounds"]["top"]};
    const double range = placed["distanceRange"];
    EXPECT_EQ(texture.width, placed["bounds"]["right"].get<double>() - corner.x);
    const auto drawn_by = [&](const std::function<double(const std::array<double, 4>&)>& distance) {
      return alpha_of(bitmap_of(2100, 1500, [&](int x, int y) {
        const Vec2 at = (Vec2{x + 0.5, y + 0.5} * (1 / kZoom)) - corner - Vec2{0.5, 0.5};
        if (at.x < 0 || at.y < 0 || at.x >= texture.width - 1 || at.y >= texture.height - 1)
          return Pixel{};
        std::array<double, 4> texel{};
        for (std::size_t c = 0; c < 4; ++c) {
          const auto row = [&](int j) {
            const auto i = static_cast<int>(at.x);
            return std::lerp<double>(pixel_at(texture, i, j).at(c),
                                     pixel_at(texture, i + 1, j).at(c), at.x - i);
          };
          texel.at(c) = std::lerp(row(static_cast<int>(at.y)), row(static_cast<int>(at.y) + 1),
                                  at.y - std::floor(at.y)) /
                        255;
        }
        return Pixel{
            0, 0, 0,
            static_cast<int>(
                255 * std::clamp(((distance(texel) - 0.5) * range * kZoom) + 0.5, 0.0, 1.0))};
      }));
    };
    write_scene(fmt::format(R"({{"text": "HAZEL", "style": "s", {}}})", place), "null");
    run("render s.json -o a.svg --scale 5");
    const std::vector<int> exact = alpha_of(result_of("rsvg-convert a.svg -o "));
    const auto median = [](const auto& t) {
      return std::clamp(t[0], std::min(t[1], t[2]), std::max(t[1], t[2]));
    };
    EXPECT_LE(compare(drawn_by(median), exact, 100).over_limit, 5) << place;
    // The true distance alone rounds the corners, which shows that this measure sees them.
    EXPECT_GT(compare(drawn_by([](const auto& t) { return t[3]; }), exact, 100).over_limit, 50)
        << place;
  }
  EXPECT_THAT(refusal("bake --text ' ' -o t.png"), HasSubstr("no ink"));
  EXPECT_THAT(refusal("bake --text Wide --size 9000 -o t.png"),
              HasSubstr("over the limit of 8192"));
}

TEST_F(MapOutput, PlacementKeysAreCheckedAndAreFlagsToo) {
  const auto mistake_in = [&](const std::string& keys) {
    write_scene(R"({"text": "a", )" + keys + "}");
    return refusal("render s.json -o a.png");
  };
  EXPECT_THAT(mistake_in(R"("path": [[1, 2]])"),
              HasSubstr("s.json: labels[0]: path needs two points"));
  EXPECT_THAT(mistake_in(R"("path": {"points": [[1, 2], [3, 4]]})"),
              HasSubstr("did you mean \"along\""));
  EXPECT_THAT(mistake_in(R"("warp": {"quad": [[1, 2]]})"),
              HasSubstr("labels[0].warp.quad: this needs four points"));
  EXPECT_THAT(mistake_in(R"("warp": {"arc": 9, "top": "M0 0H9"})"), HasSubstr("just one of"));
  EXPECT_THAT(mistake_in(R"("halo": {"mode": "contrast", "ratio": 30})"),
              HasSubstr("halo.ratio must be from 1 to 21"));
  write_scene(R"({"text": "a", "position": [1, 1], "path": "M0 50H90"})");
  EXPECT_THAT(run("render s.json -o a.png").err,
              HasSubstr("position and rotation are passed over"));
  for (const char* flags : {"--path 'M0 0 L90 90'", "--path '[[0, 0], [90, 90]]'",
                            R"(--warp '{"arc": -90}' --align right --rotation 5)"})
    EXPECT_NEAR(
        nlohmann::json::parse(run(fmt::format("layout ab {}", flags)).out)["glyphs"][0]["angle"],
        45, 0.01);
}

}  // namespace
}  // namespace isoglyph::test
