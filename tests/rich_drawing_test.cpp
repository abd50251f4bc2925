// What spans, icons, emoji and boxes look like, in every renderer.

#include <numbers>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "gl/headless.hpp"
#include "support/batches.hpp"
#include "support/gl_pictures.hpp"
#include "support/rich_labels.hpp"

namespace isoglyph::test {
namespace {

constexpr Pixel kRed{255, 0, 0, 255};
constexpr Pixel kBlue{0, 0, 255, 255};
constexpr Pixel kWhite{255, 255, 255, 255};

/// The label's position is at (40, 120), unless its keys say otherwise.
Bitmap drawn(const std::string& keys) {
  return render({{rich_label(R"("position": [40, 120], )" + keys)}, 480, 220});
}

int count_of(const Bitmap& bitmap, const std::function<bool(const Pixel&)>& counts) {
  int count = 0;
  for (std::size_t i = 0; i < bitmap.pixels.size() / 4; ++i)
    count += counts(pixel_at(bitmap, i)) ? 1 : 0;
  return count;
}

int count_of(const Bitmap& bitmap, const Pixel& color) {
  return count_of(bitmap, [&](const Pixel& pixel) { return pixel == color; });
}

void expect_same(const Bitmap& a, const Bitmap& b, int levels = 4) {
  const Difference error = compare(a, b, levels);
  EXPECT_GT(error.inked, 200);
  EXPECT_LE(error.over_limit, error.inked / 200) << "worst " << error.worst;
}

TEST(RichDrawing, GroupsThatArePaintedAlikeLookLikeOneShape) {
  // A span's own outline makes it a group, even if it is the label's outline again.
  const std::string outline = R"("outlines": {"width": 0.15, "color": "#f00a"})";
  const std::string style =
      R"(, "size": 80, "fill": "#00fc", "shadow": {}, "glow": {"color": "lime"}, "opacity": 0.8, )" +
      outline;
  expect_same(drawn(R"("text": ["HO", {"text": "HO", )" + outline + R"(}, "H"])" + style),
              drawn(R"("text": "HOHOH")" + style));
  expect_same(drawn(R"("text": ["مك", {"text": "تب", )" + outline + R"(}, "ة"])" + style),
              drawn(R"("text": "مكتبة")" + style));
}

TEST(RichDrawing, ALargerSpanIsItsLettersAtThatSizeWithTheLabelsOutline) {
  expect_same(
      drawn(
          R"("text": [{"text": "Hog", "size": 120}], "outlines": {"width": 0.15, "color": "red"})"),
      drawn(R"("text": "Hog", "size": 120, "outlines": {"width": 0.05, "color": "red"})"), 8);
}

TEST(RichDrawing, NoSpansOutlineOrGlowCoversAnothersLetters) {
  const std::string loud =
      R"("outlines": {"width": 0.6, "color": "red"}, "glow": {"width": 1, "color": "lime"}, "fill": "blue"})";
  const Bitmap bare =
      drawn(R"("text": ["HH", {"text": "H", "fill": "blue"}, "HH"], "size": 80, "fill": "white")");
  const Bitmap rich =
      drawn(R"("text": ["HH", {"text": "H", )" + loud + R"(, "HH"], "size": 80, "fill": "white")");
  EXPECT_GT(count_of(rich, kRed), 5000);
  int covered = 0;
  for (std::size_t i = 0; i < bare.pixels.size() / 4; ++i)
    covered += pixel_at(bare, i) == kWhite && pixel_at(rich, i)[2] < 253 ? 1 : 0;
  EXPECT_EQ(covered, 0);
}

TEST(RichDrawing, JoinedLettersHaveNoHairlineWhereThePaintChanges) {
  const std::string style = R"(, "size": 90, "fill": "white", "outlines": {"color": "black"})";
  const Bitmap whole = drawn(R"("text": "ببببب")" + style);
  const Bitmap parted = drawn(
      R"("text": ["بب", {"text": "ب", "outlines": {"color": "red", "width": 0.1}}, "بب"])" + style);
  int seams = 0;
  for (std::size_t i = 0; i < whole.pixels.size() / 4; ++i)
    seams += pixel_at(whole, i) == kWhite && pixel_at(parted, i)[2] < 250 ? 1 : 0;
  EXPECT_GT(count_of(whole, kWhite), 1000);
  EXPECT_EQ(seams, 0);
}

TEST(RichDrawing, AnUnderlineIsOneUnbrokenStrokeInsideTheLabelsOutline) {
  for (const char* more : {"", R"(, "reveal": 99)"}) {
    const Bitmap bitmap = drawn(
        R"("markup": true, "text": "[u]aj a[font_size=90]a[/font_size] ap a[/u]", "size": 60, "fill": "white", "outlines": {"color": "red"})" +
        std::string(more));
    // Noto Sans has its underline from 0.1 to 0.15 em below the baseline.
    for (int x = 42; x < 300; ++x) ASSERT_EQ(pixel_at(bitmap, x, 131), kWhite) << x;
    EXPECT_EQ(pixel_at(bitmap, 50, 135), kRed);
    EXPECT_EQ(pixel_at(bitmap, 38, 131), kRed);
  }
  EXPECT_EQ(
      pixel_at(
          drawn(R"("text": [{"text": "  ", "strikethrough": true, "fill": "blue"}], "size": 100)"),
          60, 90),
      kBlue);
}

TEST(RichDrawing, AnUnderlineChangesColourAlongAStraightEdge) {
  const Bitmap bitmap = drawn(
      R"("markup": true, "text": "[u]aa[color=red]aa[/color]aa", "size": 120, "fill": "blue", "outlines": {})");
  int changes = 0;
  for (int x = 42; x < 440; ++x) {
    const Pixel pixel = pixel_at(bitmap, x, 133);
    ASSERT_TRUE(pixel == kRed || pixel == kBlue) << x;
    for (int y = 134; y < 137; ++y) ASSERT_EQ(pixel_at(bitmap, x, y), pixel) << x;
    changes += pixel != pixel_at(bitmap, x - 1, 133) ? 1 : 0;
  }
  EXPECT_EQ(changes, 2);
}

TEST(RichDrawing, AHighlightLiesBehindEverythingWithNoSeams) {
  const Bitmap bitmap = drawn(
      R"("markup": true, "text": "[bgcolor=#0000ff80]H[u]          [/u]         \nH                   [/bgcolor]", "fill": "red")");
  for (int y = 80; y < 182; ++y) ASSERT_NEAR(pixel_at(bitmap, 230, y)[3], 128, 1) << y;
  for (int x = 70; x < 260; ++x) ASSERT_NEAR(pixel_at(bitmap, x, 100)[3], 128, 1) << x;
  EXPECT_EQ(pixel_at(bitmap, 45, 110), kRed);
  EXPECT_EQ(pixel_at(bitmap, 30, 110)[3], 0);
}

TEST(RichDrawing, ASpansOpacityFadesItWithItsEffects) {
  const std::string style = R"(, "fill": "white", "outlines": {"color": "red"}, "shadow": {})";
  expect_same(drawn(R"("text": [{"text": "Hog", "opacity": 0.4}])" + style),
              drawn(R"("text": "Hog", "opacity": 0.4)" + style));
}

TEST(RichDrawing, ASpansGradientRunsAcrossThatSpan) {
  const std::string fill = R"("fill": {"gradient": ["red", "blue"], "angle": 90})";
  expect_same(drawn(R"("text": [{"text": "HHH", )" + fill + R"(}, "        "])"),
              drawn(R"("text": "HHH", )" + fill));
  expect_same(
      drawn(R"("markup": true, "text": "[g]H[url=x]H[/url]H[/g]    ", "tags": {"url": {}, "g": {)" +
            fill + "}}"),
      drawn(R"("text": "HHH", )" + fill));
}

TEST(RichDrawing, AFontWithNoBoldOrItalicGetsThemMadeUp) {
  expect_same(drawn(R"("text": [{"text": "Hog", "weight": "bold", "italic": true}], "size": 80)"),
              drawn(R"("text": "Hog", "thickness": 0.018, "oblique": 12, "size": 80)"));
}

TEST(RichDrawing, RevealCountsClustersInReadingOrder) {
  expect_same(drawn(R"("markup": true, "text": "Run, [b]now[/b]", "reveal": 6)"),
              drawn(R"("markup": true, "text": "Run, [b]n")"));
  EXPECT_EQ(ink_box_of(drawn(R"("text": "Run", "reveal": 0)")).width, 0);
  EXPECT_GT(ink_box_of(drawn(R"("text": "אבגדה", "reveal": 1)")).left, 110);
}

TEST(RichDrawing, ABoxClipsAtItsEdgesAndShrinksEffectsWithTheLetters) {
  const InkBox clipped = ink_box_of(drawn(
      R"("text": "HHHH HHHH", "halo": {"width": 0.9}, "box": {"width": 130, "height": 80, "overflow": "clip"})"));
  EXPECT_EQ(std::tuple(clipped.left, clipped.top, clipped.width, clipped.height),
            std::tuple(40, 120, 130, 80));
  const std::string style =
      R"("text": "Gate of Dusk", "outlines": {"color": "red", "width": 0.1}, "shadow": {}, )";
  const std::string shrinks =
      style + R"("size": 90, "box": {"width": 300, "maxLines": 1, "overflow": "shrink"})";
  const double scale = Typesetter().lay_out(rich_label(shrinks)).scale;
  expect_same(drawn(shrinks),
              drawn(style + fmt::format(R"("size": {}, "box": {{"width": 300}})", 90 * scale)));
}

TEST(RichDrawing, AnSvgIconIsPaintedAsLettersAreAndAnImageKeepsItsColours) {
  const Workspace folder;
  write_icons(folder);
  const auto icon = [&](const char* name) {
    return drawn(
        R"("size": 80, "fill": "white", "outlines": {"color": "lime", "width": 0.05}, "text": [{"icon": ")" +
        folder.path(name) + R"("}])");
  };
  constexpr Pixel kLime{0, 255, 0, 255};
  const Bitmap svg = icon("icon.svg");
  EXPECT_EQ(count_of(svg, [](const Pixel& pixel) { return pixel[0] > 127; }),
            (80 * 80) - (32 * 32));
  EXPECT_EQ(pixel_at(svg, 38, 90), kLime);
  EXPECT_EQ(pixel_at(svg, 80, 90)[3], 0);
  const Bitmap png = icon("icon.png");
  EXPECT_EQ(pixel_at(png, 60, 90), kRed);
  EXPECT_EQ(pixel_at(png, 180, 90), kBlue);
  EXPECT_EQ(pixel_at(png, 202, 90), kLime);
}

TEST(RichDrawing, TheOutlineAndTheShadowFollowAnEmojisSilhouette) {
  for (const std::string& font : {font_path(kNotoEmoji), colr_emoji_path()}) {
    const std::string face = R"("text": "😀", "size": 100, "font": ")" + font + '"';
    const Bitmap bare = drawn(face);
    const InkBox disc = ink_box_of(bare);
    const Bitmap outlined = drawn(face + R"(, "outlines": {"color": "red", "width": 0.1})");
    EXPECT_NEAR(ink_box_of(outlined).width, disc.width + 20, 1);
    const auto is_solid = [](const Pixel& pixel) { return pixel[3] > 127; };
    const double radius = std::sqrt(count_of(bare, is_solid) / std::numbers::pi);
    EXPECT_NEAR(std::sqrt(count_of(outlined, is_solid) / std::numbers::pi), radius + 10, 0.2);
    EXPECT_EQ(pixel_at(outlined, disc.left + 20, disc.top + 50),
              pixel_at(bare, disc.left + 20, disc.top + 50));
    const Bitmap shadowed =
        drawn(face + R"(, "shadow": {"offset": [2, 0], "softness": 0, "color": "blue"})");
    EXPECT_NEAR(count_of(shadowed, is_solid), 2 * count_of(bare, is_solid), 60);
  }
}

