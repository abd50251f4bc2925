// Baking what texts and styles need, and drawing from a baked atlas.

#include <gmock/gmock.h>

#include "support/atlas_fixture.hpp"
#include "support/errors.hpp"
#include "support/pictures.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class BakedText : public AtlasCommand {
 protected:
  [[nodiscard]] Label from_atlas(Label label) const {
    label.style.font = {path("a.json")};
    return label;
  }
  static std::vector<int> indices_in(const json& font) {
    std::vector<int> indices;
    for (const char* key : {"glyphs", "shapedGlyphs"}) {
      for (const json& glyph : font[key]) indices.push_back(glyph["index"]);
    }
    return indices;
  }
};

TEST_F(BakedText, HoldsExactlyTheShapedGlyphs) {
  write("t.txt", "ببب\n");
  const json file = layout(kNotoArabic, "--text t.txt -size 32");
  EXPECT_THAT(indices_in(file), UnorderedElementsAre(101, 104, 102));
  ASSERT_EQ(file["strings"].size(), 1U);
  EXPECT_EQ(file["strings"][0]["text"], "ببب");
  EXPECT_EQ(file["strings"][0]["glyphs"][0]["index"], 101);
}

TEST_F(BakedText, KeepsGlyphsWithNoCodePointFromOlderLoaders) {
  write("t.txt", "दिल्ली\r\n");
  const json file = layout(kNotoDevanagari, "--text t.txt -size 32 -csv a.csv -imageout a.png");
  EXPECT_FALSE(file["shapedGlyphs"].empty());
  for (const json& glyph : file["glyphs"]) EXPECT_LT(glyph.at("unicode"), 0x110000);
  EXPECT_EQ(std::ranges::count(read("a.csv"), '\n'), std::ssize(file["glyphs"]));
}

TEST_F(BakedText, DrawsWithNoShaperAsTheFontsDo) {
  write("a.txt", "office To\nمحمد (1) ok");
  write("b.txt", "दिल्ली");
  const std::vector<std::string> fonts = {font_path(kRoboto), font_path(kNotoArabic),
                                          font_path(kNotoDevanagari)};
  for (const std::string flags :
       {"-yorigin bottom", "-yorigin top -pagesize 128 128 -apxrange -6 2"}) {
    run("atlas -font " + fonts[0] + " -font " + fonts[1] + " -font " + fonts[2] +
        " --text a.txt b.txt -size 48 -pxrange 12 -type mtsdf -json a.json -imageout a.png " +
        flags);
    EXPECT_THAT(json::parse(read("a.json"))["variants"][0]["ligatures"],
                ElementsAre(testing::Contains("ffi")));
    // The last is no baked string: it is set by the atlas's kerning and ligatures.
    for (const char* text : {"محمد (1) ok", "दिल्ली", "Toffice\nkoffi"}) {
      Label label = label_of(text, kRoboto, 48, R"("halo": {"width": 0.06}, "spacing": 0)");
      label.style.font = fonts;
      const Difference error = compare(draw(from_atlas(label)), draw(label), 48);
      EXPECT_LT(error.mean, 2) << text;
      EXPECT_LT(error.over_limit, 10) << text;
    }
  }
}

TEST_F(BakedText, AStylePicksTheTypeSizeAndRangeThatItNeeds) {
  write("s.json", R"({"font": "DejaVu Serif", "size": 60, "outlines": [{"width": 0.25}]})");
  run("atlas --style s.json -json a.json -imageout a.png");
  const json header = json::parse(read("a.json"))["atlas"];
  EXPECT_EQ(header["type"], "msdf");
  EXPECT_EQ(header["size"], 48);
  EXPECT_EQ(header["distanceRange"], 28);
  const Label label{"HL", load_style(path("s.json")), 40, 90};
  const Bitmap baked =
      render({{from_atlas(label)}, 200, 130},
             {.on_warning = [](const std::string& message) { ADD_FAILURE() << message; }});
  EXPECT_LT(compare(baked, render({{label}, 200, 130})).mean, 2);
  EXPECT_EQ(layout(kRoboto, "--style neon -size 20")["atlas"]["type"], "mtsdf");
}

TEST_F(BakedText, ANarrowRangeDrawnSmallLeavesNoGreyBoxes) {
  layout(kRoboto, "-size 64 -pxrange 2 -imageout a.png");
  const Label label = label_of("LOT", kRoboto, 8);
  const std::vector<int> drawn = alpha_of(draw(from_atlas(label)));
  const std::vector<int> exact = exact_coverage(label);
  for (std::size_t i = 0; i < drawn.size(); ++i) ASSERT_TRUE(exact[i] > 0 || drawn[i] == 0) << i;
  EXPECT_GT(std::ranges::max(drawn), 200);
}

TEST_F(BakedText, AnOutlinePastTheRangeIsClampedCleanlyWithAMessage) {
  layout(kRoboto, "-size 48 -pxrange 8 -imageout a.png");
  const Label label = label_of("OO", kRoboto, 48, R"("outlines": [{"width": 0.25}])");
  std::string warning;
  const Bitmap picture =
      render(scene_of(from_atlas(label)),
             {.on_warning = [&](const std::string& message) { warning = message; }});
  EXPECT_THAT(warning, HasSubstr("-pxrange 28"));
  EXPECT_LT(compare(alpha_of(picture), exact_coverage(label, 2.75 / 48)).mean, 2);
}

TEST_F(BakedText, ADamagedAtlasIsRefused) {
  json file = layout(kRoboto, "-size 32 -imageout a.png");
  const auto error_with = [&](const char* pointer, const json& value) {
    json damaged = file;
    damaged[json::json_pointer(pointer)] = value;
    write("a.json", damaged.dump());
    return error_of([&] { draw(from_atlas({"a"})); });
  };
  EXPECT_THAT(error_with("/glyphs/1/atlasBounds/right", 1e9),
              HasSubstr("glyphs[1].atlasBounds: this lies outside"));
  EXPECT_THAT(error_with("/atlas/width", 5), HasSubstr("not this atlas's image"));
  EXPECT_THAT(error_with("/atlas/type", "softmask"), HasSubstr("atlas.type"));
  EXPECT_THAT(error_with("/atlas/distanceRange", 0), HasSubstr("both sides"));
}

TEST_F(BakedText, ShowsMissingCharactersSoftHyphensAndSpacing) {
  write("t.txt", "super\u00ADlong\noffice");
  layout(kRoboto, "--text t.txt -chars '\"fi\"' -size 48 -imageout a.png");
  EXPECT_GT(std::ranges::max(alpha_of(draw(from_atlas(label_of("4", kRoboto, 48))))), 250);
  for (Label label : {label_of("super\u00ADlong", kRoboto, 40),
                      label_of("office", kRoboto, 40, R"("spacing": 0.1)")}) {
    label.wrap_width = 150;
    EXPECT_NEAR(Typesetter().lay_out(from_atlas(label)).width, Typesetter().lay_out(label).width,
                0.02)
        << label.text;
  }
}

}  // namespace
}  // namespace isoglyph::test
