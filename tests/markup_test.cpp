#include "label/markup.hpp"

#include <gmock/gmock.h>

#include "isoglyph/isoglyph.h"
#include "support/errors.hpp"
#include "support/property.hpp"
#include "support/rich_labels.hpp"

namespace isoglyph::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

ParsedMarkup parsed(const std::string& text, const Label::Tags& tags = {}) {
  return parse_markup(
      {.text = text, .style = {.size = 20}, .tags = std::make_shared<const Label::Tags>(tags)});
}

Label::Span only_span(const std::string& text, const Label::Tags& tags = {}) {
  const ParsedMarkup result = parsed(text, tags);
  EXPECT_THAT(result.warnings, IsEmpty()) << text;
  EXPECT_EQ(result.spans.size(), 1U) << text;
  return result.spans.at(0);
}

TEST(Markup, NestedTagsBecomeSpansSideBySide) {
  const ParsedMarkup result = parsed("Run, [b]go [color=red]now[/color][/b]!");
  EXPECT_EQ(result.text, "Run, go now!");
  ASSERT_EQ(result.spans.size(), 2U);
  EXPECT_EQ(std::tuple(result.spans[0].begin, result.spans[0].end, result.spans[1].end),
            std::tuple(5U, 8U, 11U));
  EXPECT_FALSE(result.spans[0].fill);
  EXPECT_EQ(result.spans[1].weight, 700);
  EXPECT_EQ(result.spans[1].fill.value_or(Color()).red, 1);
}

TEST(Markup, GodotsTagsHaveGodotsMeanings) {
  EXPECT_EQ(only_span("[font_size=30]a").size, 30);
  EXPECT_EQ(only_span("[font size=12]a").size, 12);
  EXPECT_EQ(only_span("[url=gate 2]a[/url]").link, "gate 2");
  EXPECT_EQ(only_span("[url=a?b=c]a[/url]").link, "a?b=c");
  EXPECT_EQ(only_span("[url]gate[/url]").link, "gate");
  EXPECT_EQ(only_span("[lang=tr]a").language, "tr");
  EXPECT_THAT(only_span(R"([opentype_features="calt=0,zero=1"]a)").features,
              ElementsAre("calt=0", "zero=1"));
  for (const char* color : {"lime", "00ff00", "#0f0", "rgb(0 255 0)", "\"pale_green\""})
    EXPECT_GT(only_span("[bgcolor=" + std::string(color) + "]a").highlight.value_or(Color()).green,
              0.9)
        << color;
  const auto outlines = only_span("[outline_color=red][outline_size=8]a")
                            .outlines.value_or(std::vector<Style::Outline>());
  EXPECT_EQ(std::pair(outlines.at(0).width, outlines.at(0).color.red), std::pair(0.1, 1.0));
  EXPECT_FLOAT_EQ(only_span("[wave amp=50.0 freq=6.2831853 connected=1]a").animations.at(0).amount,
                  0.25);
  EXPECT_FLOAT_EQ(only_span("[wave amp=50.0 freq=6.2831853]a").animations.at(0).speed, 1);
  EXPECT_EQ(only_span("[shake rate=9]a").animations.at(0).speed, 9);
  EXPECT_EQ(parsed("[lb]a[rb][br][char=20AC][zwj]").text, "[a]\u2028€\u200D");
}

TEST(Markup, ALinksTargetMayBeAnyEscapedText) {
  for (const std::string name : {"[CLAN]Bob", "item id=3", "a]b", "\"x"}) {
    EXPECT_EQ(only_span("[url=" + escape_markup(name) + "]a[/url]").link, name);
    EXPECT_EQ(only_span("[url]" + escape_markup(name) + "[/url]").link, name);
  }
  EXPECT_EQ(only_span(R"([url="a b"]c)").link, "a b");
  const ParsedMarkup nested = parsed("x[url][b]a[/b]b[/url]c");
  EXPECT_EQ(std::pair(nested.spans.at(0).link, nested.spans.at(1).link),
            std::pair(std::string("ab"), std::string("ab")));
}