TEST(RichDrawing, AWarpDoesNotStretchAnEmojisOutline) {
  const std::string keys =
      R"("text": "😀", "warp": {"quad": [[40, 60], [440, 60], [440, 160], [40, 160]]})";
  const InkBox bare = ink_box_of(render({{rich_label(keys)}, 480, 220}));
  const InkBox outlined =
      ink_box_of(render({{rich_label(keys + R"(, "outlines": {"width": 0.25})")}, 480, 220}));
  EXPECT_GT(outlined.width, bare.width + 10);
  EXPECT_NEAR(outlined.width - bare.width, outlined.height - bare.height, 2);
}

TEST(RichDrawing, ABentBoxKeepsTheLinesThatAStraightOneShows) {
  const std::string keys =
      R"("text": "1\n2\n3\n4", "curvature": 0.01, "box": {"height": 120, "overflow": "clip", "verticalAlign": )";
  EXPECT_THAT(lines_of(rich_label(keys + R"("top"})")), testing::ElementsAre("1", "2"));
  EXPECT_THAT(lines_of(rich_label(keys + R"("middle"})")), testing::ElementsAre("2", "3"));
  EXPECT_THAT(lines_of(rich_label(keys + R"("bottom"})")), testing::ElementsAre("3", "4"));
}

TEST(RichDrawing, RubyOverALigatureMovesWithIt) {
  const std::string ruby = R"([ruby=HHHH]fi[/ruby]", "markup": true)";
  const InkBox still = ink_box_of(drawn(R"("text": ")" + ruby));
  const InkBox waved = ink_box_of(drawn(R"("text": "[wave amp=1])" + ruby));
  EXPECT_EQ(std::pair(waved.left, waved.width), std::pair(still.left, still.width));
}

TEST(RichDrawing, AWideHaloRoundSmallMitredLettersShowsNoBox) {
  const std::string halo = R"("text": "か", "size": 13, "halo": {"width": 0.4})";
  const InkBox mitred = ink_box_of(drawn(halo + R"(, "outlines": {"width": 0.14})"));
  const InkBox bare = ink_box_of(drawn(halo));
  EXPECT_EQ(std::tuple(mitred.left, mitred.top, mitred.width, mitred.height),
            std::tuple(bare.left, bare.top, bare.width, bare.height));
}

TEST(RichDrawing, AFontWhoseColoursAreOnlySvgIsNoSilentGap) {
  std::string warning;
  std::string slice = colr_emoji_path();
  slice.replace(slice.rfind("emoji-400"), 5, "9");
  Typesetter({.on_warning = [&](const std::string& message) {
    warning = message;
  }}).lay_out(rich_label(R"("text": "😀", "font": ")" + slice + '"'));
  EXPECT_THAT(warning, testing::HasSubstr("only in an SVG table"));
}

TEST(RichDrawing, AnEmojiInAColumnStandsWithinItsAdvance) {
  for (const std::string& font : {font_path(kNotoEmoji), colr_emoji_path()}) {
    const std::string keys =
        R"("text": "😀", "size": 60, "writingMode": "vertical", "font": ")" + font + '"';
    const double advance = 60 * Typesetter().lay_out(rich_label(keys)).glyphs.at(0).advance;
    const InkBox ink = ink_box_of(drawn(keys));
    EXPECT_NEAR(ink.top + (ink.height / 2.0), 120 + (advance / 2), 2);
    EXPECT_NEAR(ink.left + (ink.width / 2.0), 40, 2);
  }
}

TEST(RichDrawing, AColrEmojiHasASharpEdgeAtAnySize) {
  for (const double size : {30, 300, 1500}) {
    const Bitmap bitmap = render({{rich_label(
        fmt::format(R"("text": "😀", "size": {}, "font": "{}")", size, colr_emoji_path()))}});
    const int rim =
        count_of(bitmap, [](const Pixel& pixel) { return pixel[3] > 25 && pixel[3] < 230; });
    EXPECT_LT(rim, 1.5 * std::numbers::pi * ink_box_of(bitmap).width) << size;
    EXPECT_GT(ink_box_of(bitmap).width, size);
  }
}

TEST(RichDrawing, ABakedAtlasTakesSpansIconsAndEmojiFromTheFontAfterIt) {
  const Workspace folder;
  write_icons(folder);
  folder.run("atlas -font " + font_path(kNotoSans) +
             " -type mtsdf -size 64 -pxrange 24 -json a.json -imageout a.png");
  const auto with_font = [&](const std::string& font) {
    return drawn(
        R"("markup": true, "text": "a[font_size=70]H[/font_size][i]o[/i][u] [/u][k]😀", "outlines": {"color": "red"}, "tags": {"k": {"icon": ")" +
        folder.path("icon.svg") + R"("}}, "font": [")" + font + R"(", ")" + font_path(kNotoEmoji) +
        R"("])");
  };
  expect_same(with_font(folder.path("a.json")), with_font(font_path(kNotoSans)), 64);
}

