#include <memory>

#include <gmock/gmock.h>

#include "isoglyph/isoglyph.h"
#include "support/pictures.hpp"

namespace isoglyph::test {
namespace {

using testing::HasSubstr;
using Context = std::unique_ptr<isoglyph_context, decltype(&isoglyph_destroy)>;

TEST(CApi, DrawsWhatTheCppApiDoes) {
  const Context owner(isoglyph_create(0, 1, nullptr, nullptr), isoglyph_destroy);
  isoglyph_context* c = owner.get();
  ASSERT_EQ(isoglyph_set_label(c, 0, R"({"text": "gone"})"), 0);
  ASSERT_EQ(isoglyph_set_label(c, 1, R"({"style": "neon", "size": 9})") +
                isoglyph_change_label(c, 1, R"({"size": 32})"),
            0);
  ASSERT_EQ(isoglyph_remove(c, 0) + isoglyph_set_text(c, 0, "Hi") + isoglyph_move(c, 0, 10, 30, 5) +
                isoglyph_prepare(c, 2, 0),
            0);
  std::vector<std::uint8_t> pixels(std::size_t{4} * 120 * 100);
  ASSERT_EQ(isoglyph_draw_cpu(c, pixels.data(), 120, 100, 0), 0);
  const Label label{.text = "Hi", .style = load_style("neon"), .x = 10, .y = 30, .rotation = 5};
  EXPECT_EQ(pixels, render({{label}, 60, 50}, {.scale = 2}).pixels);

  isoglyph_layout layout{};
  ASSERT_EQ(isoglyph_lay_out(c, 0, &layout), 0);
  ASSERT_EQ(layout.glyph_count, 2U);
  EXPECT_EQ(layout.glyphs[1].x, Typesetter().lay_out(label).glyphs[1].x);

  EXPECT_EQ(layout.fonts[layout.glyphs[1].font], Typesetter().lay_out(label).fonts[0]);
  EXPECT_EQ(layout.lines[0].width, layout.width);

  isoglyph_draw_list list{};
  ASSERT_EQ(isoglyph_get_draw_list(c, 1, &list), 0);
  ASSERT_EQ(list.pass_count, 2U);
  EXPECT_EQ(list.passes[0].vertex_count + list.passes[1].vertex_count, list.vertex_count);
  EXPECT_THAT(list.passes[1].fragment_shader, testing::StartsWith("#version 300 es"));
}

TEST(CApi, ReportsMistakesAndCarriesOn) {
  std::string warning;
  const auto keep = [](const char* message, void* user) {
    *static_cast<std::string*>(user) = message;
  };
  const Context owner(isoglyph_create(0, 0, keep, &warning), isoglyph_destroy);
  isoglyph_context* c = owner.get();
  const auto message = [&](int status) {
    return std::string(status == -1 ? isoglyph_error(c) : "(no error)");
  };
  EXPECT_THAT(message(isoglyph_set_label(c, 3, R"({"text": "a"})")), HasSubstr("no label 3"));
  EXPECT_THAT(message(isoglyph_set_label(c, 0, "{")), HasSubstr("not JSON"));
  EXPECT_THAT(message(isoglyph_set_label(c, 0, nullptr)), HasSubstr("null"));
  EXPECT_THAT(message(isoglyph_draw_cpu(c, nullptr, 1, 1, 0)), HasSubstr("isoglyph_prepare"));
  EXPECT_EQ(isoglyph_label_count(c), 0U);
  EXPECT_EQ(isoglyph_set_label(c, 0, R"({"text": "a", "siez": 3})"), 0);
  EXPECT_THAT(warning, HasSubstr("\"size\""));
  EXPECT_THAT(message(isoglyph_set_text(c, 0, "\xFF")), HasSubstr("not UTF-8"));
  EXPECT_THAT(message(isoglyph_move(c, 0, 1e300, 0, 0)), HasSubstr("position"));
  EXPECT_THAT(message(isoglyph_change_label(c, 0, R"({"opacity": 2})")), HasSubstr("opacity"));
  EXPECT_EQ(isoglyph_prepare(c, 1, 0), 0);
  EXPECT_THAT(message(isoglyph_draw_gl(c, pixel_matrix(1, 1).data())), HasSubstr("OpenGL"));
  EXPECT_EQ(isoglyph_create(-1, 0, nullptr, nullptr), nullptr);
  EXPECT_EQ(isoglyph_prepare(nullptr, 1, 0), -1);
}

TEST(CApi, GivesTheAnglesOfGlyphsAndTheLayersOfPasses) {
  const Context owner(isoglyph_create(0, 0, nullptr, nullptr), isoglyph_destroy);
  isoglyph_context* c = owner.get();
  ASSERT_EQ(isoglyph_set_label(c, 0, R"({"text": "ab", "path": [[0, 0], [90, 90]],
    "halo": {"mode": "knockout", "layers": "roads"}})"),
            0);
  isoglyph_layout layout{};
  ASSERT_EQ(isoglyph_lay_out(c, 0, &layout), 0);
  EXPECT_NEAR(isoglyph_glyph_angle(c, 1), 45, 1e-6);
  ASSERT_EQ(isoglyph_prepare(c, 1, 0), 0);
  EXPECT_STREQ(isoglyph_pass_without(c, 0, 0), "roads");
  EXPECT_EQ(isoglyph_pass_without(c, 0, 1), nullptr);
  EXPECT_EQ(isoglyph_pass_without(c, 1, 0), nullptr);
}

}  // namespace
}  // namespace isoglyph::test