TEST(Markup, AnOutlineKeepsItsWidthWhateverTheOrderOfTheTags) {
  for (const char* text : {"[outline_size=8][font_size=80]a", "[font_size=80][outline_size=8]a",
                           "[outline_size=8][big]a"})
    EXPECT_DOUBLE_EQ(80 * only_span(text, {{"big", {.scale = 4}}})
                              .outlines.value_or(std::vector<Style::Outline>())
                              .at(0)
                              .width,
                     2)
        << text;
}

TEST(Markup, AnOptionThatMeansNothingHereIsPassedOverWithAWarning) {
  for (const char* text : {"[p direction=rtl]a", "[u color=red]a", "[img=top]key[/img]"}) {
    const ParsedMarkup result = parsed(text, {{"key", {.icon = Icon()}}});
    EXPECT_EQ(result.spans.size(), 1U) << text;
    EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("passes over"))) << text;
  }
  EXPECT_THAT(parsed("[weight=0]a[/weight]").warnings, ElementsAre(HasSubstr("from 1 to 1000")));
}

TEST(Markup, AParagraphsTagStandsOnLinesOfItsOwn) {
  EXPECT_EQ(parsed("a[center]b[/center]c").text, "a\nb\nc");
  EXPECT_EQ(parsed("[p align=right]b[/p]\nc").text, "b\nc");
  const Layout layout = Typesetter().lay_out(rich_label(
      R"("markup": true, "text": "[center]a[/center][right]b[/right]c", "box": {"width": 400})"));
  EXPECT_NEAR(layout.lines[0].left + (layout.lines[0].width / 2), 5, 1e-9);
  EXPECT_NEAR(layout.lines[1].left + layout.lines[1].width, 10, 1e-9);
  EXPECT_EQ(layout.lines[2].left, 0);
}

TEST(Markup, TheCallersTagsNameStylesFontsAndIcons) {
  const Label::Tags tags{{"item", {.font = {"Lato"}, .scale = 2, .underline = true}},
                         {"b", {.weight = 900}},
                         {"key", {.icon = Icon{"key.svg"}}}};
  EXPECT_EQ(only_span("[item]a[/item]", tags).underline, true);
  EXPECT_EQ(only_span("[style=item][item]a", tags).scale, 4);
  EXPECT_EQ(only_span("[b]a", tags).weight, 900);
  EXPECT_THAT(only_span("[font=item]a", tags).font, ElementsAre("Lato"));
  EXPECT_FALSE(only_span("[font=item]a", tags).underline);
  EXPECT_EQ(parsed("a[key]b[img]key[/img]", tags).text, "a\uFFFCb\uFFFC");
  const Icon icon = only_span("[img=40x10]key[/img]", tags).icon.value_or(Icon());
  EXPECT_EQ(std::tuple(icon.name, icon.width, icon.height), std::tuple("key", 2, 0.5));
}

TEST(Markup, AScenesStylesAndTagsServeItsLabels) {
  const Scene scene = load_scene_from(
      Host(),
      R"({"styles": {"loud": {"size": 64, "halo": {}}}, "tags": {"gap": {"icon": {"width": 2}}},
      "labels": [{"text": "a[loud]a[/loud][gap]", "markup": true}, {"text": [{"text": "a", "style": "loud"}]}]})");
  Typesetter typesetter;
  EXPECT_EQ(typesetter.lay_out(scene.labels[0]).glyphs.at(1).size, 2);
  EXPECT_EQ(typesetter.text_geometry(scene.labels[0]).icons()[0].name, "gap");
  EXPECT_EQ(typesetter.lay_out(scene.labels[1]).glyphs.at(0).size, 2);
}

