#include "studio/handles.hpp"

#include "studio/forms.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include <nlohmann/json.hpp>

#include "formats/bend_json.hpp"
#include "formats/scene_json.hpp"
#include "label/frame.hpp"
#include "support/fonts.hpp"
#include "support/pictures.hpp"
#include "support/property.hpp"

namespace isoglyph::test {
namespace {

using enum Grip::Kind;

class Handles : public testing::Test {
 protected:
  Vec2 at(const Grip& grip, const Label& label) {
    return place_of(grip, label, envelope_of(geometry_builder.build(label)))
        .value_or(Vec2{1e9, 1e9});
  }

  Label any_label() {
    constexpr std::array kTexts{"Whispering Wood", "office flask", "Two\nlines here",
                                "سلطنة عمان الكبرى", "HIGH MARCH"};
    Label label = label_of(kTexts.at(static_cast<std::size_t>(pick(0, 4))), kRoboto, pick(16, 60));
    label.style.font.push_back(font_path(kNotoArabic));
    label.style.spacing = pick(0, 3) / 10.0;
    label.x = pick(-500, 500);
    label.y = pick(-500, 500);
    label.rotation = pick(-180, 180);
    label.align = static_cast<Label::Align>(pick(0, 2));
    label.curvature = pick(-8, 8) / 100.0;
    const int form = pick(-3, 5);
    if (form > 0) label = reformed(label, static_cast<Form>(form), geometry_builder);
    // Otherwise the label could turn over, and its ends would swap.
    if (label.path) label.path->upright = false;
    return label;
  }

  Grip any_grip(const Label& label) {
    const std::vector<ControlLine> lines =
        control_lines(label, envelope_of(geometry_builder.build(label)));
    const int kind = pick(0, 2);
    if (kind > 0 || lines.empty()) return {static_cast<Grip::Kind>(kind)};
    return {point, static_cast<std::size_t>(pick(1, static_cast<int>(lines.size())) - 1),
            static_cast<std::size_t>(pick(0, 2))};
  }

  /// A shift that the handle can follow. A label has a minimum width, and a trapezoid's sides have
  /// a minimum length.
  Vec2 any_shift(const Grip& grip, const Label& label) {
    const Vec2 outwards = at(grip, label) - at({middle}, label);
    if (grip.kind == point) return outwards * (pick(1, 30) / 100.0);
    if (grip.kind == middle) return {pick(1, 9000) / 10.0, pick(-9000, 9000) / 10.0};
    return (outwards * (pick(20, 90) / 100.0)) + (left_of(outwards) * (pick(-40, 40) / 100.0));
  }

