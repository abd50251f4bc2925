#include <deque>

#include <gmock/gmock.h>

#include "isoglyph/isoglyph.h"
#include "isoglyph/isoglyph.hpp"
#include "support/fonts.hpp"

namespace isoglyph::test {
namespace {

/// A game's side of the C interface.
class CInterface : public testing::Test {
 protected:
  void SetUp() override {
    isoglyph_host_options options{.user = this, .no_system = 1, .threads = 2};
    options.read_resource = [](const char* name, isoglyph_bytes* bytes, void* user) {
      if (std::string_view(name) == "unreadable") return -1;
      if (!std::string_view(name).ends_with("-Regular.ttf")) return 0;
      auto& self = *static_cast<CInterface*>(user);
      const std::string& font = self.fonts.emplace_back(font_bytes(name));
      *bytes = {font.data(), font.size(), [](void* count) { ++*static_cast<std::size_t*>(count); },
                &self.released};
      return 1;
    };
    options.fallback_font = [](const std::uint32_t* characters, std::size_t, const char*, int, int,
                               void*) {
      return characters[0] >= 0xE00 ? "NotoSansThai-Regular.ttf" : nullptr;
    };
    options.submit = [](void (*run)(void*), void* task, void* user) {
      ++static_cast<CInterface*>(user)->tasks;
      run(task);
    };
    options.word_breaks = [](const char*, std::size_t, const char*, std::size_t* offsets, void*) {
      offsets[0] = 3;
      return std::size_t{1};
    };
    isoglyph_host* host = isoglyph_host_create(&options);
    const isoglyph_bytes junk{"junk", 4, nullptr, nullptr};
    ASSERT_EQ(isoglyph_host_add(host, "junk", &junk), 0);
    context = isoglyph_create_with_host(host, 0, 0, nullptr, nullptr);
    isoglyph_host_destroy(host);
  }
  void TearDown() override {
    EXPECT_EQ(released, 0U);
    isoglyph_destroy(context);
    EXPECT_EQ(released, fonts.size());
  }

  isoglyph_context* context = nullptr;
  std::deque<std::string> fonts;
  std::size_t released = 0;
  int tasks = 0;
};

TEST_F(CInterface, BakesWhatTheCppInterfaceDoes) {
  isoglyph_atlas atlas{};
  ASSERT_EQ(isoglyph_bake_atlas(context,
                                R"({"fonts": [{"font": "Lato-Regular.ttf", "characters": "AVé東"}],
      "type": "mtsdf", "size": 40, "range": 4})",
                                &atlas),
            0)
      << isoglyph_error(context);
  const BakedAtlas expected = bake_atlas({.fonts = {{kLato, U"AVé東"}},
                                          .type = FieldType::mtsdf,
                                          .size = 40,
                                          .range = 4,
                                          .host = host_of_test_fonts()});
  ASSERT_EQ(atlas.page_count, 1U);
  EXPECT_THAT(
      expected.pages[0],
      testing::ElementsAreArray(
          atlas.pages[0], static_cast<std::size_t>(atlas.width * atlas.height * atlas.channels)));
  EXPECT_EQ(atlas.type, ISOGLYPH_FIELD_MTSDF);
  EXPECT_EQ(atlas.range, 4);
  EXPECT_EQ(atlas.json, expected.json);
  ASSERT_EQ(atlas.fonts[0].glyph_count, 3U);
  EXPECT_EQ(atlas.fonts[0].glyphs[2].character, U'é');
  EXPECT_EQ(atlas.fonts[0].glyphs[2].texels.bottom, expected.fonts[0].glyphs[2].texels.bottom);
  EXPECT_EQ(atlas.fonts[0].kerning[0].advance, expected.fonts[0].kerning.at(0).advance);
  ASSERT_EQ(atlas.diagnostic_count, 1U);
  EXPECT_EQ(atlas.diagnostics[0].code, ISOGLYPH_DIAGNOSTIC_MISSING_GLYPHS);
  EXPECT_GT(tasks, 0);

  const std::uint8_t* png = nullptr;
  std::size_t size = 0;
  ASSERT_EQ(isoglyph_page_to_png(context, 0, &png, &size), 0);
  EXPECT_THAT(page_to_png(expected, 0), testing::ElementsAreArray(png, size));
}

TEST_F(CInterface, BakesOneField) {
  const isoglyph_field_request request{.font = kLato, .character = 'g', .type = ISOGLYPH_FIELD_SDF};
  isoglyph_field_box box{};
  ASSERT_EQ(isoglyph_measure_field(context, &request, &box), 0);
  std::vector<std::uint8_t> pixels(static_cast<std::size_t>(box.width * box.height));
  std::vector<std::uint8_t> expected = pixels;
  EXPECT_EQ(isoglyph_bake_field(context, &request, pixels.data(), pixels.size() - 1, 0, nullptr),
            -1);
  ASSERT_EQ(isoglyph_bake_field(context, &request, pixels.data(), pixels.size(), 0, nullptr), 0);
  bake_field(
      {.font = kLato, .character = 'g', .type = FieldType::sdf, .host = host_of_test_fonts()},
      expected);
  EXPECT_EQ(pixels, expected);
  EXPECT_EQ(fonts.size(), 1U);
}

TEST_F(CInterface, LaysOutWithItsHostsFallbacksAndBreaks) {
  ASSERT_EQ(
      isoglyph_load_scene(
          context,
          R"({"labels": [{"text": "กขคง", "font": "Lato-Regular.ttf", "size": 10, "wrapWidth": 20}]})"),
      0);
  isoglyph_layout layout{};
  ASSERT_EQ(isoglyph_lay_out(context, 0, &layout), 0);
  ASSERT_EQ(layout.glyph_count, 4U);
  EXPECT_STREQ(layout.fonts[layout.glyphs[0].font], "Noto Sans Thai Regular");
  EXPECT_EQ(layout.glyphs[1].line, 1U);
}

TEST_F(CInterface, EachFailureHasItsCode) {
  const auto code = [&](const char* json) {
    isoglyph_atlas atlas{};
    return isoglyph_bake_atlas(context, json, &atlas) == -1 ? isoglyph_error_code(context) : 0;
  };
  EXPECT_EQ(isoglyph_error_code(context), 0);
  EXPECT_EQ(code(nullptr), ISOGLYPH_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(code(R"({"fonts": "unreadable"})"), ISOGLYPH_ERROR_IO);
  EXPECT_EQ(code("{"), ISOGLYPH_ERROR_BAD_DOCUMENT);
  EXPECT_EQ(code(R"({"fonts": "absent"})"), ISOGLYPH_ERROR_NOT_FOUND);
  EXPECT_EQ(code(R"({"fonts": "junk"})"), ISOGLYPH_ERROR_BAD_FONT);
  EXPECT_EQ(code(R"({"fonts": "Lato-Regular.ttf", "size": 1e8})"), ISOGLYPH_ERROR_OVER_LIMIT);
  EXPECT_EQ(code(R"({"fonts": "Lato-Regular.ttf", "size": 50, "width": 9, "height": 9})"),
            ISOGLYPH_ERROR_DOES_NOT_FIT);
}

TEST(Version, TheLibraryIsThatOfTheHeaders) {
  EXPECT_EQ(isoglyph_version(), ISOGLYPH_VERSION);
  EXPECT_EQ(isoglyph_version_string(), fmt::format("{}.{}.{}", ISOGLYPH_VERSION_MAJOR,
                                                   ISOGLYPH_VERSION_MINOR, ISOGLYPH_VERSION_PATCH));
}

}  // namespace
}  // namespace isoglyph::test
