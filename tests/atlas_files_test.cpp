// The image formats, CSV, Artery Font and BMFont.

#include <bit>
#include <cstring>
#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <zlib.h>
#include <pugixml.hpp>

#include "field/decode.hpp"
#include "support/atlas_fixture.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

template <class T>
T read_at(const std::string& bytes, std::size_t offset) {
  static_assert(std::endian::native == std::endian::little);
  T value{};
  std::memcpy(&value, &bytes.at(offset + sizeof(T) - 1) - (sizeof(T) - 1), sizeof(T));
  return value;
}

std::string bytes_of(ImageView<const std::uint8_t> image) {
  std::string bytes;
  for (int y = 0; y < image.height; ++y) bytes.append(image.row(y).begin(), image.row(y).end());
  return bytes;
}

class AtlasImage : public AtlasCommand, public testing::WithParamInterface<const char*> {
 protected:
  std::string bake(const std::string& name, const std::string& flags = "") {
    run(atlas(kDejaVu, fmt::format("-chars 70 -size 20 -dimensions 15 22 -type {} -imageout {} {}",
                                   GetParam(), name, flags)));
    return read(name);
  }
};

INSTANTIATE_TEST_SUITE_P(Channels, AtlasImage, testing::Values("sdf", "msdf", "mtsdf"));

TEST_P(AtlasImage, ByteFormatsHoldThePngsTexels) {
  bake("a.png");
  const Image<std::uint8_t> png = read_png("a.png");
  const std::string texels = bytes_of(png.view());
  EXPECT_TRUE(bake("a.bin") == texels);
  EXPECT_TRUE(bake("a.bin", "-yorigin top") == bytes_of(png.view().flipped()));

  std::istringstream text(bake("a.txt"));
  std::string parsed;
  for (int level = 0; text >> std::hex >> level;) parsed += static_cast<char>(level);
  EXPECT_TRUE(parsed == texels);
  EXPECT_EQ(std::ranges::count(text.str(), '\n'), 22);

  const std::string rgba = shell("convert a.png -depth 8 rgba:-").out;
  EXPECT_TRUE(bake("a.rgba") == std::string("RGBA\0\0\0\x0F\0\0\0\x16", 12) + rgba);
  bake("a.bmp");
  EXPECT_TRUE(shell("convert a.bmp -depth 8 rgba:-").out == rgba);
}

TEST_P(AtlasImage, FloatFormatsHoldUnclampedDistances) {
  const std::string texels = bake("a.bin");
  const std::string floats = bake("a.bin", "-format binfloat");
  ASSERT_EQ(floats.size(), 4 * texels.size());
  std::istringstream text(bake("a.txt", "-format textfloat"));
  std::string big_endian;
  float least = 0;
  for (std::size_t i = 0; i < texels.size(); ++i) {
    const auto value = read_at<float>(floats, 4 * i);
    least = std::min(least, value);
    float printed = 0;
    text >> printed;
    EXPECT_NEAR(printed, value, 1e-5);
    for (std::size_t byte = 4; byte-- > 0;) big_endian += floats[(4 * i) + byte];
    if (GetParam() != std::string("sdf")) continue;
    EXPECT_NEAR(255 * std::clamp(value, 0.0F, 1.0F), static_cast<std::uint8_t>(texels[i]), 0.51);
  }
  EXPECT_LT(least, -1);
  EXPECT_TRUE(bake("a.bin", "-format binfloatbe") == big_endian);

  const std::string fl32 = bake("a.fl32");
  EXPECT_THAT(fl32, StartsWith(std::string("FL32\x16\0\0\0\x0F\0\0\0", 12)));
  EXPECT_TRUE(fl32.substr(16) == floats);
  EXPECT_TRUE(bake("a.tiff").ends_with(bake("a.bin", "-format binfloat -yorigin top")));
  EXPECT_EQ(shell("identify -format '%w %h %z' a.tiff").out, "15 22 32");
}

TEST_F(AtlasCommand, CsvHasALineForEachGlyph) {
  run(atlas(kDejaVu, "-chars 32,65 -size 32 -csv a.csv"));
  EXPECT_EQ(read("a.csv"),
            "32,0.31787109375,0,0,0,0,0,0,0,0\n"
            "65,0.68408203125,-0.033203125,-0.046875,0.716796875,0.765625,0.5,0.5,24.5,26.5\n");
  run(atlas(kDejaVu, "-chars 32 -and -chars 65 -size 32 -yorigin top -csv a.csv"));
  EXPECT_THAT(
      read("a.csv"),
      HasSubstr(
          "\n1,65,0.68408203125,-0.033203125,-0.765625,0.716796875,0.046875,0.5,1.5,24.5,27.5\n"));
}