TEST(Markup, AWrongTagShowsAsTextWithAWarning) {
  for (const char* text : {"[bold]a", "a[/b]", "[color=redd]a", "[font_size=huge]a",
                           "[font_size=-3]a", "[img]a", "[char=D800]", "[style=x]a", "[code]a",
                           "[lang=a b!]a", "[wave amp=x]a", "[p align=up]a", "[]", "[ruby]a"}) {
    const ParsedMarkup result = parsed(text);
    EXPECT_EQ(result.text, text);
    EXPECT_THAT(result.spans, IsEmpty()) << text;
    EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("as text"))) << text;
  }
  EXPECT_EQ(parsed("[b][i]a[/b]b[/i]").text, "a[/b]b");
  EXPECT_EQ(parsed("a[[b]b").text, "a[b");
  std::vector<std::string> warnings;
  Typesetter({.on_warning = [&](const std::string& one) {
    warnings.push_back(one);
  }}).lay_out(rich_label(R"("markup": true, "text": "Hi [colour=red]")"));
  EXPECT_THAT(warnings,
              ElementsAre(testing::AllOf(HasSubstr("\"Hi "), HasSubstr("[colour=red] as text"))));
}

TEST(Markup, ItAsksForNoFileOrFontThatWasNotRegistered) {
  std::vector<std::string> asked;
  const Host host = Host({.read_resource = [&](const std::string& name) {
    asked.push_back(name);
    return std::optional<Bytes>();
  }});
  const std::string font = font_path(kNotoSans);
  const Label label{.text = "[img]" + font + "[/img][font=" + font_path(kLato) +
                            "]a[font=Lato]b[font name=Lato][code][b][i]c",
                    .style = {.font = {font}, .system_fallback = false},
                    .markup = true};
  EXPECT_THAT(Typesetter({.host = host}).lay_out(label).fonts, ElementsAre("Noto Sans Regular"));
  EXPECT_THAT(asked, testing::Each(font));
}

TEST(Markup, AnyEscapedTextShowsAsItIs) {
  const std::vector<std::string> pieces{"[", "]", "b",  "/", "lb",    "[b]", "[/url]",
                                        "=", " ", "\n", "é", "[img]", "\""};
  expect_property(300, [&] {
    std::string text;
    for (int i = pick(1, 12); i > 0; --i) text += pieces.at(static_cast<std::size_t>(pick(0, 12)));
    const ParsedMarkup result = parsed("[u]" + escape_markup(text) + "[/u]!");
    RC_ASSERT(result.text == text + "!" && result.warnings.empty());
    RC_ASSERT(result.spans.size() == 1U && result.spans[0].end == text.size());
  });
  std::array<char, 10> room{};
  EXPECT_EQ(isoglyph_escape_markup("[a]", room.data(), room.size()), 9U);
  EXPECT_STREQ(room.data(), "[lb]a[rb]");
  EXPECT_EQ(isoglyph_escape_markup("[ab]", room.data(), room.size()), 10U);
  EXPECT_STREQ(room.data(), "");
}

TEST(Markup, ItsLimitsHold) {
  const auto repeated = [](const std::string& text, std::size_t count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
  };
  const ParsedMarkup deep = parsed(repeated("[u]", kMaxTagDepth + 1) + "a");
  EXPECT_EQ(deep.text, "[u]a");
  EXPECT_THAT(deep.warnings, ElementsAre(HasSubstr("too deeply")));
  const std::string long_tag = "[url=" + std::string(kMaxTagBytes, 'a') + "]";
  EXPECT_EQ(parsed(long_tag).text, long_tag);
  EXPECT_EQ(parsed(repeated("[x]", 1000)).warnings.size(), 8U);
  EXPECT_EQ(parsed(repeated("[u]a[/u]", kMaxMarkupSpans)).spans.size(), kMaxMarkupSpans);
  EXPECT_EQ(code_of([&] { parsed(repeated("[u]a[/u]", kMaxMarkupSpans + 1)); }),
            ErrorCode::over_limit);
}

}  // namespace
}  // namespace isoglyph::test
