// Spans, boxes, tabs and columns, as the layout has them.

#include <gmock/gmock.h>

#include "support/errors.hpp"
#include "support/property.hpp"
#include "support/rich_labels.hpp"
#include "text/alignment.hpp"

namespace isoglyph::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Layout laid_out(const std::string& keys) { return Typesetter().lay_out(rich_label(keys)); }

std::vector<std::uint32_t> indices_in(const Layout& layout) {
  std::vector<std::uint32_t> all;
  all.reserve(layout.glyphs.size());
  for (const Layout::Glyph& glyph : layout.glyphs) all.push_back(glyph.index);
  return all;
}

const Layout::Glyph& glyph_at(const Layout& layout, std::uint32_t byte) {
  return *std::ranges::find(layout.glyphs, byte, &Layout::Glyph::cluster);
}

double right_of(const Layout::Line& line) { return line.left + line.width; }

constexpr const char* kLong =
    R"("text": "The ferryman will not wait after dusk, so find the key", )";

TEST(Spans, ALineGrowsToItsTallestSpanAndTheOthersStay) {
  const Layout plain = laid_out(R"("text": "a\nb H\nc")");
  const Layout rich = laid_out(R"("text": ["a\nb ", {"text": "H", "size": 80}, "\nc"])");
  EXPECT_DOUBLE_EQ(glyph_at(rich, 4).advance, 2 * glyph_at(plain, 4).advance);
  EXPECT_EQ(glyph_at(rich, 4).size, 2);
  EXPECT_EQ(glyph_at(rich, 4).y, glyph_at(rich, 2).y);
  EXPECT_NEAR(rich.lines[1].baseline, plain.lines[1].baseline - plain.top, 1e-9);
  EXPECT_NEAR(rich.lines[2].baseline, 1.5 * plain.lines[2].baseline, 1e-9);
  EXPECT_EQ(laid_out(R"("text": ["a\n", {"text": "b", "size": 9}])").lines[1].baseline,
            plain.lines[1].baseline);
}

TEST(Spans, ScriptsAreSmallerAndShiftedButLeaveTheLeadingAlone) {
  const Layout layout = laid_out(
      R"("text": ["a\nx", {"text": "2", "superscript": true}, {"text": "i", "subscript": true}])");
  EXPECT_GT(glyph_at(layout, 3).y, layout.lines[1].baseline + 0.3);
  EXPECT_LT(glyph_at(layout, 4).y, layout.lines[1].baseline - 0.1);
  EXPECT_LT(glyph_at(layout, 3).size, 0.7);
  EXPECT_EQ(layout.lines[1].baseline, laid_out(R"("text": "a\nx")").lines[1].baseline);
}

TEST(Spans, FeaturesLanguageAndSpacingApplyToTheSpanAlone) {
  const Layout small_caps = laid_out(R"("text": ["a", {"text": "a", "features": "smcp"}, "a"])");
  EXPECT_THAT(indices_in(small_caps),
              ElementsAre(small_caps.glyphs[2].index,
                          laid_out(R"("text": "a", "features": "smcp")").glyphs[0].index,
                          testing::Ne(small_caps.glyphs[1].index)));
  const Layout han =
      laid_out(R"("text": ["直", {"text": "直", "language": "zh-Hans"}], "language": "ja")");
  EXPECT_NE(han.glyphs[0].index, han.glyphs[1].index);
  EXPECT_NEAR(laid_out(R"("text": ["H", {"text": "HH", "spacing": 0.25, "size": 80}, "HH"])").width,
              (7 * laid_out(R"("text": "H")").width) + 1, 1e-9);
}

TEST(Spans, WeightAndSlantComeFromAxesOrFromTheFamily) {
  const Layout variable = laid_out(R"("text": ["m", {"text": "m", "weight": 900}], "font": ")" +
                                   font_path(kInter) + '"');
  EXPECT_EQ(variable.glyphs[1].advance,
            laid_out(R"("text": "m", "font": ")" + font_path(kInter) + R"(?wght=900")")
                .glyphs[0]
                .advance);
  EXPECT_GT(variable.glyphs[1].advance, variable.glyphs[0].advance);
  EXPECT_THAT(laid_out(R"("text": "a[b]a[i]a", "markup": true, "font": "Noto Sans")").fonts,
              ElementsAre("Noto Sans Regular", "Noto Sans Bold", "Noto Sans Bold Italic"));
  // A file's relatives were not named, so they are not opened.
  EXPECT_THAT(
      laid_out(R"("text": "a[b]a[i]a", "markup": true, "font": ")" + font_path(kNotoSans) + '"')
          .fonts,
      ElementsAre("Noto Sans Regular"));
}

