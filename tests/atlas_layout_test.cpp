// Boxes, grids, pages and inputs. Exact figures are msdf-atlas-gen 1.3's for the same flags.

#include <regex>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "field/decode.hpp"
#include "support/atlas_fixture.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

void expect_bounds(const json& bounds, double left, double bottom, double right, double top) {
  EXPECT_NEAR(bounds["left"], left, 1e-9);
  EXPECT_NEAR(bounds["bottom"], bottom, 1e-9);
  EXPECT_NEAR(bounds["right"], right, 1e-9);
  EXPECT_NEAR(bounds["top"], top, 1e-9);
}

TEST_F(AtlasCommand, PaddingsMitresAndScalesGiveThePeersBoxes) {
  const auto plane = [&](const std::string& flags) {
    return layout(kDejaVu, "-size 32 " + flags)["glyphs"][0]["planeBounds"];
  };
  expect_bounds(
      plane("-chars 103 -pxalign off -apxpadding 1 2 0 -0.5 -outerempadding 0.05 -yorigin top"),
      -0.009814453125, 0.313037109375, 0.577685546875, -0.586962890625);  // NOLINT(*-std-numbers)
  expect_bounds(plane("-chars 65 -miterlimit 4 -emrange 0.25 -pxalign on"), -0.203125, -0.140625,
                0.859375, 0.859375);
  expect_bounds(plane("-chars 65 -type softmask -fontscale 1.5"), -0.0185546875, -0.015625,
                1.0439453125, 1.109375);
}

TEST_F(AtlasCommand, PaddedAndAlignedGlyphsAreWhereTheJsonSays) {
  for (const char* flags :
       {"-pxalign off -aouterpxpadding 1 2 0 3", "-pxalign on -aempadding 0.1 0 0 0.2",
        "-uniformgrid -uniformorigin on", "-uniformcell 50 60 -type sdf"}) {
    layout(kRoboto, fmt::format("-chars '\"Lg&\"' -size 40 -imageout a.png {}", flags));
    EXPECT_LT(worst_fill_error(kRoboto), 0.4) << flags;
  }
}

TEST_F(AtlasCommand, GlyphsWithOneFormAreEachWhereTheJsonSays) {
  // Latin, Greek and Cyrillic share these letters. The dashes and dots differ only in their places.
  for (const char* flags : {"", "-pxalign on", "-pxalign off", "-uniformgrid", "-pagesize 64 64"}) {
    layout(kDejaVu, fmt::format("-chars '\"AΑАoοо-‐−.·˙,‚’\"' -size 40 -imageout a.png {}", flags));
    EXPECT_LT(worst_fill_error(kDejaVu), 0.2) << flags;
  }
}

TEST_F(AtlasCommand, AGridIsThePeers) {
  const json file = layout(kDejaVu, "-size 32 -outerpxpadding 2 -uniformorigin on -yorigin top");
  EXPECT_EQ(file["atlas"]["grid"], json::parse(R"({"cellWidth":40,"cellHeight":41,"columns":10,
      "rows":10,"originX":0.1572265625,"originY":0.890625})"));
  expect_bounds(file["glyphs"].back()["atlasBounds"], 122.5, 407.5, 157.5, 371.5);
  EXPECT_EQ(run(atlas(kDejaVu, "-uniformgrid -dimensions 512 256")).out,
            "Loaded geometry of 95 out of 95 glyphs.\nGlyph size: 31.40625 pixels/em\n"
            "Grid cell origin: Y = 0.270646766\nGrid cell dimensions: 32 x 36\n"
            "Atlas dimensions: 512 x 256 (16 columns x 6 rows)\n");
  EXPECT_THAT(run(atlas(kDejaVu, "-uniformgrid -size 32 -pots")).out,
              HasSubstr("512 x 512 (15 columns x 7 rows)"));
  EXPECT_THAT(run(atlas(kDejaVu, "-uniformcell 20 20 -size 32")).err, HasSubstr("cut off"));
  // The peer refuses a blank glyph after a full grid.
  EXPECT_EQ(layout(kDejaVu, "-chars 65,66,160 -uniformcols 2")["glyphs"].size(), 3U);
}

TEST_F(AtlasCommand, ConstraintsShapeTheAtlasAndTheGlyphsGrowToFillIt) {
  const auto extent = [&](const std::string& flags) {
    const json head = layout(kDejaVu, "-size 36 " + flags)["atlas"];
    return std::pair<int, int>(head["width"], head["height"]);
  };
  EXPECT_EQ(extent("-dimensions 999 999 -pots"), std::pair(256, 256));
  EXPECT_EQ(extent("-pots -dimensions 999 777"), std::pair(999, 777));
  EXPECT_EQ(extent("-potr -pxrange 8"), std::pair(512, 256));
  const double size = layout(kDejaVu, "-dimensions 300 200")["atlas"]["size"];
  EXPECT_THAT(refusal(atlas(kDejaVu, fmt::format("-dimensions 300 200 -minsize {}", size * 1.05))),
              HasSubstr("do not fit"));
}

TEST_F(AtlasCommand, InputsInheritAllButTheName) {
  const json variants =
      layout(kRoboto, fmt::format("-chars 65,66 -fontname first -and -font {} -fontscale 2 -and "
                                  "-glyphs 36 -fontscale 1 -and",
                                  font_path(kDejaVu)))["variants"];
  ASSERT_EQ(variants.size(), 3U);
  EXPECT_EQ(variants[0]["name"], "first");
  EXPECT_EQ(variants[0]["metrics"]["emSize"], 2) << "a late scale reaches back";
  EXPECT_FALSE(variants[1].contains("name"));
  EXPECT_EQ(variants[1]["glyphs"][1]["unicode"], 66);
  EXPECT_EQ(variants[2]["glyphs"][0]["index"], 36);
  EXPECT_EQ(variants[2]["glyphs"][0]["advance"], 1401.0 / 2048);
  EXPECT_THAT(refusal("atlas -and -font serif"), HasSubstr("goes between two inputs"));
}