TEST(RichDrawing, ABatchDrawsWhatATypesetterDoesAndFollowsItsTags) {
  const Workspace folder;
  const Scene scene = rich_scene(folder);
  LabelBatch batch;
  for (const Label& label : scene.labels) batch.add(label);
  BatchFrame frame = flat_frame(scene.width, scene.height);
  frame.time_seconds = scene.time_seconds;
  const Bitmap first = test::picture_of(batch, frame);
  keep_picture(first, "rich");
  expect_same(first, render(scene));
  frame.time_seconds += 0.5;
  EXPECT_GT(compare(test::picture_of(batch, frame), first).over_limit, 500);

  LabelBatch dialogue;
  const LabelId line = dialogue.add(
      rich_label(R"("position": [40, 120], "markup": true, "text": "[b]x", "reveal": 1)"));
  dialogue.set_text(line, "Run, [color=red]now[/color]");
  EXPECT_EQ(dialogue.cluster_count(line), 8U);
  dialogue.set_reveal(line, 6);
  expect_same(test::picture_of(dialogue, flat_frame(480, 220)),
              drawn(R"("markup": true, "text": "Run, [color=red]n")"));
  dialogue.set_box_size(line, 100, 0);
  expect_same(
      test::picture_of(dialogue, flat_frame(480, 220)),
      drawn(
          R"("markup": true, "text": "Run, [color=red]now", "reveal": 6, "box": {"width": 100})"));
}

