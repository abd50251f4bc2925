// Paper, resolution, units, and the dots under labels.

#include "print_fixture.hpp"

namespace isoglyph::test {
namespace {

using testing::HasSubstr;

class Paper : public PrintTest {
 protected:
  [[nodiscard]] std::string page_size(const std::string& flags) const {
    run("render s.json -o a.pdf " + flags);
    return output_of("pdfinfo a.pdf | grep 'Page size'");
  }
};

TEST_F(Paper, APdfHasTheScenesSizeOrThePapers) {
  write_scene("");
  EXPECT_THAT(page_size(""), HasSubstr("315 x 225 pts"));
  EXPECT_THAT(page_size("--scale 2"), HasSubstr("630 x 450 pts"));
  EXPECT_THAT(page_size("--paper A4"), HasSubstr("841.89 x 595.276 pts (A4)"));
  EXPECT_THAT(page_size("--paper letter-portrait"), HasSubstr("612 x 792 pts"));
  write("s.json", R"({"width": "210mm", "height": "29.7cm", "background": "tan"})");
  EXPECT_THAT(page_size(""), HasSubstr("595.276 x 841.89 pts (A4)"));
  EXPECT_THAT(refusal("render s.json -o a.pdf --paper A9"), HasSubstr("A3-landscape"));
  EXPECT_THAT(refusal("render s.json -o a.pdf --paper A4 --scale 2"), HasSubstr("drop --scale"));
}

TEST_F(Paper, EveryFormatPutsTheSceneInTheMiddleOfThePage) {
  write_scene(R"({"text": "Over the edge", "style": "s", "position": [300, 299]})");
  const Bitmap ours = rendered("--paper 5x6in --dpi 168");
  ASSERT_EQ(std::pair(ours.width, ours.height), std::pair(840, 1008));
  EXPECT_EQ(pixel_at(ours, 5, 203)[3], 0);
  EXPECT_EQ(pixel_at(ours, 5, 204), (Pixel{210, 180, 140, 255}));
  run("render s.json -o a.pdf --paper 5x6in");
  run("render s.json -o a.svg --paper 5x6in");
  for (const char* command : {"pdftocairo -r 168 -png -transp -singlefile a.pdf other",
                              "rsvg-convert -d 168 -p 168 a.svg -o other.png"})
    EXPECT_LT(compare(ours, picture_by(command), 100).over_limit, 40) << command;
}

TEST_F(Paper, DpiScalesARasterAndIsRecorded) {
  write_scene(R"({"text": "Oslo", "style": "s", "position": [40, 100]})");
  EXPECT_EQ(compare(rendered("--dpi 192"), rendered("--scale 2")).worst, 0);
  for (const std::string name : {"a.png", "a.jpg"}) {
    run("render s.json --dpi 240 -o " + name);
    EXPECT_EQ(output_of("convert " + name +
                        " -units PixelsPerInch -format '%w %[fx:round(resolution.y)]' info:"),
              "1050 240");
  }
  EXPECT_THAT(refusal("render s.json -o a.png --dpi 1e9"), HasSubstr("from 1 to 9600 dpi"));
}

TEST_F(Paper, SizesMayHaveUnits) {
  write("s.json",
        R"({"width": "2in", "height": "72pt", "styles": {"a": {"size": "9pt"}}, "labels": [
    {"text": "a", "style": "a"}, {"text": [{"text": "b", "size": "0.5in"}], "size": "25.4mm"}]})");
  const Scene scene = load_scene(path("s.json"));
  EXPECT_EQ(std::pair(scene.width, scene.height), std::pair(192, 96));
  EXPECT_DOUBLE_EQ(scene.labels[0].style.size, 12);
  EXPECT_DOUBLE_EQ(scene.labels[1].style.size, 96);
  EXPECT_EQ(scene.labels[1].spans[0].size, 48);
  run("render --text a --size 18pt -o a.png");
  run("render --text a --size 24 -o b.png");
  EXPECT_EQ(read("a.png"), read("b.png"));
  write("s.json", R"({"labels": [{"text": "a", "size": "9 points"}]})");
  EXPECT_THAT(refusal("render s.json -o a.png"), HasSubstr(R"(a length such as "9pt")"));
  write("s.json", R"({"width": "900in", "height": 9})");
  EXPECT_THAT(refusal("render s.json -o a.png"), HasSubstr("from 1 to 32768 pixels"));
}

TEST_F(Paper, TheLabelsAloneMayKeepTheDots) {
  write_scene(R"({"text": "Oslo", "style": "s", "position": [40, 100]})",
              R"(["land.png", {"color": "red", "dots": [[200, 200, 5]]}])");
  EXPECT_EQ(pixel_at(rendered("--only labels"), 200, 200)[3], 0);
  const Bitmap ours = rendered("--only labels+dots");
  EXPECT_EQ(pixel_at(ours, 200, 200), (Pixel{255, 0, 0, 255}));
  EXPECT_EQ(pixel_at(ours, 300, 200)[3], 0);
  run("render s.json -o a.pdf --only labels+dots");
  run("render s.json -o a.svg --only labels+dots");
  for (const char* command :
       {"pdftocairo -r 96 -png -transp -singlefile a.pdf other", "rsvg-convert a.svg -o other.png"})
    EXPECT_LT(compare(ours, picture_by(command), 200).over_limit, 10) << command;

  // The web scene is that of a map whose only layer is the dots.
  run("render s.json -o kept.isoglyph --only labels+dots");
  write_scene(R"({"text": "Oslo", "style": "s", "position": [40, 100]})",
              R"([{"color": "red", "dots": [[200, 200, 5]]}])");
  run("render s.json -o dots.isoglyph");
  EXPECT_EQ(read("kept.isoglyph"), read("dots.isoglyph"));
}

}  // namespace
}  // namespace isoglyph::test