TEST(Spans, ArabicKeepsItsFormsAcrossAChangeOfPaintOrSize) {
  const std::vector<std::uint32_t> whole = indices_in(laid_out(R"("text": "مكتبة")"));
  for (const char* keys : {R"("fill": "red")", R"("glow": {}, "underline": true)", R"("size": 60)"})
    EXPECT_EQ(indices_in(
                  laid_out(std::string(R"("text": ["مك", {"text": "ت", )") + keys + R"(}, "بة"])")),
              whole)
        << keys;
}

TEST(Spans, ALigatureIsPartedOnlyAtASpansEdge) {
  EXPECT_EQ(laid_out(R"("text": ["fi ", {"text": "fi", "fill": "red"}])").glyphs.size(), 3U);
  EXPECT_EQ(laid_out(R"("text": ["fi f", {"text": "i", "fill": "red"}])").glyphs.size(), 4U);
  std::string many;
  for (int i = 0; i < 600; ++i) many += "f[u]i[/u]";
  EXPECT_EQ(laid_out(R"("markup": true, "text": ")" + many + '"').glyphs.size(), 1200U);
}

TEST(Wrapping, EachLineIsAsIfItWereShapedByItself) {
  const std::vector<std::string> words{"AVATAR ",   "office ",  "To ", "Yo\u00ADta\u00ADway ",
                                       "f\u00ADi ", "مكتبة ",   "لا ", "שלום ",
                                       "क्षत्रिय ",   "日本語。", "r, ", "T-V",
                                       "\t"};
  Typesetter typesetter;
  Label label = rich_label(R"("text": "", "direction": "ltr")");
  label.style.font.front() = font_path(kRoboto);
  expect_property(150, [&] {
    // Spaces take the direction and the script of their neighbours, so a text keeps to one kind.
    const auto [first, last] =
        std::vector<std::pair<int, int>>{{0, 4}, {5, 6}, {8, 8}, {9, 9}, {10, 12}}.at(
            static_cast<std::size_t>(pick(0, 4)));
    label.text = "";
    for (int i = pick(1, 14); i > 0; --i)
      label.text += words.at(static_cast<std::size_t>(pick(first, last)));
    label.style.spacing = pick(0, 1) * 0.1;
    label.style.direction = first == 5 ? Style::Direction::rtl : Style::Direction::ltr;
    for (int turn = 0; turn < 3; ++turn) {
      label.wrap_width = pick(30, 400);
      const Layout wrapped = typesetter.lay_out(label);
      for (const Layout::Line& line : wrapped.lines) {
        Label alone = label;
        alone.wrap_width = 0;
        alone.text = label.text.substr(line.begin, line.end - line.begin);
        if (alone.text.ends_with("\u00AD")) alone.text.replace(alone.text.size() - 2, 2, "-");
        RC_ASSERT(std::abs(typesetter.lay_out(alone).width - line.width) < 1e-9);
      }
    }
  });
}

TEST(Wrapping, ANewWidthShapesNothingAgainAndGivesWhatAFreshLayoutDoes) {
  LayoutEngine engine({}, Host());
  Label label = rich_label(
      R"("text": ["The ferryman ", {"text": "will not", "size": 60}, " wait after dusk"], "wrapWidth": 200)");
  ShapedText set;
  engine.lay_out(label, set);
  label.wrap_width = 330;
  engine.lay_out(label, set);
  EXPECT_EQ(set.layout.height, Typesetter().lay_out(label).height);
  // Shaping again would undo this.
  set.paragraphs->list.front().glyphs.front().glyph = 7;
  label.wrap_width = 260;
  engine.lay_out(label, set);
  EXPECT_EQ(set.layout.glyphs.front().index, 7U);
  label.spans.front().size = 61;
  engine.lay_out(label, set);
  EXPECT_NE(set.layout.glyphs.front().index, 7U);
}

TEST(Boxes, ThePositionIsTheCornerAndTheTextIsAlignedInside) {
  const auto in_box = [](const std::string& align, const std::string& vertical) {
    return laid_out(R"("text": "Gate", "align": ")" + align +
                    R"(", "box": {"width": 400, "height": 200, "verticalAlign": ")" + vertical +
                    R"("})");
  };
  const Layout first = in_box("left", "top");
  EXPECT_EQ(first.left, 0);
  EXPECT_NEAR(first.top, 0, 1e-9);
  const Layout middle = in_box("center", "middle");
  EXPECT_NEAR(middle.left + (middle.width / 2), 5, 1e-9);
  EXPECT_NEAR(middle.top - (middle.height / 2), -2.5, 1e-9);
  const Layout last = in_box("right", "bottom");
  EXPECT_NEAR(last.left + last.width, 10, 1e-9);
  EXPECT_NEAR(last.top - last.height, -5, 1e-9);
  EXPECT_FALSE(last.overflows);
}

