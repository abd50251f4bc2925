#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/fonts.hpp"
#include "support/program.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;

class InspectCommand : public testing::Test, public Workspace {
 protected:
  json inspect(const char* font, const char* flags = "") {
    return json::parse(run(fmt::format("inspect {} --json {}", font_path(font), flags)).out);
  }
};

/// Null if there is none.
json ligature(const json& font, const std::string& text) {
  for (const json& one : font["ligatures"]) {
    if (one["text"] == text) return one;
  }
  return {};
}

TEST_F(InspectCommand, ListsFacesAxesFeaturesAndCoverage) {
  const json cjk = inspect(kNotoCjk, "-face 2");
  EXPECT_EQ(cjk["faces"].size(), 10U);
  EXPECT_EQ(cjk["family"], "Noto Sans CJK SC");
  EXPECT_EQ(cjk["glyphs"], 65535);
  const json inter = inspect(kInter);
  EXPECT_EQ(inter["axes"],
            json::parse(R"([{"tag":"wght","name":"Weight","min":100,"default":400,"max":900}])"));
  EXPECT_THAT(inter["features"]["GSUB"], Contains("tnum"));
  EXPECT_THAT(inter["features"]["GPOS"], Contains("kern"));
  EXPECT_THAT(inter["coverage"]["ranges"], Contains(json{32, 126}));
  EXPECT_THAT(run("inspect " + font_path(kInter)).out,
              AllOf(HasSubstr("wght (Weight) 100 to 900"), HasSubstr("[0x20, 0x7E]")));
}

TEST_F(InspectCommand, ALigatureHasItsGlyphAndWhatItNeeds) {
  const json fi = ligature(inspect(kDejaVu), "fi");
  EXPECT_EQ(fi["index"], open_font(kDejaVu).glyph_for(0xFB01).value_or(0));
  EXPECT_FALSE(fi.contains("feature"));
  EXPECT_EQ(ligature(inspect(kGaramond), "Th")["feature"], "dlig");
}

TEST_F(InspectCommand, FindsLigaturesInContextualLookups) {
  const json code = inspect("FiraCode-Regular.ttf");
  EXPECT_EQ(ligature(code, "!==")["name"], "exclam_equal_equal.liga");
  EXPECT_EQ(ligature(code, "!~")["feature"], "ss07");
  EXPECT_TRUE(ligature(code, "->").is_null()) << "a rule that shapes to two glyphs";
}

}  // namespace
}  // namespace isoglyph::test
