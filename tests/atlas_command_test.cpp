#include <regex>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "field/field.hpp"
#include "support/atlas_fixture.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST_F(AtlasCommand, WritesTheJsonAndBoxesOfMsdfAtlasGen) {
  const Outcome outcome = run(atlas(kDejaVu, "-chars '\"A \"' -size 32 -json a.json"));
  EXPECT_EQ(outcome.out, "Loaded geometry of 2 out of 2 glyphs.\nAtlas dimensions: 28 x 28\n");
  EXPECT_EQ(read("a.json"),
            R"({"atlas":{"type":"msdf","distanceRange":2,"distanceRangeMiddle":0,"size":32,)"
            R"("width":28,"height":28,"yOrigin":"bottom"},"metrics":{"emSize":1,)"
            R"("lineHeight":1.1640625,"ascender":0.92822265625,"descender":-0.23583984375,)"
            R"("underlineY":-0.04150390625,"underlineThickness":0.0439453125},"glyphs":[)"
            R"({"unicode":32,"advance":0.31787109375},{"unicode":65,"advance":0.68408203125,)"
            R"("planeBounds":{"left":-0.033203125,"bottom":-0.046875,"right":0.716796875,)"
            R"("top":0.765625},"atlasBounds":{"left":0.5,"bottom":0.5,"right":24.5,"top":26.5}}],)"
            R"("kerning":[{"unicode1":65,"unicode2":65,"advance":0.02783203125}]})"
            "\n");
}

TEST_F(AtlasCommand, EveryTypeDrawsItsGlyphsWhereTheJsonSays) {
  for (const FieldType type : {FieldType::hardmask, FieldType::softmask, FieldType::sdf,
                               FieldType::psdf, FieldType::msdf, FieldType::mtsdf}) {
    layout(kRoboto,
           fmt::format("-type {} -chars '\"Lg4&\"' -size 48 -imageout a.png", name_of(type)));
    EXPECT_EQ(read_png("a.png").view().channels, channel_count(type));
    EXPECT_LT(worst_fill_error(kRoboto), type == FieldType::hardmask ? 0.71 : 0.4) << name_of(type);
  }
}

TEST_F(AtlasCommand, RangesGoInPixelsOrEmAndMayBeAsymmetric) {
  const json in_em = layout(kRoboto, "-chars '\"Lg\"' -size 32 -aemrange -0.1875 0.0625");
  EXPECT_EQ(layout(kRoboto, "-chars '\"Lg\"' -size 32 -apxrange -6 2 -imageout a.png"), in_em);
  EXPECT_EQ(in_em["atlas"]["distanceRange"], 8);
  EXPECT_EQ(in_em["atlas"]["distanceRangeMiddle"], -2);
  EXPECT_LT(worst_fill_error(kRoboto), 0.3);
  EXPECT_EQ(layout(kRoboto, "-size 32 -emrange 0.125"), layout(kRoboto, "--size 32 --pxrange 4"));
}

TEST_F(AtlasCommand, TheBytesDoNotDependOnTheThreads) {
  run(atlas(kInter, "-glyphs [0,700] -size 32 -threads 1 -imageout 1.png -json 1.json"));
  run(atlas(kInter, "-glyphs [0,700] -size 32 -threads 4 -imageout 4.png -json 4.json"));
  EXPECT_TRUE(read("1.png") == read("4.png"));
  EXPECT_TRUE(read("1.json") == read("4.json"));
  EXPECT_GT(read_png("1.png").view().width, 500) << "several strips";
}

TEST_F(AtlasCommand, ListsMissingCharactersAndBakesTheRest) {
  const Outcome outcome = run(atlas(kRoboto, "-chars '\"a☃\" [0x4e00,0x4e09]' -json a.json"));
  EXPECT_THAT(outcome.err,
              HasSubstr("lacks 11 characters: U+2603 '☃', U+4E00 '一' to U+4E09 '三'"));
  EXPECT_EQ(json::parse(read("a.json"))["glyphs"].size(), 1U);
}