TEST_F(AtlasCommand, AnArteryFontHoldsTheLayoutAndTheImage) {
  run(atlas(
      kDejaVu,
      "-chars 65 -fontname Abcd -and -glyphs 36,37 -size 32 -arfont a.arfont -imageout a.png"));
  const std::string file = read("a.arfont");
  const auto word = [&](std::size_t offset) { return read_at<std::uint32_t>(file, offset); };
  EXPECT_THAT(file, StartsWith("ARTERY/FONT"));
  EXPECT_EQ(word(56), 2U);
  EXPECT_EQ(word(112 + 12), 6U) << "msdf";
  EXPECT_EQ(read_at<float>(file, 112 + 48), 32);
  EXPECT_EQ(word(112 + 184), 1U) << "its own glyphs, not those of all the variants";
  const std::size_t glyph = 112 + 192 + 8;
  EXPECT_EQ(word(glyph), 65U);
  EXPECT_EQ(read_at<float>(file, glyph + 8), -0.033203125F);
  EXPECT_EQ(read_at<float>(file, glyph + 40), 0.68408203125F);

  const std::size_t image = 112 + word(60);
  EXPECT_TRUE(file.substr(image + 64, word(image + 60)) == read("a.png"));
  EXPECT_EQ(image + word(68) + 32, file.size());
  EXPECT_EQ(word(file.size() - 8), file.size());
  EXPECT_EQ(~word(file.size() - 4),
            crc32_z(0, reinterpret_cast<const Bytef*>(file.data()), file.size() - 4));
  EXPECT_THAT(refusal(atlas(kDejaVu, "-arfont a.arfont -format tiff")),
              HasSubstr("png, bin or binfloat"));
}

/// Of one character as a BMFont reader draws it: from the pen on the baseline, with y down.
Bounds<Texel> ink_of(const json& font, ImageView<const std::uint8_t> page, const json& glyph) {
  constexpr int kSteps = 16;
  Bounds<Texel> ink;
  const Vec2 corner{glyph["x"], glyph["y"]};
  const Vec2 offset{glyph["xoffset"],
                    glyph["yoffset"].get<double>() - font["common"]["base"].get<int>()};
  for (int y = 0; y < kSteps * glyph["height"].get<int>(); ++y) {
    for (int x = 0; x < kSteps * glyph["width"].get<int>(); ++x) {
      const Point<Texel> p{(x + 0.5) / kSteps, (y + 0.5) / kSteps};
      if (distance_at(page.flipped(), {}, p + corner) > 0) ink.include(p + offset);
    }
  }
  return ink;
}

TEST_F(AtlasCommand, BmFontPutsTheInkInOnePlaceAtAnyRange) {
  const Font noto = open_font(kNotoSans);
  for (const int range : {4, 5, 16}) {
    run(atlas(kNotoSans,
              fmt::format("-chars '\"Hj\"' -size 42 -pxrange {} -bmfont a.json", range)));
    const json font = json::parse(read("a.json"));
    const Image<std::uint8_t> page = read_png(font["pages"][0]);
    ASSERT_EQ(font["info"]["charset"], (json{" ", "H", "j"}));
    for (const json& glyph : {font["chars"][1], font["chars"][2]}) {
      const Bounds<Texel> ink = ink_of(font, page.view(), glyph);
      const Bounds<Design> truth = tight_bounds(outline_of(noto, glyph["id"].get<std::uint32_t>()));
      EXPECT_NEAR(ink.left, truth.left * 0.042, 0.15);
      EXPECT_NEAR(ink.right, truth.right * 0.042, 0.15);
      EXPECT_NEAR(ink.top, -truth.bottom * 0.042, 0.15) << "H stands on the baseline";
      EXPECT_NEAR(ink.bottom, -truth.top * 0.042, 0.15);
    }
  }
}

TEST_F(AtlasCommand, BmFontsThreeFormsAgree) {
  for (const char* output : {"a.fnt", "a.json", "t.fnt -bmformat text"}) {
    run(atlas(kRoboto,
              fmt::format(R"(-chars '"AV<\"&"' -fontname 'R<&>' -size 42 -pxrange 4 -bmfont {})",
                          output)));
  }
  const json font = json::parse(read("a.json"));
  EXPECT_EQ(font["common"]["lineHeight"], 55);
  EXPECT_EQ(font["common"]["base"], 44);
  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_file(path("a.fnt").c_str()));
  EXPECT_STREQ(xml.child("font").child("info").attribute("face").value(), "R<&>");
  pugi::xml_node node = xml.child("font").child("chars").first_child();
  const std::string text = read("t.fnt");
  for (const json& glyph : font["chars"]) {
    EXPECT_EQ(node.attribute("char").value(), glyph["char"].get<std::string>());
    std::string line = "\nchar";
    for (const char* key :
         {"id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page"}) {
      EXPECT_EQ(node.attribute(key).as_int(), glyph[key]);
      line += fmt::format(" {}={}", key, glyph[key].get<int>());
    }
    EXPECT_THAT(text, HasSubstr(line));
    node = node.next_sibling();
  }
  EXPECT_THAT(text,
              AllOf(StartsWith("info face="), HasSubstr("kerning first=65 second=86 amount=-2\n")));
}

TEST_F(AtlasCommand, BmFontRefusesWhatItCannotExpress) {
  EXPECT_THAT(refusal(atlas(kRoboto, "-bmfont a.fnt -size 31.5")), HasSubstr("whole -size"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-bmfont a.fnt -apxrange -6 2")), HasSubstr("symmetric"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-bmfont a.fnt -type softmask")), HasSubstr("distance field"));
  EXPECT_THAT(refusal(atlas(kRoboto, "-bmfont a.txt -fontname a=b")), HasSubstr("cannot hold"));
  EXPECT_THAT(files(), testing::IsEmpty());
}

}  // namespace
}  // namespace isoglyph::test
