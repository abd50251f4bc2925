// SVG files for editing: live text, layers and halos.

#include <pugixml.hpp>

#include "print_fixture.hpp"

namespace isoglyph::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class LiveSvg : public PrintTest {
 protected:
  /// Writes a.svg, and returns the warnings.
  std::string write_svg(const std::string& flags) {
    const Outcome outcome = run("render s.json -o a.svg " + flags);
    EXPECT_TRUE(
        svg_.load_string(read("a.svg").c_str(), pugi::parse_default | pugi::parse_ws_pcdata));
    return outcome.err;
  }
  /// The text of each node or attribute that an XPath finds.
  [[nodiscard]] std::vector<std::string> find(const char* path) const {
    std::vector<std::string> found;
    for (const pugi::xpath_node& node : svg_.select_nodes(path))
      found.push_back(pugi::xpath_query("string(.)").evaluate_string(node));
    return found;
  }
  [[nodiscard]] double share_unlike() const {
    const Bitmap ours = rendered("--scale 3");
    const Bitmap bare = bitmap_of(1260, 900, [&](int, int) { return pixel_at(ours, 0, 0); });
    return 1.0 * compare(ours, picture_by("rsvg-convert -z 3 a.svg -o other.png"), 100).over_limit /
           compare(ours, bare, 100).over_limit;
  }

 private:
  pugi::xml_document svg_;
};

TEST_F(LiveSvg, LibrsvgSetsTheTextWhereWeDo) {
  for (
      const char* keys :
      {R"("text": "Lisboa", "halo": {"color": "blue"}, "align": "right")",
       R"("text": "ALPS", "spacing": 0.8, "rotation": 20)",
       R"("text": "Two\nlines", "align": "center", "oblique": 14, "lineHeight": 1.5)",
       R"("text": "Heavy", "font": "Lato Black:italic", "outlines": {"color": "blue"}, "shadow": {})",
       R"("text": ["a ", {"text": "red", "fill": "red", "size": 50, "underline": true}, " b"])",
       R"("text": "Graded", "fill": {"gradient": ["red", "blue"], "angle": 90}, "rotation": 30)",
       R"("text": "R.I.", "leader": [[196, 104], [100, 200]], "halo": {"color": "blue"})"}) {
    write_scene(fmt::format(R"({{"style": "s", "position": [200, 100], {}}})", keys));
    EXPECT_EQ(count_in(write_svg("--livetext"), "warning"), 0) << keys;
    EXPECT_EQ(find("//text").size(), 1U) << keys;
    EXPECT_LT(share_unlike(), 0.12) << keys;
  }
}

TEST_F(LiveSvg, AHaloIsTheTextsOwnStrokeAndOtherEffectsAreItsClones) {
  write_scene(R"({"text": "Oslo", "style": "h", "position": [40, 100]})");
  write_svg("--livetext");
  EXPECT_THAT(find("//text/@style"), ElementsAre(HasSubstr("paint-order:stroke")));
  EXPECT_THAT(find("//use | //path"), ElementsAre());
  write_scene(R"({"text": "Oslo", "style": "s", "position": [40, 100], "outlines": {}})");
  write_svg("--livetext");
  EXPECT_THAT(find("//use/@xlink:href"), ElementsAre("#" + find("//text/@id").at(0)));
  EXPECT_THAT(find("//path"), ElementsAre());
}

TEST_F(LiveSvg, ACurveIsAPathThatTheTextFollows) {
  write_scene(R"({"text": "Tejo", "style": "h", "align": "center", "path": "M100 150H300"})");
  write_svg("--livetext");
  EXPECT_THAT(find("//text/textPath"), ElementsAre("Tejo"));
  EXPECT_THAT(find("//textPath/@xlink:href"), ElementsAre("#" + find("//path/@id").at(0)));
  const std::string data = find("//path/@d").at(0);
  EXPECT_THAT(data, testing::MatchesRegex("M([0-9.]+ 150.00[C ]?)+"));
  EXPECT_THAT(find("//text/@style"), ElementsAre(HasSubstr("text-anchor:middle")));
  EXPECT_NEAR(std::stod(data.substr(1)) + std::stod(find("//@startOffset").at(0)), 200, 0.05);
}

TEST_F(LiveSvg, WhatTextCannotDoBecomesOutlinesWithAWarning) {
  write("dot.svg", R"(<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>)");
  write_scene(R"({"text": [{"icon": "dot.svg"}], "style": "s", "position": [40, 200]},
                 {"text": "Bent", "style": "s", "position": [40, 100], "warp": {"arc": 40}})");
  const std::string warnings = write_svg("--livetext");
  EXPECT_EQ(count_in(warnings, "warning"), 1);
  EXPECT_THAT(warnings, HasSubstr("cannot have a warp, so the SVG has outlines for labels[1]"));
  EXPECT_THAT(find("//text"), ElementsAre());
  EXPECT_LT(share_unlike(), 0.01);
}

TEST_F(LiveSvg, LabelsAreInTheirDataLayersAndTextStaysText) {
  write_scene(
      R"({"text": "<a>&\u0001]]>", "style": "h", "position": [9, 50], "feature": "\"<towns>/x/y@1,2"},
                 {"text": "Tejo", "style": "h", "position": [9, 100], "feature": "rivers/Tejo@1,2"},
                 {"text": "Faro", "style": "h", "position": [9, 150], "feature": "\"<towns>/Faro@1,2"},
                 {"text": "Title", "style": "h", "position": [9, 200]})",
      R"(["land.png"])");
  write_svg("--livetext");
  EXPECT_THAT(find("/svg/g[@inkscape:groupmode='layer']/@inkscape:label"),
              ElementsAre("land", "\"<towns>", "rivers", "labels"));
  EXPECT_THAT(find("/svg/g[2]//text"), ElementsAre("<a>& ]]>", "Faro"));
  EXPECT_EQ(picture_by("rsvg-convert a.svg -o other.png").width, 420);
  write_svg("");
  EXPECT_THAT(find("//g[@id='letters']/g[@inkscape:groupmode='layer']/@inkscape:label"),
              ElementsAre("\"<towns>", "rivers"));
}

TEST_F(LiveSvg, AnOutlinedHaloIsAtMostThreeStrokes) {
  for (const auto& [softness, strokes] : {std::pair(0.0, 1U), {0.04, 1U}, {0.1, 3U}, {0.3, 1U}}) {
    write_scene(fmt::format(R"({{"text": "Oslo", "style": "s", "position": [40, 100],
                                 "halo": {{"color": "blue", "width": 0.3, "softness": {}}}}})",
                            softness));
    write_svg("");
    EXPECT_EQ(find("//*[@stroke]").size(), strokes) << softness;
    const Difference error =
        compare(rendered(""), picture_by("rsvg-convert a.svg -o other.png"), 40);
    EXPECT_LT(error.over_limit, 30) << softness;
  }
}

}  // namespace
}  // namespace isoglyph::test
