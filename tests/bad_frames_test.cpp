// The mistakes that a running game makes: tweens that overshoot, cut text, and numbers that are
// not.

#include <cmath>

#include <gmock/gmock.h>

#include "isoglyph/isoglyph.h"
#include "support/batches.hpp"
#include "support/errors.hpp"

namespace isoglyph::test {
namespace {

using testing::HasSubstr;
using Change = std::function<void(Label&)>;

TEST(BadFrames, AnOvershootIsClamped) {
  const Label good = label_of("Tween", kRoboto, 30, R"("fill": "red", "outlines": {}, "glow": {})");
  const std::vector<std::pair<Change, Change>> cases = {
      {[](Label& l) { l.style.opacity = 1.0001; }, [](Label&) {}},
      {[](Label& l) { l.style.opacity = -1e-9; }, [](Label& l) { l.text = ""; }},
      {[](Label& l) { l.style.size = 0; }, [](Label& l) { l.text = ""; }},
      {[](Label& l) { l.style.size = -3; }, [](Label& l) { l.text = ""; }},
      {[](Label& l) { l.style.fill.color = {1.01, -0.01, 0, 1.2}; }, [](Label&) {}},
      {[](Label& l) { l.spans = {{0, 2, {}, Color{1.3, 0, 0, 1}}}; }, [](Label&) {}},
      {[](Label& l) { l.style.glow.width = -0.02; }, [](Label& l) { l.style.glow = {}; }},
      {[](Label& l) { l.style.outlines[0].width = -0.01; },
       [](Label& l) { l.style.outlines[0].width = 0; }},
  };
  for (const auto& [overshoot, clamp] : cases) {
    std::vector<Label> given{good, good};
    given[1].y += 40;
    std::vector<Label> meant = given;
    overshoot(given[0]);
    clamp(meant[0]);
    const Bitmap expected = render({meant, 200, 130});
    Bitmap prepared = blank_bitmap(200, 130);
    CpuRenderer().draw(Typesetter().prepare(given), {prepared.pixels.data(), 200, 130});
    EXPECT_LE(compare(prepared, expected).worst, 1);
    LabelBatch batch;
    for (const Label& label : given) batch.add(label);
    EXPECT_LE(compare(picture_of(batch, flat_frame(200, 130)), expected).worst, 1);
    EXPECT_TRUE(batch.update(flat_frame(200, 130)).skipped.empty());
  }
  Label in_bytes = good;
  in_bytes.style.fill.color.red = 255;
  EXPECT_THAT(error_of([&] { Typesetter().prepare({&in_bytes, 1}); }), HasSubstr("from 0 to 1"));
}

TEST(BadFrames, ABatchClampsATintAndAnOpacity) {
  LabelBatch batch;
  const LabelId id = batch.add(label_of("Tween", kRoboto, 30, R"("fill": "gray")"));
  const Bitmap plain = picture_of(batch, flat_frame(200, 80));
  batch.set_tint(id, {1.01, 7, 1, 2});
  batch.set_opacity(id, 1.0001);
  EXPECT_EQ(picture_of(batch, flat_frame(200, 80)).pixels, plain.pixels);
  batch.set_opacity(id, -1e-9);
  EXPECT_TRUE(batch.update(flat_frame(200, 80)).passes.empty());
}

TEST(BadFrames, TextThatIsCutInsideACharacterEndsInAReplacementCharacter) {
  const std::string whole = "a東😀";
  LabelBatch batch;
  const LabelId id = batch.add(label_of("", kDejaVu, 30));
  for (const auto& [bytes, meant] :
       {std::pair(2U, "a\uFFFD"), {3U, "a\uFFFD"}, {7U, "a東\uFFFD"}}) {
    batch.set_text(id, whole.substr(0, bytes));
    EXPECT_LE(compare(picture_of(batch, flat_frame(200, 80)),
                      render({{label_of(meant, kDejaVu, 30)}, 200, 80}))
                  .worst,
              1);
  }
  Label spanned = label_of(
      "\xFF\xFF"
      "ab",
      kDejaVu, 30);
  spanned.spans = {{2, 3, {}, Color{1, 0, 0, 1}}};
  batch.set_label(id, spanned);
  spanned.text = "\uFFFD\uFFFDab";
  spanned.spans = {{6, 7, {}, Color{1, 0, 0, 1}}};
  EXPECT_LE(compare(picture_of(batch, flat_frame(200, 80)), render({{spanned}, 200, 80})).worst, 1);
}

TEST(BadFrames, ABadLabelAloneIsSkippedAndReportedUntilItIsMended) {
  const Label good = label_of("Good", kRoboto, 30);
  const float nan = std::nanf("");
  using Edit = std::function<void(LabelBatch&, LabelId)>;
  const auto relabel = [&](const Change& change) -> Edit {
    return [=](LabelBatch& batch, LabelId id) {
      Label label = good;
      change(label);
      batch.set_label(id, label);
    };
  };
  const std::vector<std::tuple<Edit, ErrorCode, const char*>> cases = {
      {[=](LabelBatch& b, LabelId id) { b.set_transform(id, {{nan, 0, 0}}); },
       ErrorCode::invalid_argument, "not finite"},
      {[=](LabelBatch& b, LabelId id) { b.set_transform(id, {.scale = 1e38F}); },
       ErrorCode::invalid_argument, "not finite"},
      {[=](LabelBatch& b, LabelId id) { b.set_opacity(id, nan); }, ErrorCode::invalid_argument,
       "not finite"},
      {[=](LabelBatch& b, LabelId id) { b.set_clip(id, LabelClip{nan, 0, 9, 9}); },
       ErrorCode::invalid_argument, "not finite"},
      {[=](LabelBatch& b, LabelId id) { b.set_reveal(id, nan); }, ErrorCode::invalid_argument,
       "reveal"},
      {[=](LabelBatch& b, LabelId id) { b.set_poses(id, std::array{ClusterPose{nan}}); },
       ErrorCode::invalid_argument, "pose"},
      {[=](LabelBatch& b, LabelId id) {
         b.set_animations(id, std::array{LetterAnimation::wave(nan)});
       },
       ErrorCode::invalid_argument, "amount"},
      {relabel([=](Label& l) { l.x = nan; }), ErrorCode::invalid_argument, "position"},
      {relabel([=](Label& l) { l.style.size = nan; }), ErrorCode::invalid_argument, "size"},
      {relabel([](Label& l) { l.style.font = {"/no/such.ttf"}; }), ErrorCode::not_found,
       "such.ttf"},
      {relabel([](Label& l) { l.style.fill.texture = "/no/such.png"; }), ErrorCode::not_found,
       "such.png"},
      {relabel([](Label& l) { l.spans = {{2, 99}}; }), ErrorCode::invalid_argument, "span"},
      {relabel([](Label& l) { l.text.assign(5'000'000, 'a'); }), ErrorCode::over_limit, "MiB"},
  };
  const BatchFrame frame = flat_frame(200, 130);
  for (const auto& [spoil, code, words] : cases) {
    int warnings = 0;
    LabelBatch batch({.on_warning = [&](const std::string&) { ++warnings; }});
    batch.set_transform(batch.add(good), {{0, 50, 0}});
    const Bitmap alone = picture_of(batch, frame);
    const LabelId id = batch.add(good);
    const Bitmap both = picture_of(batch, frame);
    spoil(batch, id);
    for (int i = 0; i < 3; ++i) {
      const BatchList& list = batch.update(frame);
      ASSERT_EQ(list.skipped.size(), 1U) << words;
      EXPECT_EQ(list.skipped[0].label, id);
      EXPECT_EQ(list.skipped[0].code, code) << words;
      EXPECT_THAT(list.skipped[0].message, HasSubstr(words));
      EXPECT_EQ(list.waiting, 0U);
      EXPECT_EQ(picture_of(list, frame.camera).pixels, alone.pixels) << words;
    }
    EXPECT_EQ(warnings, 1) << words;
    batch.set_label(id, good);
    batch.set_transform(id, {});
    batch.set_opacity(id, 1);
    batch.set_clip(id, {});
    batch.set_reveal(id, LabelBatch::kRevealAll);
    batch.set_poses(id, {});
    batch.set_animations(id, {});
    EXPECT_EQ(picture_of(batch, frame).pixels, both.pixels) << words;
    EXPECT_TRUE(batch.update(frame).skipped.empty()) << words;
  }
}

TEST(BadFrames, AStyleWhoseFontArrivesLateWorksOnceItIsSetAgain) {
  Host host({.use_system = false});
  LabelBatch batch({.host = host});
  const Style style{.font = {"late.ttf"}};
  const StyleId id = batch.add_style(style);
  batch.set_transform(batch.add("Late", id), {{0, 40, 0}});
  EXPECT_EQ(batch.update(flat_frame(100, 50)).skipped.size(), 1U);
  host.add("late.ttf", Bytes(font_bytes(kRoboto)));
  batch.replace_style(id, style);
  EXPECT_GT(ink_box_of(picture_of(batch, flat_frame(100, 50))).width, 50);
}

TEST(BadFrames, ACameraWithNoSizeOrNoDirectionSeesNothing) {
  LabelBatch batch;
  batch.add(label_of("Hi", kRoboto, 30));
  EXPECT_TRUE(batch.update({pixel_camera(0, 0)}).passes.empty());
  BatchFrame frame = flat_frame(100, 80);
  frame.camera.matrix[0] = std::nanf("");
  EXPECT_TRUE(batch.update(frame).passes.empty());
  frame.camera.width = -1;
  EXPECT_THAT(error_of([&] { batch.update(frame); }), HasSubstr("viewport"));
  EXPECT_EQ(batch.update(flat_frame(100, 80)).passes.size(), 1U);
}

TEST(BadFrames, AHandleOfAnotherBatchDoesNothing) {
  std::array<LabelBatch, 2> batches{LabelBatch({.atlas_pages = 1}), LabelBatch({.atlas_pages = 1})};
  const std::array styles{batches[0].add_style({}), batches[1].add_style({})};
  const std::array ids{batches[0].add("a", styles[0]), batches[1].add("b", styles[1])};
  EXPECT_FALSE(batches[0].remove(ids[1]) || batches[0].set_style(ids[0], styles[1]) ||
               batches[0].set_label(ids[0], {}, styles[1]) ||
               batches[0].contains(static_cast<LabelId>(styles[0])));
  batches[0].add("c", styles[1]);
  const BatchList& list = batches[0].update(flat_frame(50, 50));
  ASSERT_EQ(list.skipped.size(), 1U);
  EXPECT_EQ(list.skipped[0].code, ErrorCode::not_found);
  for (const std::uint64_t number : {list.revision, list.batch, static_cast<std::uint64_t>(ids[1])})
    EXPECT_LT(number, std::uint64_t{1} << 53U);
}

TEST(BadFrames, ACallbackThatThrowsCostsOnlyItsOwnFrame) {
  bool throws = false;
  LabelBatch batch({.on_warning = [&](const std::string&) {
    if (throws) throw std::logic_error("the game's own");
  }});
  batch.set_transform(batch.add(label_of("Far", kRoboto, 20)), {{300, 0, 0}});
  BatchFrame frame = flat_frame(200, 100);
  batch.update(frame);
  batch.set_opacity(batch.add(label_of("Bad", kRoboto, 20)), std::nan(""));
  frame.camera.matrix[12] -= 3;
  throws = true;
  EXPECT_THROW(batch.update(frame), std::logic_error);
  throws = false;
  EXPECT_GT(ink_box_of(picture_of(batch, frame)).width, 20);
}

TEST(BadFrames, OnlyThirtyMarksOfALetterAreDrawn) {
  const auto piled = [](int marks, const std::string& mark) {
    std::string text = "x";
    for (int i = 0; i < marks; ++i) text += mark;
    return label_of(text + "y", kNotoSans, 20);
  };
  std::string warnings;
  Typesetter typesetter(
      {.max_atlas_pages = 1, .on_warning = [&](const std::string& one) { warnings += one; }});
  EXPECT_EQ(typesetter.lay_out(piled(30, "\u0301")).glyphs.size(), 32U);
  EXPECT_EQ(warnings, "");
  // A joiner between the marks does not start the count anew.
  for (const char* mark : {"\u0301", "\u0301\u200D", "\u0301\u0323\u0489"}) {
    const Label label = piled(1500, mark);
    EXPECT_EQ(typesetter.lay_out(label).glyphs.size(), 32U);
    EXPECT_EQ(typesetter.lay_out(label).glyphs.back().cluster, label.text.size() - 1);
    EXPECT_FALSE(typesetter.prepare({&label, 1}).passes.empty());
  }
  EXPECT_THAT(warnings, HasSubstr("over 30 marks"));
}

TEST(BadFrames, AnEffectThatWasFadedOutStaysOutWhenAnotherOfItsKeysChanges) {
  const auto picture_after = [](const std::vector<std::string>& changes) {
    const std::unique_ptr<isoglyph_context, decltype(&isoglyph_destroy)> c(
        isoglyph_create(0, 1, nullptr, nullptr), isoglyph_destroy);
    EXPECT_EQ(
        isoglyph_set_label(c.get(), 0, R"({"text": "Hi", "position": [9, 40], "fill": "gray"})"),
        0);
    for (const std::string& change : changes)
      EXPECT_EQ(isoglyph_change_label(c.get(), 0, change.c_str()), 0) << isoglyph_error(c.get());
    Bitmap bitmap = blank_bitmap(80, 60);
    EXPECT_EQ(isoglyph_prepare(c.get(), 1, 0) +
                  isoglyph_draw_cpu(c.get(), bitmap.pixels.data(), 80, 60, 0),
              0);
    return bitmap.pixels;
  };
  const auto plain = picture_after({});
  for (const auto& [out, other] : std::vector<std::pair<std::string, std::string>>{
           {R"({"glow": {"color": "#ff000000"}})", R"({"glow": {"width": 0.2}})"},
           {R"({"glow": {"color": "transparent"}})", R"({"glow": {"width": 0.2}})"},
           {R"({"shadow": {"color": "#0000"}})", R"({"shadow": {"softness": 0.2}})"},
           {R"({"halo": {"color": "#0000"}})", R"({"halo": {"width": 0.2}})"},
           {R"({"bevel": {"strength": 0}})", R"({"bevel": {"width": 0.1}})"}}) {
    EXPECT_EQ(picture_after({out, other}), plain) << out;
    EXPECT_NE(picture_after({other}), plain) << other;
  }
  EXPECT_EQ(picture_after({R"({"opacity": 1.0001})", R"({"size": 0})", R"({"size": 32})"}), plain);
}

}  // namespace
}  // namespace isoglyph::test