  GeometryBuilder geometry_builder;
};

TEST_F(Handles, StayUnderThePointerAndLeaveTheMiddleWhereItWas) {
  expect_property(200, [&] {
    const Label start = any_label();
    const Grip grip = any_grip(start);
    const Vec2 shift = any_shift(grip, start);
    const Label end = dragged(start, grip, shift, false, geometry_builder);
    RC_ASSERT(length(at(grip, end) - at(grip, start) - shift) < 0.02);
    if (grip.kind == left || grip.kind == right)
      RC_ASSERT(length(at({middle}, end) - at({middle}, start)) < 0.02);
    if (grip.kind == left) RC_ASSERT(end.style.size == start.style.size);
    if (grip.kind == right) RC_ASSERT(end.style.spacing == start.style.spacing);
    if (grip.kind == right) RC_ASSERT(end.curvature == start.curvature);
  });
}

TEST_F(Handles, OneLongDragEqualsAHundredShortOnesAndNoneOfThoseSticks) {
  expect_property(24, [&] {
    const Label start = any_label();
    const Grip grip = any_grip(start);
    const Vec2 shift = any_shift(grip, start);
    Label label = start;
    Vec2 last = at(grip, start);
    for (int step = 1; step <= 100; ++step) {
      label = dragged(label, grip, at(grip, start) + (shift * (step / 100.0)) - last, false,
                      geometry_builder);
      const Vec2 now = at(grip, label);
      RC_ASSERT(dot(now - std::exchange(last, now), shift) > dot(shift, shift) / 200);
    }
    const Label at_once = dragged(start, grip, shift, false, geometry_builder);
    const Layout a = geometry_builder.build(label).layout();
    const Layout b = geometry_builder.build(at_once).layout();
    RC_ASSERT(a.glyphs.size() == b.glyphs.size());
    for (std::size_t i = 0; i < a.glyphs.size(); ++i) {
      RC_ASSERT(length(frame_of(label)({a.glyphs[i].x, -a.glyphs[i].y}) -
                       frame_of(at_once)({b.glyphs[i].x, -b.glyphs[i].y})) < 0.1);
    }
  });
}

TEST_F(Handles, FollowAThousandthOfAPixel) {
  expect_property(60, [&] {
    const Label start = any_label();
    const Grip grip = any_grip(start);
    const Vec2 shift = any_shift(grip, start);
    const Vec2 tiny = unit(shift) * 1e-3;
    const Vec2 moved = at(grip, dragged(start, grip, shift + tiny, false, geometry_builder)) -
                       at(grip, dragged(start, grip, shift, false, geometry_builder));
    RC_ASSERT(length(moved - tiny) < 3e-4);
  });
}

TEST_F(Handles, WhatIsWrittenReadsBackAsWhatWasDragged) {
  expect_property(100, [&] {
    const Label plain = label_of("", kRoboto, 7);
    const Label start = any_label();
    const Grip grip = any_grip(start);
    const Label end = dragged(start, grip, any_shift(grip, start), false, geometry_builder);
    nlohmann::json keys{{"text", start.text}, {"font", start.style.font}, {"note", 1}};
    write_placement(plain, start, keys);
    if (start.path) keys["path"] = {{"along", keys["path"]}, {"upright", false}};
    write_placement(start, end, keys);
    Label read = plain;
    NamedStyles styles;
    change_label({"", keys.dump()}, {}, styles, read);
    RC_ASSERT(keys["note"] == 1);
    RC_ASSERT(length(at(grip, read) - at(grip, end)) < 0.25);
  });
}

TEST_F(Handles, TheRightOneSetsSizeByRadiusAndRotationByAngle) {
  Label label = label_of("Vale", kRoboto, 20);
  label.x = label.y = 0;
  label.align = Label::Align::center;
  const double reach = at({right}, label).x;
  const Label turned = dragged(label, {right}, {-reach, 3 * reach}, false, geometry_builder);
  EXPECT_NEAR(turned.style.size, 60, 1e-9);
  EXPECT_NEAR(turned.rotation, 90, 1e-9);
  EXPECT_NEAR(dragged(label, {right}, {0, -0.65 * reach}, true, geometry_builder).rotation, -30,
              1e-9);
  EXPECT_EQ(dragged(label, {middle}, {9, 2}, true, geometry_builder).y, 0);
}

TEST_F(Handles, ALeaderFollowsItsLabelAndKeepsPointingAtTheSamePlace) {
  Label label = label_of("R.I.", kRoboto, 20);
  label.leader = {{-4, -6}, {-50, -30}};
  const Label moved = dragged(label, {middle}, {30, 10}, false, geometry_builder);
  nlohmann::json keys;
  write_placement(label, moved, keys);
  EXPECT_EQ(keys["leader"], nlohmann::json({{26, 4}, {-50, -30}}));
}

TEST_F(Handles, TheLeftOneKeepsTheBreaksOfALabelThatWraps) {
  Label label = label_of("The Vale of the White Horse", kRoboto, 20);
  label.wrap_width = 120;
  const Label wider = dragged(label, {left}, {-60, 8}, false, geometry_builder);
  EXPECT_EQ(geometry_builder.build(wider).layout().lines.size(),
            geometry_builder.build(label).layout().lines.size());
  EXPECT_LT(length(at({left}, wider) - at({left}, label) - Vec2{-60, 8}), 0.02);
  EXPECT_GT(wider.curvature, 0);
}

TEST_F(Handles, AnyDragOfAnyTextGivesALabelThatCanBeDrawn) {
  Typesetter typesetter;
  expect_property(100, [&] {
    Label start = label_of(
        std::array{"", "I", "ab", "a\n\nb"}.at(static_cast<std::size_t>(pick(0, 3))), kRoboto, 20);
    if (pick(0, 2) == 0) start = reformed(start, Form::arc, geometry_builder);
    const Grip grip{static_cast<Grip::Kind>(pick(0, 2))};
    const Vec2 to_middle = at({middle}, start) - at(grip, start);
    const Vec2 shift = to_middle + (Vec2{1.0 * pick(-3, 3), 1.0 * pick(-3, 3)} * pick(0, 40));
    const Label end = dragged(start, grip, shift, pick(0, 1) == 1, geometry_builder);
    RC_ASSERT(std::isfinite(typesetter.lay_out(end).width));
    RC_ASSERT(grip.kind == middle || length(at({middle}, end) - at({middle}, start)) < 0.02);
  });
}

TEST_F(Handles, ThePointsOfPathDataDragAndItStaysData) {
  Label label = label_of("Silver River", kRoboto, 20);
  label.path = {{.data = "m10 100 q90-60 180 0"}};
  EXPECT_EQ(dragged(label, {point, 0, 1}, {5, -10.5}, false, geometry_builder)
                .path.value_or(TextPath())
                .curve.data,
            "M 10 100 Q 105 29.5 190 100");
}

TEST_F(Handles, AnotherFormKeepsTheMiddle) {
  expect_property(40, [&] {
    const Label start = any_label();
    const auto form = static_cast<Form>(pick(0, 5));
    const Label end = reformed(start, form, geometry_builder);
    RC_ASSERT(form_of(end) == form);
    RC_ASSERT(length(at({middle}, end) - at({middle}, start)) < 0.02);
  });
}

}  // namespace
}  // namespace isoglyph::test