TEST(RichDrawing, SvgCarriesItAll) {
  const Workspace folder;
  const Scene scene = rich_scene(folder);
  save_svg(scene, folder.path("rich.svg"),
           {.on_warning = [](const std::string& message) { ADD_FAILURE() << message; }});
  ASSERT_EQ(folder.shell("rsvg-convert --zoom 3 rich.svg -o theirs.png").status, 0);
  const Image<std::uint8_t> image = folder.read_png("theirs.png");
  Bitmap theirs{3 * scene.width, 3 * scene.height};
  for (int y = theirs.height; y-- > 0;)
    std::ranges::copy(image.view().row(y), std::back_inserter(theirs.pixels));
  keep_picture(theirs, "rich-svg");
  const Difference error = compare(theirs, render(scene, {.scale = 3}), 80);
  EXPECT_LT(error.mean, 6);
  EXPECT_LT(error.over_limit, error.inked / 100);
}

class RichGl : public testing::TestWithParam<GlslVersion> {
  HeadlessContext context_{GetParam()};
};

TEST_P(RichGl, MatchesTheCpuFlatAndInPerspective) {
  const Workspace folder;
  const Scene scene = rich_scene(folder);
  GlRenderer renderer;
  const auto in_gl = [&](const auto&... list) {
    const Framebuffer target(scene.width, scene.height, GL_RGBA8);
    renderer.draw(list...);
    return read_back(scene.width, scene.height);
  };
  expect_alike(in_gl(Typesetter().prepare(scene.labels, {.time_seconds = scene.time_seconds}),
                     pixel_matrix(760, 760)),
               render(scene));

  LabelBatch batch;
  for (const Label& label : scene.labels) {
    const LabelId id = batch.add(label);
    batch.set_transform(id, {{-3, 3, -3.5F}, 0.01F, 0, {0.8F, 0, -0.6F}, {0, -1, 0}});
    batch.set_opacity(id, 0.9);
  }
  const BatchFrame frame = deep_frame(scene.width, scene.height);
  const BatchList& list = batch.update(frame);
  const Bitmap gl = in_gl(list);
  keep_picture(gl, "rich-3d");
  expect_alike(gl, test::picture_of(list, frame.camera));
}

INSTANTIATE_TEST_SUITE_P(Versions, RichGl,
                         testing::Values(GlslVersion::core_330, GlslVersion::es_300),
                         [](const auto& one) { return one.index == 0 ? "Core" : "Es"; });

}  // namespace
}  // namespace isoglyph::test
