// Exact outputs are msdfgen 1.13's for the same flags.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "field/decode.hpp"
#include "support/fonts.hpp"
#include "support/program.hpp"

namespace isoglyph::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class ShapeCommand : public testing::Test, public Workspace {
 protected:
  std::string text_of(const std::string& flags) { return run("shape -stdout " + flags).out; }
};

constexpr const char* kBox = "sdf -defineshape '{0,0;0,2;3,2;3,0;#}' -size 4 4 -pxrange 4 ";
constexpr const char* kBoxRows = "9F 9F 9F 60\n9F 9F 9F 60\n60 60 60 52\n20 20 20 1B\n";

TEST_F(ShapeCommand, SamplesAndPrintsAsMsdfgenDoes) {
  const std::string box = kBox;
  EXPECT_EQ(text_of(box), kBoxRows);
  EXPECT_EQ(text_of(box + "-yflip"), "20 20 20 1B\n60 60 60 52\n9F 9F 9F 60\n9F 9F 9F 60\n");
  EXPECT_THAT(text_of(box + "-format textfloat"), StartsWith("0.625 0.625 0.625 0.375\n"));
  EXPECT_THAT(text_of(box + "-format textfloat -distanceshift 0.25"), StartsWith("0.875 "));
  EXPECT_THAT(text_of(box + "-translate 1 0"), StartsWith("60 9F 9F 9F\n"));
  EXPECT_EQ(text_of(box + "-reversewinding"), kBoxRows);
  EXPECT_THAT(text_of(box + "-reversewinding -noscanline"), StartsWith("60 60 60 9F\n"));
  EXPECT_EQ(text_of("sdf -defineshape '{0,0;0,1;1.5,1;1.5,0;#}' -size 4 4 -scale 2 -range 2"),
            kBoxRows);
  EXPECT_EQ(text_of("sdf -defineshape '' -size 2 1"), "00 00\n");
}

TEST_F(ShapeCommand, PrintMetricsAddsTheMetricsToTheField) {
  const std::string metrics = "Y-axis upward\nbounds = 0, 0, 3, 2\nrange -2 to 2\n";
  EXPECT_EQ(text_of(std::string(kBox) + "-printmetrics"), metrics + kBoxRows);
}

TEST_F(ShapeCommand, HelpListsEachFlagWithItsValues) {
  EXPECT_THAT(run("shape --help").out,
              AllOf(StartsWith("Usage: isoglyph shape"), HasSubstr("-autoframe"),
                    HasSubstr("-shapedesc FILE")));
  EXPECT_EQ(run("help shape").out, run("shape --help").out);
}

TEST_F(ShapeCommand, EachAxisHasItsOwnScale) {
  EXPECT_EQ(text_of("sdf -defineshape '{1,-9;1,9;9,9;9,-9;#}' -size 4 1 -ascale 2 1 -range 2 "
                    "-format textfloat"),
            "0.125 0.375 0.625 0.875\n");
}

TEST_F(ShapeCommand, ADescriptionMayBeSavedByAnyEditor) {
  write("box.txt", "\xEF\xBB\xBF{ 0, 0;\r\n0,2; 3,2;\r3,0;\t#\r\n}\r\n");
  EXPECT_EQ(text_of("sdf -shapedesc box.txt -size 4 4 -pxrange 4"), kBoxRows);
  EXPECT_EQ(text_of("sdf -stdin -size 4 4 -pxrange 4 <box.txt"), kBoxRows);
  write("wide.txt", std::string("\xFF\xFE{\0}\0", 6));
  EXPECT_THAT(refusal("shape -shapedesc wide.txt"),
              AllOf(HasSubstr("wide.txt:1:1"), HasSubstr("UTF-8")));
  write("open.txt", "{ 0,0; 0,2;\r\n  3,2 }");
  EXPECT_THAT(refusal("shape -shapedesc open.txt"),
              HasSubstr("open.txt:2:7: this contour does not end"));
  EXPECT_THAT(refusal("shape -defineshape '{0,0;nan,1;#}'"), HasSubstr("1:6: expected a point"));
}

TEST_F(ShapeCommand, AGlyphGoesByCodeOrIndex) {
  const auto metrics = [&](const char* code) {
    return run(fmt::format(
                   "shape metrics -font {} {} -emnormalize -autoframe -size 32 48 -pxrange 4",
                   font_path(kDejaVu), code))
        .out;
  };
  EXPECT_THAT(metrics("65"),
              AllOf(StartsWith("Y-axis upward\nbounds = 0.0078125, 0, 0.67578125, 0.72900390625\n"
                               "advance = 0.68408203125\nscale = 41.9181286549707"),
                    HasSubstr("\ntranslate = 0.0398995535714"), HasSubstr(", 0.2080426897321"),
                    HasSubstr("\nrange -0.0477120535714")));
  for (const char* code : {"0x41", "\"'A'\"", "u65", "U+0041", "g36", "G0x24"}) {
    EXPECT_EQ(metrics(code), metrics("65")) << code;
  }
  const std::string font = "shape -autoframe -font " + font_path(kRoboto);
  EXPECT_THAT(refusal(font + " A"), HasSubstr("a code point"));
  EXPECT_THAT(refusal(font + " g60000"), HasSubstr("has no glyph 60000"));
  EXPECT_THAT(run(font + " 0x4E00").err, HasSubstr("missing-glyph box"));
}

