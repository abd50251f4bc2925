// Images as cameras, scanners and print shops write them. ImageMagick and librsvg are the judges.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/maps.hpp"

namespace isoglyph::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kUsed = R"("useImageMetadata": true,)";
constexpr const char* kUnused = R"("useImageMetadata": false,)";

class PictureFiles : public testing::Test, public Workspace {
 protected:
  PictureFiles() { must_run("convert -seed 1 -size 96x64 plasma: -blur 0x2 -strip PNG24:map.png"); }

  void must_run(const std::string& command) const {
    const Outcome outcome = shell("icc=/usr/share/color/icc/ghostscript; " + command);
    EXPECT_EQ(outcome.status, 0) << command << outcome.err;
  }
  /// What another program makes.
  [[nodiscard]] Bitmap made_by(const std::string& command) const {
    must_run(command + "other.png");
    return read_bitmap(*this, "other.png");
  }
  [[nodiscard]] Bitmap converted(const std::string& arguments) const {
    return made_by("convert " + arguments + " -strip PNG32:");
  }
  /// Writes s.json, and draws it. `keys` end in a comma.
  [[nodiscard]] Bitmap drawn(const std::string& image, const std::string& keys) const {
    write("s.json", fmt::format(R"({{{} "background": "{}"}})", keys, image));
    run("render s.json -o out.png");
    return read_bitmap(*this, "out.png");
  }
  [[nodiscard]] std::string warnings() const { return run("render s.json -o out.png").err; }

  /// Copies a JPEG, and gives the copy an EXIF orientation.
  void write_turned(const std::string& from, const std::string& to, int orientation,
                    bool is_little_endian = false) const {
    using namespace std::string_literals;
    std::string exif = is_little_endian ? "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0\0\0\0\0"s
                                        : "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0\0\0\0\0"s;
    exif[exif.find('?')] = static_cast<char>(orientation);
    write(to, read(from).insert(2, "\xFF\xE1\0\x22"s + "Exif\0\0"s + exif));
  }

  static void expect_alike(const Bitmap& a, const Bitmap& b, int most_levels) {
    ASSERT_EQ(std::pair(a.width, a.height), std::pair(b.width, b.height));
    EXPECT_LE(compare(a, b).worst, most_levels);
  }
  /// The SVG and the PDF of s.json.
  void expect_exports_like(const Bitmap& expected) const {
    run("render s.json -o out.svg");
    run("render s.json -o out.pdf");
    expect_alike(made_by("rsvg-convert out.svg -o "), expected, 12);
    expect_alike(made_by("pdfimages -png out.pdf page && mv page-000.png "), expected, 12);
  }
};

TEST_F(PictureFiles, EveryOrientationIsTurnedUpright) {
  must_run("convert map.png map.jpg");
  for (int orientation = 1; orientation <= 8; ++orientation) {
    SCOPED_TRACE(orientation);
    write_turned("map.jpg", "photo.jpg", orientation, orientation % 2 == 0);
    expect_alike(drawn("photo.jpg", kUsed), converted("photo.jpg -auto-orient"), 1);
  }
  must_run("convert photo.jpg -define webp:lossless=true photo.webp");
  expect_alike(drawn("photo.webp", kUsed), converted("photo.jpg -auto-orient"), 1);
  must_run("convert map.png -orient right-top photo.tif");
  expect_alike(drawn("photo.tif", kUsed), converted("map.png -rotate 90"), 0);
}

TEST_F(PictureFiles, AStoredSceneKeepsItsPhotographOnItsSideAndIsToldOfTheKey) {
  must_run("convert map.png map.jpg");
  write_turned("map.jpg", "photo.jpg", 6);
  const Bitmap stored = drawn("map.jpg", "");
  EXPECT_THAT(warnings(), Not(HasSubstr("warning")));
  expect_alike(drawn("photo.jpg", R"("version": 1,)"), stored, 0);
  EXPECT_THAT(warnings(), AllOf(HasSubstr("photo.jpg"), HasSubstr("EXIF orientation"),
                                HasSubstr(R"("useImageMetadata": true)")));
  expect_alike(drawn("photo.jpg", kUnused), stored, 0);
  EXPECT_THAT(warnings(), Not(HasSubstr("warning")));
}