TEST(Boxes, StartAndEndFollowEachParagraphsDirection) {
  const Layout start = laid_out(R"("text": "abc\nשלום", "align": "start", "box": {"width": 400})");
  EXPECT_EQ(start.lines[0].left, 0);
  EXPECT_NEAR(right_of(start.lines[1]), 10, 1e-9);
  const Layout end = laid_out(R"("text": "abc\nשלום", "align": "end", "box": {"width": 400})");
  EXPECT_NEAR(right_of(end.lines[0]), 10, 1e-9);
  EXPECT_NEAR(end.lines[1].left, 0, 1e-9);
  EXPECT_NEAR(right_of(laid_out(R"("text": "שלום", "align": "start")").lines[0]), 0, 1e-9);
}

TEST(Boxes, JustifyFillsEveryLineButAParagraphsLast) {
  for (const std::string text :
       {kLong, R"("text": "渡し守は日暮れの後は待たない。銀の鍵を見つけよ", )"}) {
    const Layout layout = laid_out(text + R"("align": "justify", "box": {"width": 390})");
    ASSERT_GT(layout.lines.size(), 2U);
    std::vector<double> rights(layout.lines.size());
    for (const Layout::Glyph& glyph : layout.glyphs) rights[glyph.line] = glyph.x + glyph.advance;
    EXPECT_LT(rights.back(), 9.5);
    rights.pop_back();
    EXPECT_THAT(rights, testing::Each(testing::DoubleNear(9.75, 1e-9)));
  }
}

TEST(Boxes, ALimitOnLinesAndAHeightCutTheText) {
  EXPECT_THAT(lines_of(rich_label(kLong + std::string(R"("box": {"width": 300, "maxLines": 2})"))),
              ElementsAre("The ferryman", "will not wait"));
  const Layout visible = laid_out(kLong + std::string(R"("box": {"width": 300, "height": 120})"));
  EXPECT_GT(visible.lines.size(), 3U);
  EXPECT_TRUE(visible.overflows);
  EXPECT_EQ(laid_out(kLong +
                     std::string(R"("box": {"width": 300, "height": 120, "overflow": "ellipsis"})"))
                .lines.size(),
            2U);
  EXPECT_EQ(
      laid_out(kLong + std::string(R"("box": {"width": 300, "height": 5, "overflow": "ellipsis"})"))
          .lines.size(),
      1U);
}

TEST(Boxes, TheEllipsisEndsTheLineInItsParagraphsDirection) {
  const std::uint32_t mark = laid_out(R"("text": "…")").glyphs[0].index;
  const std::string box = R"("box": {"width": 300, "maxLines": 1, "overflow": "ellipsis"})";
  const Layout latin = laid_out(kLong + box);
  EXPECT_EQ(latin.glyphs.back().index, mark);
  EXPECT_THAT(lines_of(rich_label(kLong + box)), ElementsAre("The ferryman"));
  EXPECT_TRUE(latin.overflows);
  for (const char* text : {"שלום לכם אנשי העיר הישנה", "שלום Silver Gate Keep לכם"}) {
    const Layout hebrew = laid_out(R"("text": ")" + std::string(text) + "\", " + box);
    EXPECT_EQ(hebrew.glyphs.front().index, mark) << text;
    EXPECT_EQ(hebrew.glyphs.back().cluster, 0U);
    EXPECT_LE(hebrew.width, 7.5);
    EXPECT_GT(hebrew.width, 6.5);
  }
  EXPECT_THAT(indices_in(laid_out(R"("text": "Fits\n", )" + box)),
              testing::Not(testing::Contains(mark)));
  EXPECT_EQ(laid_out(R"("text": "One\nTwo", )" + box).glyphs.back().index, mark);
}