TEST_F(ShapeCommand, AutoframeFillsTheImageAndTheTestRenderShowsIt) {
  const Outcome outcome = run(fmt::format(
      "shape mtsdf -font {} g47 -o l.png -size 32 32 -pxrange 4 -autoframe -estimateerror "
      "-testrender r.png 128 128 -testrendermulti m.png 64 48",
      font_path(kDejaVu)));
  EXPECT_EQ(outcome.err, "");
  ASSERT_THAT(outcome.out, StartsWith("SDF error ~ "));
  EXPECT_LT(std::stod(outcome.out.substr(12)), 0.002);
  EXPECT_EQ(read_png("l.png").view().channels, 4);
  EXPECT_EQ(read_png("m.png").view().row_size(), 64U * 4);
  const Image<std::uint8_t> render = read_png("r.png");
  const auto level = [&](int x, int y) { return std::lround(*render.view().pixel(x, y) / 25.5); };
  // In tenths, round an L that is 112 pixels tall and 70 wide.
  EXPECT_THAT((std::array{level(35, 7), level(35, 8), level(35, 119), level(35, 120), level(90, 12),
                          level(90, 110)}),
              ElementsAre(0, 10, 10, 0, 10, 0));
  EXPECT_THAT(refusal("shape -defineshape '{0,0;0,1;1,1;#}' -autoframe -size 8 8 -pxrange 8"),
              HasSubstr("leaves none"));
}

TEST_F(ShapeCommand, ExportsAreMsdfgensAndReadBackTheSame) {
  const std::string field = text_of(
      "sdf -defineshape '{0,0;0,2;m(1,3);3,2;(4,1;4,0.5);3,0;#}' -scale 9 -exportshape s.txt "
      "-exportsvg s.svg");
  EXPECT_EQ(read("s.txt"),
            "@y-up\n{\n\t0, 0;\n\t\tw;\n\t0, 2;\n\t\tm(1, 3);\n\t3, 2;\n\t\tw(4, 1; 4, 0.5);\n\t3, "
            "0;\n\t\tw;\n\t#\n}\n");
  EXPECT_EQ(read("s.svg"), R"x(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3.75 2.5">)x"
                           R"x(<path transform="translate(0 2.5) scale(1 -1)" )x"
                           R"x(d="M 0 0 L 0 2 Q 1 3 3 2 C 4 1 4 0.5 3 0 L 0 0 Z"/></svg>)x"
                           "\n");
  EXPECT_EQ(text_of("sdf -shapedesc s.txt -scale 9"), field);
}

TEST_F(ShapeCommand, GivenEdgeColoursChooseTheChannels) {
  const std::string square =
      "-size 12 12 -pxrange 8 -errorcorrection disabled -o a.png -defineshape ";
  run("shape " + square + "'{1,1;c;1,11;m;11,11;c;11,1;y;#}'");
  const std::string braced = read("a.png");
  const Image<std::uint8_t> image = read_png("a.png");
  // Half a texel from the cyan left side, and further from the yellow bottom.
  const std::uint8_t* texel = image.view().pixel(1, 4);
  EXPECT_THAT(std::vector(texel, texel + 3), ElementsAre(239, 143, 143));
  run("shape " + square + "'{1,1;1,11;11,11;11,1;#}' -edgecolors 'cM cy'");
  EXPECT_TRUE(read("a.png") == braced);
  EXPECT_THAT(refusal("shape " + square + "'{1,1;1,11;11,11;#}' -edgecolors cr"), HasSubstr("1:2"));
}

TEST_F(ShapeCommand, FillRulesAndNestingMakeHoles) {
  const auto middle = [&](const std::string& flags) {
    return text_of(
        "sdf -defineshape '{0,0;0,20;20,20;20,0;#}{5,5;5,15;15,15;15,5;#}' -size 1 1 -translate "
        "-10 -10 " +
        flags);
  };
  EXPECT_EQ(middle(""), "FF\n");
  EXPECT_EQ(middle("-fillrule evenodd"), "00\n");
  EXPECT_EQ(middle("-windingpreprocess"), "00\n");
}

TEST_F(ShapeCommand, UnderThePeersNameMistakesOnlyWarn) {
  const Outcome outcome =
      shell(fmt::format("ln -s \"$(command -v isoglyph)\" msdfgen.linux && ./msdfgen.linux {} "
                        "-stdout --wat -fillrule x -exportsvg no/a.svg",
                        kBox));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, kBoxRows);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("unknown flag --wat"), HasSubstr("no/a.svg")));
  EXPECT_THAT(shell("./msdfgen.linux -version").out, StartsWith("MSDFgen v1.13.0"));
  EXPECT_EQ(shell("./msdfgen.linux").status, 1);
  EXPECT_THAT(refusal("shape -autofram"), HasSubstr("did you mean -autoframe?"));
  EXPECT_THAT(refusal(fmt::format("shape {} -o a.jpg", kBox)), HasSubstr("give -format"));
}

TEST_F(ShapeCommand, WritesEachLigatureUnderItsText) {
  const std::string font = font_path("FiraCode-Regular.ttf");
  run(fmt::format("shape mtsdf -ligatures {} -o out -size 32 32 -pxrange 4", font));
  EXPECT_THAT(files("out"), testing::IsSupersetOf({"!=.png", "www.png", "%3C%2F%3E.png"}));
  run(fmt::format("shape mtsdf -font {} g1135 -o one.png -size 32 32 -pxrange 4 -autoframe", font));
  EXPECT_TRUE(read("one.png") == read("out/!=.png"));
}

}  // namespace
}  // namespace isoglyph::test