TEST_F(PictureFiles, ExportsShowWhatThePngDoes) {
  must_run(
      "convert map.png map.jpg && convert map.png -colorspace CMYK print.jpg && "
      "convert map.png map.webp && convert map.png -profile $icc/rommrgb.icc wide.jpg");
  write_turned("map.jpg", "photo.jpg", 6);
  for (const char* image : {"photo.jpg", "print.jpg", "map.webp", "wide.jpg"}) {
    for (const char* keys : {"", kUsed}) {
      SCOPED_TRACE(fmt::format("{} {}", image, keys));
      expect_exports_like(drawn(image, keys));
      // A browser would use metadata that librsvg passes over.
      must_run(R"(grep -o 'base64,[^"]*' out.svg | cut -d, -f2 | base64 -d > inside)");
      EXPECT_THAT(read("inside"), AllOf(Not(HasSubstr("Exif")), Not(HasSubstr("ICC_PROFILE"))));
    }
  }
}

TEST_F(PictureFiles, ANewMapIsUprightAndAnOldOneStaysAsItWas) {
  must_run("convert map.png map.jpg");
  write_turned("map.jpg", "photo.jpg", 6);
  write("a.geojson", R"({"type": "Feature", "properties": {"name": "A"},
                         "geometry": {"type": "Point", "coordinates": [20, 40]}})");
  const auto place_and_draw = [&](const std::string& scene) {
    run("place a.geojson --projection pixels --background photo.jpg -o " + scene);
    run("render " + scene + " -o out.png");
    return read_bitmap(*this, "out.png").width;
  };
  EXPECT_EQ(place_and_draw("new.json"), 64);
  write("old.json", R"({"version": 1, "background": "photo.jpg"})");
  EXPECT_EQ(place_and_draw("old.json"), 96);
}

TEST_F(PictureFiles, CmykIsConvertedByItsProfileOrElseAsInABrowser) {
  must_run("convert map.png -colorspace CMYK plain.jpg");
  expect_alike(drawn("plain.jpg", ""), converted("plain.jpg -colorspace sRGB"), 1);
  must_run("convert map.png -profile $icc/srgb.icc -profile $icc/default_cmyk.icc press.jpg");
  expect_alike(drawn("press.jpg", ""),
               converted("press.jpg -black-point-compensation -profile $icc/srgb.icc"), 8);
}

TEST_F(PictureFiles, AProfileIsAppliedOnlyIfTheSceneSaysSo) {
  for (const std::string name : {"wide.png", "wide.jpg", "wide.webp", "wide.tif"}) {
    SCOPED_TRACE(name);
    must_run("convert map.png -profile $icc/srgb.icc -profile $icc/a98.icc -depth 8 " + name);
    const Bitmap as_viewed = converted(name + " -profile $icc/srgb.icc");
    expect_alike(drawn(name, kUsed), as_viewed, 3);
    const Bitmap stored = drawn(name, "");
    EXPECT_THAT(warnings(), HasSubstr("change its colours"));
    expect_alike(stored, converted(name), 1);
    EXPECT_GT(compare(stored, as_viewed).worst, 8);
  }
  must_run("convert map.png -colorspace Gray -profile $icc/sgray.icc grey.jpg");
  expect_alike(drawn("grey.jpg", kUsed), converted("grey.jpg -profile $icc/srgb.icc"), 2);
}

TEST_F(PictureFiles, AProfileThatIsSrgbOrDamagedChangesNothing) {
  must_run("convert map.png -profile $icc/srgb.icc usual.jpg");
  write("damaged.jpg", read("usual.jpg").replace(read("usual.jpg").find("acsp"), 4, "????"));
  for (const char* name : {"usual.jpg", "damaged.jpg"}) {
    const Bitmap stored = drawn(name, "");
    EXPECT_THAT(warnings(), Not(HasSubstr("warning")));
    expect_alike(drawn(name, kUsed), stored, 0);
  }
}

TEST_F(PictureFiles, APngOfLinearLightIsNotDark) {
  must_run("convert -size 4x4 'xc:rgba(55,128,0,0.5)' -set gamma 1.0 -depth 8 PNG32:linear.png");
  const Pixel stored = pixel_at(drawn("linear.png", ""), 0);
  EXPECT_THAT(stored, testing::ElementsAre(55, 128, 0, testing::_));
  EXPECT_EQ(pixel_at(drawn("linear.png", kUsed), 0), (Pixel{128, 188, 0, stored[3]}));
}