TEST_F(AtlasCommand, UsesTheSystemsSansSerifAndDrawsAPreview) {
  EXPECT_THAT(run("atlas -preview p.png").err, HasSubstr("Wrote p.png: 95 glyphs"));
  const Image<std::uint8_t> preview = read_png("p.png");
  int lines = 0;
  bool inked = false;
  for (int y = 0; y < preview.view().height; ++y) {
    const bool was_inked = std::exchange(inked, std::ranges::min(preview.view().row(y)) < 255);
    lines += inked && !was_inked ? 1 : 0;
  }
  EXPECT_EQ(lines, 7) << "a line of text for each size, with clean paper between";
}

TEST_F(AtlasCommand, KernsFromGpos) {
  const json pairs = layout(kRoboto, "-chars '\"AVTo\"'")["kerning"];
  EXPECT_THAT(pairs, testing::Contains(
                         json{{"unicode1", 65}, {"unicode2", 86}, {"advance", -87.0 / 2048}}));
  EXPECT_THAT(pairs, testing::Contains(
                         json{{"unicode1", 84}, {"unicode2", 111}, {"advance", -99.0 / 2048}}));
  EXPECT_FALSE(layout(kRoboto, "-nokerning").contains("kerning"));
}

using Pairs = std::map<std::pair<int, int>, double>;

Pairs listed_pairs(const json& file) {
  Pairs pairs;
  for (const json& pair : file["kerning"])
    pairs[{pair["unicode1"], pair["unicode2"]}] = pair["advance"];
  return pairs;
}

Pairs classed_pairs(const json& classes) {
  Pairs pairs;
  for (std::size_t row = 0; row < classes["rows"].size(); ++row) {
    const std::vector<int> cells = classes["rows"][row];
    for (std::size_t i = 0; i < cells.size(); i += 2) {
      for (const int first : classes["first"][row]) {
        for (const int second : classes["second"][static_cast<std::size_t>(cells[i])]) {
          pairs[{first, second}] = cells[i + 1] * classes["unit"].get<double>();
        }
      }
    }
  }
  return pairs;
}

TEST_F(AtlasCommand, PastFiftyThousandPairsKeepsTheLowestAndAddsClasses) {
  const std::string flags = "-chars [0x20,0x2FF] -size 8";
  const json whole = layout(kLatoHairline, flags + " -allkerning");
  EXPECT_FALSE(whole.contains("kerningClasses"));
  const Pairs all = listed_pairs(whole);
  EXPECT_THAT(run(atlas(kLatoHairline, flags + " -json a.json")).err,
              HasSubstr(fmt::format("has {} kerning pairs", all.size())));

  const json capped = json::parse(read("a.json"));
  const Pairs listed = listed_pairs(capped);
  EXPECT_THAT(listed.size(), AllOf(testing::Le(50'000U), testing::Gt(49'000U)));
  int highest = 0;
  for (const auto& [ids, advance] : listed) highest = std::max({highest, ids.first, ids.second});
  Pairs lowest = all;
  std::erase_if(lowest, [&](const auto& pair) {
    return std::max(pair.first.first, pair.first.second) > highest;
  });
  EXPECT_TRUE(listed == lowest);
  EXPECT_TRUE(classed_pairs(capped["kerningClasses"]) == all);
}

TEST_F(AtlasCommand, AHairlineGetsAWarningWithASizeThatWorks) {
  const std::string flags = "-chars \"'l'\" -imageout a.png -json a.json -type ";
  for (const char* type : {"msdf", "sdf"}) {
    const std::string warning = run(atlas(kLatoHairline, flags + type + " -size 24")).err;
    std::smatch size;
    ASSERT_TRUE(std::regex_search(warning, size, std::regex("U\\+006C 'l'; (-size \\d+)")))
        << warning;
    EXPECT_THAT(run(atlas(kLatoHairline, flags + type + " " + size.str(1))).err,
                Not(HasSubstr("warning")));
    EXPECT_LT(worst_fill_error(kLatoHairline), 0.5);
  }
}