TEST(Boxes, WithoutWrappingEachLineIsCutOrShrunk) {
  const std::string text =
      R"("text": "The ferryman of the north\nshort\nThe ferryman again\nlast", )";
  const std::string box = R"("box": {"width": 300, "wrap": false, )";
  EXPECT_THAT(lines_of(rich_label(text + box + R"("overflow": "ellipsis"})")),
              ElementsAre("The ferryman", "short", "The ferryman", "last"));
  const Layout cut = laid_out(text + box + R"("overflow": "ellipsis", "maxLines": 2})");
  const std::uint32_t mark = laid_out(R"("text": "…")").glyphs[0].index;
  EXPECT_EQ(std::ranges::count(indices_in(cut), mark), 2);
  EXPECT_TRUE(cut.overflows);

  const Layout whole = laid_out(text + box + R"("overflow": "visible"})");
  const Layout shrunk = laid_out(text + box + R"("overflow": "shrink"})");
  EXPECT_EQ(whole.lines.size(), 4U);
  EXPECT_EQ(shrunk.lines.size(), 4U);
  EXPECT_NEAR(shrunk.scale, 7.5 / whole.width, 0.005);
}

TEST(Boxes, AnEllipsisFitsAtEveryWidthWhateverTheSpans) {
  Typesetter typesetter;
  Label label = rich_label(
      R"("markup": true, "text": "ab [font_size=90]cd e[/font_size]f 👨‍👩‍👧 gh\u00ADij [ruby=ながいながい]長[/ruby] kl mn op qr st uv wx yz and more")");
  for (int pixels = 80; pixels < 900; pixels += 7) {
    const double width = pixels;
    label.box = TextBox{.width = width, .overflow = TextBox::Overflow::ellipsis, .max_lines = 1};
    const Layout& layout = typesetter.lay_out(label);
    EXPECT_LE(layout.width * 40, width + 1e-6);
    EXPECT_TRUE(layout.overflows);
  }
}

TEST(Boxes, ShrinkingFindsTheLargestSizeThatFits) {
  const std::string box = R"("box": {"width": 300, "height": 90, "overflow": "shrink")";
  const Layout shrunk = laid_out(kLong + box + "}");
  EXPECT_FALSE(shrunk.overflows);
  EXPECT_LE(shrunk.height * 40, 90);
  EXPECT_EQ(shrunk.glyphs.front().size, shrunk.scale);
  const auto overflows_at = [&](double size) {
    return laid_out(kLong +
                    fmt::format(R"("size": {}, "box": {{"width": 300, "height": 90}})", size))
        .overflows;
  };
  EXPECT_FALSE(overflows_at(40 * shrunk.scale));
  EXPECT_TRUE(overflows_at(40 * shrunk.scale * 1.01));
  EXPECT_EQ(laid_out(R"("text": "Gate", )" + box + "}").scale, 1);
  EXPECT_THAT(
      lines_of(rich_label(
          R"("text": "Incomprehensibilities", "box": {"width": 200, "height": 900, "overflow": "shrink"})")),
      testing::SizeIs(1));
  const Layout least = laid_out(kLong + box + R"(, "minSize": 30})");
  EXPECT_EQ(least.scale, 0.75);
  EXPECT_TRUE(least.overflows);
}

TEST(Boxes, BalancedLinesAreAsManyButMoreAlike) {
  const std::string title = R"("text": "The Return of the Silver King", "wrapWidth": 520)";
  EXPECT_THAT(lines_of(rich_label(title)), ElementsAre("The Return of the Silver", "King"));
  EXPECT_THAT(lines_of(rich_label(title + R"(, "balance": true)")),
              ElementsAre("The Return of", "the Silver King"));
}

TEST(Tabs, EachKindOfStopHoldsItsPartOfTheText) {
  const Layout layout = laid_out(
      R"("text": "a\tHH\tHH\tHH\t12.5\tx", "tabs": [80, {"at": 240, "align": "center"}, {"at": 400, "align": "end"}, {"at": 520, "align": "decimal"}])");
  EXPECT_NEAR(glyph_at(layout, 2).x, 2, 1e-9);
  EXPECT_NEAR(glyph_at(layout, 6).x, 6, 1e-9);
  EXPECT_NEAR(glyph_at(layout, 10).x, 10, 1e-9);
  EXPECT_NEAR(glyph_at(layout, 13).x, 13, 1e-9);
  EXPECT_GT(glyph_at(layout, 16).x, glyph_at(layout, 15).x + 0.1);
  // From right to left the stops count from the right, and Latin fields keep their order.
  const Layout rtl = laid_out(R"("text": "א\tH\tH", "tabs": [80, 200], "align": "start")");
  EXPECT_NEAR(glyph_at(rtl, 3).x + glyph_at(rtl, 3).advance, -2, 1e-9);
  EXPECT_NEAR(glyph_at(rtl, 5).x + glyph_at(rtl, 5).advance, -5, 1e-9);
}