TEST_F(AtlasCommand, AnAxisByTagOrByNameGivesTheSameBoldAtlas) {
  const auto bake = [&](const char* axes) {
    run(fmt::format("atlas -varfont '{}{}' -chars 66 -size 32 -imageout a.png", font_path(kInter),
                    axes));
    return read("a.png");
  };
  EXPECT_TRUE(bake("?wght=900") == bake("?Weight=900"));
  EXPECT_FALSE(bake("?wght=900") == bake(""));
  EXPECT_THAT(refusal(fmt::format("atlas -varfont '{}?wdth=50'", font_path(kInter))),
              AllOf(HasSubstr("wdth"), HasSubstr("wght"), HasSubstr("Weight")));
}

TEST_F(AtlasCommand, ManyGlyphsTakeSeveralPagesOrAreToldTheSizeOfOne) {
  const std::string flags = "-chars [0x4E00,0x55FF] -size 48 ";
  const json file = layout(kNotoCjk, flags + "-pagesize 1024 1024");
  EXPECT_EQ(file["atlas"]["pageCount"], 5);
  EXPECT_EQ(file["glyphs"].size(), 2048U);
  const std::string message = refusal(atlas(kNotoCjk, flags + "-dimensions 1024 1024"));
  std::smatch needed;
  ASSERT_TRUE(std::regex_search(message, needed, std::regex(R"(need (\d+) x (\d+).*-pagesize)")))
      << message;
  run(atlas(kNotoCjk, flags + fmt::format("-dimensions {} {}", needed.str(1), needed.str(2))));
}

TEST_F(AtlasCommand, EachGlyphIsOnThePageThatTheJsonNames) {
  for (const char* flags : {"", "-uniformgrid"}) {
    const json file = layout(
        kRoboto, fmt::format("-chars [65,72] -size 40 -pagesize 64 70 -imageout a.png {}", flags));
    EXPECT_EQ(file["atlas"]["pages"].at(1), "a.1.png");
    EXPECT_LT(worst_fill_error(kRoboto), 0.4);
  }
  EXPECT_THAT(refusal(atlas(kRoboto, "-size 40 -pagesize 16 16")), HasSubstr("must be at least"));
}

TEST_F(AtlasCommand, AnIconIsAGlyphOneEmTall) {
  write("icon.svg",
        R"(<svg viewBox="10 10 16 8"><rect x="10" y="10" width="4" height="2"/></svg>)");
  const json file =
      layout(kRoboto, "-chars '\"AV\"' -icon U+E000 icon.svg -size 32 -pxalign on -imageout a.png");
  const json& icon = file["glyphs"][2];
  EXPECT_EQ(icon["unicode"], 0xE000);
  EXPECT_EQ(icon["advance"], 2);
  expect_bounds(icon["planeBounds"], -1.5 / 32, 18.5 / 32, 17.5 / 32, 29.5 / 32);
  const Point<Texel> corner{icon["atlasBounds"]["left"], icon["atlasBounds"]["bottom"]};
  const Image<std::uint8_t> image = read_png("a.png");
  EXPECT_NEAR(distance_at(image.view(), {}, corner + Vec2{2, 5}), 0.5, 0.01);
  EXPECT_EQ(file["kerning"][0]["advance"], -87.0 / 2048);
}

TEST_F(AtlasCommand, CheckListsDamagedGlyphsWithASizeThatWorks) {
  EXPECT_THAT(run(atlas(kRoboto, "-size 32 --check")).out, HasSubstr("Check: 0 glyphs damaged."));
  const std::string flags = "-chars \"'l'\" -type sdf -check -imageout a.png -json a.json ";
  const std::string report = run(atlas(kLatoHairline, flags + "-size 24")).out;
  std::smatch size;
  ASSERT_TRUE(
      std::regex_search(report, size, std::regex(R"(U\+006C 'l' has a broken.* (-size \d+))")))
      << report;
  EXPECT_THAT(run(atlas(kLatoHairline, flags + size.str(1))).out, Not(HasSubstr("Damaged")));
  EXPECT_THAT(run(atlas(kGaramond, "-size 24 -errorcorrection disabled -check")).out,
              HasSubstr("a speck or a hole"));
}

TEST_F(AtlasCommand, UnderThePeersNameAnUnknownFlagOnlyWarns) {
  const std::string flags = fmt::format(
      "-font {} -sise -coloringstrategy odd -seed 7 -nooverlap -preprocess -scanline "
      "-errordeviationratio 1.2 -shadronpreview s.shadron Hi -json a.json -size",
      font_path(kRoboto));
  const Outcome outcome =
      shell("ln -s \"$(command -v isoglyph)\" msdf-atlas-gen && ./msdf-atlas-gen " + flags);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("warning: unknown flag -sise"), HasSubstr("--preview"),
                                 HasSubstr("-size must be followed by S")));
  EXPECT_THAT(files(), ElementsAre("a.json", "msdf-atlas-gen"));
  EXPECT_THAT(shell("./msdf-atlas-gen -version").out, testing::StartsWith("MSDF-Atlas-Gen v1.3"));
  EXPECT_THAT(refusal("atlas " + flags), HasSubstr("did you mean -size?"));
  EXPECT_THAT(refusal("atlas -shadronpreview s.shadron Hi"), HasSubstr("--preview"));
}

}  // namespace
}  // namespace isoglyph::test