TEST_F(AtlasCommand, BadInputGetsItsCauseAndAFix) {
  EXPECT_THAT(refusal(atlas(kRoboto, "-size nan")), HasSubstr("-size needs a number"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-size -3")), HasSubstr("above 0"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-size 1e9")), HasSubstr("use a smaller size"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-size 20000 -chars 65 -imageout a.png")),
              HasSubstr("limit of 8192"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-pxrange 0")), HasSubstr("other than 0"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-type mdsf")), HasSubstr("one of hardmask, softmask"));
  EXPECT_THAT(refusal(atlas(kRoboto, "--pxrnage 4")), HasSubstr("did you mean --pxrange?"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-dimensions 64")), HasSubstr("must be followed by W H"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-chars 0x4e00")), HasSubstr("none of the chosen glyphs"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-chars 32")), HasSubstr("blank"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-json a -imageout ./a")), HasSubstr("named twice"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-json no/a.json")), HasSubstr("there is no folder no"));
  EXPECT_THAT(refusal("atlsa"), HasSubstr("did you mean atlas?"));
  EXPECT_THAT(files(), ElementsAre());
}

TEST_F(AtlasCommand, GlyphsThatDoNotFitGetDimensionsAndASizeThatDo) {
  const std::string message = refusal(atlas(kRoboto, "-size 48 -dimensions 128 128"));
  std::smatch fix;
  ASSERT_TRUE(std::regex_search(message, fix,
                                std::regex(R"(need (\d+) x (\d+), or a size of at most ([\d.]+))")))
      << message;
  run(atlas(kRoboto, fmt::format("-size 48 -dimensions {} {}", fix.str(1), fix.str(2))));
  run(atlas(kRoboto, fmt::format("-size {} -dimensions 128 128", fix.str(3))));
}

TEST_F(AtlasCommand, AFailedWriteLeavesEarlierFilesAlone) {
  write("a.png", "old image");
  write("a.json", "old layout");
  const Outcome outcome =
      shell("trap '' XFSZ; ulimit -f 200; isoglyph " +
            atlas(kRoboto, "-chars [32,900] -size 2 -imageout a.png -json a.json"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write a.json: File too large"));
  EXPECT_EQ(read("a.png"), "old image");
  EXPECT_EQ(read("a.json"), "old layout");
  EXPECT_THAT(files(), ElementsAre("a.json", "a.png"));
}

TEST_F(AtlasCommand, LikelySlipsAreNamed) {
  EXPECT_THAT(run(atlas(kRoboto, "-size 32 -apxrange 6 2 -json a.json")).err,
              HasSubstr("-apxrange -6 2"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-pagesize 128 128 -pots -json a.json")),
              HasSubstr("-pagesize"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-imageout -json a.json")),
              HasSubstr("-imageout must be followed by FILE"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-json -")), HasSubstr("/dev/stdout"));
  EXPECT_THAT(refusal("atlas " + font_path(kRoboto)), HasSubstr("such as -font"));
  EXPECT_THAT(run(atlas(kRoboto, "-glyphs 0,40 -size 32 -bmfont a.fnt")).err,
              HasSubstr("leaves out 1 glyph"));
  EXPECT_THAT(run("shape -defineshape '{0,-9; 5,-9; 5,-5; #}' -o a.png").err,
              HasSubstr("-autoframe"));
}

TEST_F(AtlasCommand, RunsOnTheInstructionSetThatHighwayWouldChoose) {
  EXPECT_THAT(run("--version").out, HasSubstr(std::string(vector_target_name()).append(")")));
}

}  // namespace
}  // namespace isoglyph::test
