// Damaged bytes get an Error with a code, or else are drawn. They never crash or throw anything
// else.

#include <random>
#include <set>

#include <gmock/gmock.h>

#include "isoglyph/isoglyph.hpp"
#include "support/color_fonts.hpp"
#include "support/errors.hpp"
#include "support/font_tables.hpp"
#include "support/fonts.hpp"

namespace isoglyph::test {
namespace {

/// With a few bytes among the first `reach` set at random.
std::string scrambled(std::string bytes, std::size_t reach, std::mt19937& random) {
  for (int i = 0; i < 4; ++i)
    bytes[random() % std::min(reach, bytes.size())] = static_cast<char>(random());
  return bytes;
}

class BadBytes : public testing::Test {
 protected:
  /// Each resource is in a block of its own size, so that AddressSanitizer sees a read past its
  /// end.
  void add(const std::string& name, std::string_view bytes) {
    host.add(name, Bytes(std::vector<char>(bytes.begin(), bytes.end())));
  }
  std::optional<ErrorCode> draw(const std::string& keys) {
    return code_of([&] {
      render(
          load_scene_from(
              host, R"({"width": 40, "height": 20, "labels": [{"text": "Ag\uf004", "size": 12, )" +
                        keys + "}]}"),
          {.threads = 1, .host = host});
    });
  }

  Host host = host_of_test_fonts();
  std::mt19937 random{1};
};

TEST_F(BadBytes, AFontThatIsCutShortIsRefused) {
  for (const char* name :
       {kLato, "FontAwesome.otf", "fontawesome-webfont.woff", "fontawesome-webfont.woff2"}) {
    const std::string whole = font_bytes(name);
    for (std::size_t size = 0; size < whole.size() - 16;
         size += 1 + (std::min(size, whole.size() - size) / 2)) {
      add("font", std::string_view(whole).substr(0, size));
      EXPECT_EQ(draw(R"("font": "font")"), ErrorCode::bad_font) << name << size;
    }
  }
}

TEST_F(BadBytes, NullBytesAreEmpty) {
  host.add("font", {nullptr, 1000});
  EXPECT_EQ(draw(R"("font": "font")"), ErrorCode::bad_font);
}

TEST_F(BadBytes, AFontWithAnyTableScrambledIsDrawnOrRefused) {
  std::set<std::optional<ErrorCode>> outcomes;
  for (const char* name : {kRoboto, kInter}) {
    const FontTables sound = tables_of(name);
    for (const auto& [tag, table] : sound) {
      for (int run = 0; run < 3 && !table.empty(); ++run) {
        FontTables tables = sound;
        tables[tag] = scrambled(table, run == 0 ? 8 : 64, random);
        add("font", font_of(tables));
        outcomes.insert(draw(R"("font": "font")"));
        outcomes.insert(code_of([&] {
          bake_atlas({.fonts = {{"font", U"AVg"}}, .size = 16, .threads = 1, .host = host});
        }));
      }
    }
  }
  EXPECT_THAT(outcomes, testing::IsSupersetOf({std::optional<ErrorCode>(), {ErrorCode::bad_font}}));
}

TEST_F(BadBytes, ADamagedImageIsRefused) {
  const std::vector<std::uint8_t> png = bitmap_to_png({3, 2, std::vector<std::uint8_t>(24, 200)});
  const std::string whole(png.begin(), png.end());
  const std::string keys = R"("font": "Lato-Regular.ttf", "fill": {"texture": "image"})";
  add("image", whole);
  ASSERT_EQ(draw(keys), std::nullopt);
  // What follows the last pixel is never read.
  constexpr std::size_t kTrailerBytes = 34;
  for (std::size_t size = 0; size < whole.size() - kTrailerBytes; ++size) {
    add("image", whole.substr(0, size));
    EXPECT_EQ(draw(keys), ErrorCode::bad_image) << size;
    std::string flipped = whole;
    flipped[size] = static_cast<char>(~flipped[size]);
    add("image", flipped);
    EXPECT_EQ(draw(keys), ErrorCode::bad_image) << size;
  }
  add("image", "\xFF\xD8\xFF\xE0 is no JPEG");
  EXPECT_THAT(draw(keys), testing::AnyOf(ErrorCode::bad_image, ErrorCode::unsupported));
}

TEST_F(BadBytes, ADamagedAtlasIsDrawnOrRefused) {
  const BakedAtlas atlas = bake_atlas({.fonts = {{kLato, U"Ag"}}, .size = 16, .host = host});
  host.add("a.png", Bytes(page_to_png(atlas, 0)));
  const std::string keys = R"("font": "a.json")";
  for (std::size_t size = 1; size < atlas.json.size() - 1; size += 7) {
    add("a.json", atlas.json.substr(0, size));
    EXPECT_EQ(draw(keys), ErrorCode::bad_document) << size;
  }
  int drawn = 0;
  for (std::size_t at = atlas.json.find(':'); at != std::string::npos;
       at = atlas.json.find(':', at + 1)) {
    for (const char* digits : {"-", "9", "4294967296"}) {
      add("a.json", std::string(atlas.json).insert(at + 1, digits));
      drawn += draw(keys) ? 0 : 1;
    }
  }
  EXPECT_GT(drawn, 0);
}

TEST_F(BadBytes, DocumentsGetTheCodeOfTheirFault) {
  EXPECT_EQ(draw(R"("font": 3)"), ErrorCode::bad_document);
  EXPECT_EQ(draw(R"("opacity": 7)"), ErrorCode::bad_document);
  EXPECT_EQ(draw("\"language\": \"\xFF\""), ErrorCode::bad_document);
  EXPECT_EQ(draw(R"("font": "absent.ttf")"), ErrorCode::not_found);
  EXPECT_EQ(draw(R"("fill": {"texture": "absent.png"})"), ErrorCode::not_found);
  add("bitmaps.ttf", font_of(monochrome_bitmap_tables()));
  EXPECT_EQ(draw(R"("font": "bitmaps.ttf")"), ErrorCode::bad_font);
  EXPECT_EQ(draw(R"("path": )" + std::string(600, '[')), ErrorCode::over_limit);
  EXPECT_EQ(code_of([&] { render({.width = 30000, .height = 30000}, {.host = host}); }),
            ErrorCode::over_limit);
  EXPECT_EQ(code_of([&] { place_labels({}, {.data = {{.text = "{}"}}, .host = host}); }),
            ErrorCode::bad_document);
}

}  // namespace
}  // namespace isoglyph::test