TEST_F(PictureFiles, WebpOpensLossyLosslessTranslucentAndAnimated) {
  must_run(
      "convert map.png lossy.webp && convert map.png -define webp:lossless=true lossless.webp && "
      "convert map.png -alpha set -channel A -fx i/w clear.webp && "
      "convert map.png '(' map.png -negate ')' moving.webp");
  for (const std::string name : {"lossy.webp", "lossless.webp", "clear.webp", "moving.webp"}) {
    SCOPED_TRACE(name);
    expect_alike(drawn(name, ""), converted(name + "[0]"), 1);
  }
  write("icon.json", R"({"labels": [{"text": [{"icon": "clear.webp"}]}]})");
  run("render icon.json -o out.png");
}

TEST_F(PictureFiles, ATiffOpensWithoutGdal) {
  must_run(fmt::format(
      "mkdir alone && cp {0} $(find $(dirname {0}) -maxdepth 1 -name 'isoglyph-codecs-*') alone",
      ISOGLYPH_PROGRAM));
  write("s.json", R"({"background": "a.tif"})");
  for (const std::string flags :
       {"-compress lzw -define tiff:rows-per-strip=7", "-define tiff:tile-geometry=48x48",
        "-depth 16 -define tiff:endian=msb", "-colors 16 -type Palette", "-colorspace CMYK",
        "-colorspace Gray", "-alpha set -channel A -fx i/w", "-orient bottom-right"}) {
    SCOPED_TRACE(flags);
    must_run("convert map.png " + flags + " a.tif");
    expect_alike(made_by("alone/isoglyph render s.json -o "), converted("a.tif -colorspace sRGB"),
                 2);
  }
  write("a.tif", read("a.tif").substr(0, 900));
  EXPECT_THAT(shell("alone/isoglyph render s.json -o a.png").err, HasSubstr("a damaged TIFF"));
}

TEST_F(PictureFiles, AFileThatIsCutShortIsRefused) {
  must_run("convert map.png a.webp && convert map.png -colorspace CMYK a.jpg");
  for (const std::string name : {"a.webp", "a.jpg"}) {
    const std::string whole = read(name);
    write("s.json", fmt::format(R"({{{} "background": "{}"}})", kUsed, name));
    for (const std::size_t size : {std::size_t{14}, std::size_t{40}, whole.size() - 50}) {
      write(name, whole.substr(0, size));
      EXPECT_THAT(refusal("render s.json -o out.png"), HasSubstr(name));
    }
  }
}

TEST_F(PictureFiles, AnOrdinaryPictureLoadsNoModule) {
  write("s.json", fmt::format(R"({{{} "background": ["usual.png", "usual.jpg"]}})", kUsed));
  must_run("convert map.png usual.png && convert map.png usual.jpg");
  EXPECT_THAT(shell("LD_DEBUG=files " ISOGLYPH_PROGRAM " render s.json -o out.png").err,
              AllOf(HasSubstr("libc.so"), Not(HasSubstr("lcms"))));
}

TEST_F(PictureFiles, LibrsvgOpensAnSvgWhoseLayersAreLarge) {
  must_run(
      "convert -size 1800x1500 xc: +noise Random -depth 8 -quality 0 PNG24:land.png && "
      "convert land.png -flop -alpha set -channel A -evaluate set 50% -quality 0 PNG32:mist.png");
  ASSERT_GT(read("land.png").size(), 7'500'000U);
  write("s.json", R"({"background": ["land.png", {"image": "mist.png", "opacity": 0.8}]})");
  run("render s.json -o out.png");
  run("render s.json -o out.svg");
  expect_alike(made_by("rsvg-convert out.svg -o "), read_bitmap(*this, "out.png"), 3);
}

TEST_F(PictureFiles, NoSeamShowsWhereATranslucentLayerIsCut) {
  // Uncompressed, so that one colour makes a large file.
  must_run("convert -size 1500x1500 'xc:#00008080' -define png:compression-level=0 PNG32:mist.png");
  write("s.json", R"({"background": "mist.png"})");
  run("render s.json -o out.svg");
  EXPECT_EQ(shell("grep -c '<image' out.svg").out, "2\n");
  const Bitmap small = made_by("rsvg-convert -w 611 out.svg -o ");
  for (int y = 2; y < small.height - 2; ++y) EXPECT_NEAR(pixel_at(small, 300, y)[3], 128, 3) << y;
}

}  // namespace
}  // namespace isoglyph::test