TEST(Vertical, ColumnsRunDownAndLeftwardsWithVerticalFormsAndTurnedLatin) {
  const Layout layout =
      laid_out(R"("text": "奈良「ー」Ab\n県", "writingMode": "vertical", "lineHeight": 1.5)");
  const Layout level = laid_out(R"("text": "奈良「ー」Ab")");
  EXPECT_EQ(layout.glyphs[0].index, level.glyphs[0].index);
  for (const std::size_t form : {2U, 3U, 4U})
    EXPECT_NE(layout.glyphs[form].index, level.glyphs[form].index);
  EXPECT_NEAR(layout.glyphs[0].x, -0.5, 1e-9);
  EXPECT_NEAR(layout.glyphs[0].y, -0.88, 1e-9);
  EXPECT_NEAR(layout.glyphs[1].y, -1.88, 1e-9);
  EXPECT_EQ(layout.glyphs[1].angle, 0);
  EXPECT_EQ(layout.glyphs[5].angle, 90);
  EXPECT_NEAR(layout.glyphs[5].y, -5, 1e-9);
  EXPECT_NEAR(layout.glyphs.back().x, -2, 1e-9);
  EXPECT_NEAR(layout.width, 2.5, 1e-9);
}

TEST(Vertical, ABoxWrapsAtItsHeightAndStartsFromItsRight) {
  const Label label = rich_label(
      R"("text": "一二三四五六七", "writingMode": "vertical", "lineHeight": 1.5, "box": {"width": 400, "height": 130})");
  EXPECT_THAT(lines_of(label), ElementsAre("一二三", "四五六", "七"));
  const Layout layout = Typesetter().lay_out(label);
  EXPECT_NEAR(layout.left + layout.width, 9.75, 1e-9);
  EXPECT_NEAR(layout.top, 0, 1e-9);
}

TEST(Vertical, OnAPathTheColumnReadsDownwardsWhicheverWayThatWasDrawn) {
  for (const char* path : {"[[100, 0], [100, 400]]", "[[100, 400], [100, 0]]"}) {
    const Layout layout =
        laid_out(R"("text": "信濃川", "writingMode": "vertical", "align": "center", "path": )" +
                 std::string(path));
    EXPECT_NEAR(layout.glyphs[0].angle, 0, 1e-6);
    EXPECT_NEAR(layout.glyphs[0].x, 2, 1e-6);
    EXPECT_NEAR(layout.glyphs[0].y - layout.glyphs[2].y, 2, 1e-6);
  }
}

TEST(Ruby, ItIsCentredOverItsBaseWhichWidensAndNeverBreaks) {
  const Layout narrow = laid_out(R"("text": ["あ", {"text": "奈良", "ruby": "なら"}])");
  ASSERT_EQ(narrow.glyphs.size(), 5U);
  EXPECT_NEAR(narrow.width, 3, 1e-9);
  EXPECT_NEAR(narrow.glyphs[3].x, 1.25, 1e-9);
  EXPECT_NEAR(narrow.glyphs[4].x, 2.25, 1e-9);
  EXPECT_EQ(narrow.glyphs[3].size, 0.5);
  EXPECT_GT(narrow.glyphs[3].y, 0.9);
  EXPECT_GT(narrow.top, narrow.glyphs[3].y + 0.4);
  const Layout wide = laid_out(R"("text": [{"text": "志", "ruby": "こころざし"}, "あ"])");
  EXPECT_NEAR(wide.glyphs[0].x, 0.75, 1e-9);
  EXPECT_NEAR(wide.glyphs[1].x, 2.5, 1e-9);
  EXPECT_THAT(
      lines_of(rich_label(R"("text": ["あ", {"text": "奈良", "ruby": "なら"}], "wrapWidth": 90)")),
      ElementsAre("あ", "奈良"));
  EXPECT_GT(
      laid_out(R"("text": [{"text": "奈", "ruby": "な"}], "writingMode": "vertical")").glyphs[1].x,
      0.5);
}

TEST(Icons, TheyTakeRoomInTheLineAndTheCallerIsToldWhere) {
  const Workspace folder;
  write_icons(folder);
  const Label label =
      rich_label(R"("position": [100, 200], "text": [{"icon": ")" + folder.path("icon.png") +
                 R"("}, {"icon": {"width": 3, "height": 4, "name": "slot"}}, "a"])");
  Typesetter typesetter;
  EXPECT_NEAR(typesetter.lay_out(label).glyphs.back().x, 5, 1e-9);
  EXPECT_NEAR(typesetter.lay_out(label).top, 2.375, 1e-9);
  const TextGeometry geometry = typesetter.text_geometry(label);
  ASSERT_EQ(geometry.icons().size(), 2U);
  const auto& [name, byte, quad] = geometry.icons()[1];
  EXPECT_EQ(name, "slot");
  EXPECT_EQ(byte, 3U);
  EXPECT_THAT((std::array{quad[0].x, quad[0].y, quad[2].x, quad[2].y}),
              testing::Pointwise(testing::DoubleNear(1e-9), {180, 105, 300, 265}));
}

TEST(Emoji, SequencesAreOneGlyphAndTheSelectorsPickTheFont) {
  const auto fonts_for = [](const std::string& text, const std::string& keys) {
    const Layout layout = laid_out(R"("text": ")" + text + "\", " + keys);
    std::vector<std::string> names;
    names.reserve(layout.glyphs.size());
    for (const Layout::Glyph& glyph : layout.glyphs)
      names.push_back(layout.fonts[glyph.font].substr(0, 10));
    return names;
  };
  const std::string listed =
      R"("font": [")" + font_path(kDejaVu) + R"(", ")" + font_path(kNotoEmoji) + R"("])";
  const std::string installed = R"("systemFallback": true, "font": ")" + font_path(kDejaVu) + '"';
  for (const std::string& keys : {listed, installed}) {
    for (const char* text :
         {"👩🏽‍🚀", "🇵🇹", "👍🏿", "❤️", "1️⃣", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "🎉"})
      EXPECT_THAT(fonts_for(text, keys), ElementsAre("Noto Color")) << text;
    for (const char* text : {"❤", "❤︎", "1", "⚡︎"})
      EXPECT_THAT(fonts_for(text, keys), ElementsAre("DejaVu San")) << text;
  }
  EXPECT_THAT(fonts_for("😀", listed), ElementsAre("Noto Color"));
  EXPECT_THAT(fonts_for("ب👨‍👩‍👧ب", listed),
              ElementsAre("DejaVu San", "Noto Color", "DejaVu San"));
}

TEST(RichText, MistakesAreNamed) {
  for (const auto& one : std::vector<std::pair<std::string, std::string>>{
           {R"("text": [{"text": "a", "weight": 0}])", "weight must be"},
           {R"("text": [{"text": "a", "outlines": {"width": 5}}])", "is in em"},
           {R"("text": [{"icon": "absent.svg"}])", "there is no file"},
           {R"("text": [{"text": "a", "style": "loud"}])", "no style or tag"},
           {R"("text": "a", "box": {"overflow": "scroll"})", "ellipsis"},
           {R"("text": "a", "tabs": [90, 40])", "must ascend"},
           {R"("text": [{"text": "a"}], "markup": true)", "either markup or spans"}})
    EXPECT_THAT(error_of([&] { laid_out(one.first); }), HasSubstr(one.second));
  Label label = rich_label(R"("text": "a")");
  label.spans = {{.begin = 1, .end = 1, .icon = Icon()}};
  EXPECT_THAT(error_of([&] { Typesetter().lay_out(label); }), HasSubstr("U+FFFC"));
}

TEST(RichText, MeasuringMakesNoFields) {
  const Workspace folder;
  Typesetter typesetter;
  for (const Label& label : rich_scene(folder).labels) {
    typesetter.lay_out(label);
    typesetter.text_geometry(label);
  }
  const DrawList& list = typesetter.prepare({});
  const std::span atlas(
      list.atlas, std::size_t{4} * static_cast<std::size_t>(list.atlas_width * list.atlas_height));
  EXPECT_EQ(std::ranges::max(atlas), 0);
}

}  // namespace
}  // namespace isoglyph::test
