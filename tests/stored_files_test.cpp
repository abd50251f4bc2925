// What users have stored keeps opening. The files of fixtures/version-1 never change, and their
// pictures change only when a wrong result is corrected.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "formats/bend_json.hpp"
#include "formats/json_rewrite.hpp"
#include "formats/scene_json.hpp"
#include "support/pictures.hpp"
#include "support/program.hpp"
#include "support/property.hpp"

namespace isoglyph::test {
namespace {

class Version1 : public testing::Test, public Workspace {
 protected:
  Version1() {
    std::filesystem::copy(std::filesystem::path(ISOGLYPH_TESTS_FOLDER) / "fixtures" / "version-1",
                          path(""));
  }

  static void refuse(const std::string& warning) { ADD_FAILURE() << warning; }

  void expect_drawn_as(const Scene& scene, const std::string& picture) const {
    const Image<std::uint8_t> stored = read_png(picture);
    const ImageView<const std::uint8_t> rows = stored.view().flipped();
    Bitmap expected{rows.width, rows.height};
    for (int y = 0; y < rows.height; ++y)
      expected.pixels.insert(expected.pixels.end(), rows.row(y).begin(), rows.row(y).end());
    const Bitmap drawn = render(scene, {.on_warning = refuse});
    ASSERT_EQ(drawn.pixels.size(), expected.pixels.size());
    EXPECT_LT(compare(drawn, expected, 6).over_limit, 10);
  }
};

TEST_F(Version1, ASceneWithEveryKeyIsDrawnAsItWas) {
  expect_drawn_as(load_scene(path("scene.json"), refuse), "drawn-scene.png");
}

TEST_F(Version1, AStyleWithEveryKeyIsDrawnAsItWas) {
  const Style style = load_style(path("style.json"), refuse);
  EXPECT_EQ(style.language, "pt");
  EXPECT_FALSE(style.system_fallback);
  EXPECT_EQ(style.direction, Style::Direction::ltr);
  EXPECT_EQ(style.noise.speed, 2);
  expect_drawn_as({{{.text = "Offício\nfino", .style = style}}}, "drawn-style.png");
}

TEST_F(Version1, AnAtlasKeepsItsKerningLigaturesAndShapedLines) {
  const Style style{.font = {path("atlas.json")}, .size = 64};
  expect_drawn_as({{{.text = "AV fi Baked\nسلام", .style = style}}}, "drawn-atlas.png");
}

TEST_F(Version1, ASceneIsPlacedAgainFromWhatItRecords) {
  EXPECT_THAT(run("place -o scene.json").err, testing::Not(testing::HasSubstr("warning")));
  const Scene scene = load_scene(path("scene.json"), refuse);
  ASSERT_EQ(scene.labels.size(), 22);
  EXPECT_EQ(scene.labels[20].x, 480);
  EXPECT_EQ(scene.labels[21].text, "FARO");
  EXPECT_EQ(scene.labels[21].style.size, 17);
}

Label any_stored_label() {
  // To the steps that a scene is written in.
  const auto hundredths = [](int least, int most) { return pick(100 * least, 100 * most) / 100.0; };
  const auto point = [&] { return Curve::Point{hundredths(-999, 999), hundredths(-999, 999)}; };
  Label label{.style = {.size = hundredths(1, 200), .spacing = hundredths(0, 2)},
              .align = static_cast<Label::Align>(pick(0, 2)),
              .wrap_width = pick(0, 1) * hundredths(1, 500)};
  for (int left = pick(0, 6); left > 0; --left)
    label.text += *rc::gen::element<std::string>("a", "\"", "\\", "\n", "//", "/*", "}", "é",
                                                 "\u2028", "𠮷", " ");
  const int form = pick(0, 4);
  if (form == 0) label.curvature = hundredths(-1, 1);
  if (form == 1) label.warp = TextWarp{TextWarp::Arc{hundredths(-360, 360)}};
  if (form == 2) label.warp = TextWarp{TextWarp::Trapezoid{hundredths(1, 3), hundredths(1, 3)}};
  if (form == 3) {
    label.path = TextPath{{{point(), point(), point()}}};
  } else {
    label.x = point().x;
    label.y = point().y;
    label.rotation = hundredths(-180, 180);
  }
  return label;
}

std::vector<double> numbers_of(const Label& label) {
  std::vector all{label.style.size,
                  label.style.spacing,
                  static_cast<double>(label.align),
                  label.wrap_width,
                  label.x,
                  label.y,
                  label.rotation,
                  label.curvature};
  if (label.path) {
    for (const Curve::Point p : label.path->curve.points) all.insert(all.end(), {p.x, p.y});
  }
  if (!label.warp) return all;
  if (const auto* arc = std::get_if<TextWarp::Arc>(&label.warp->shape)) all.push_back(arc->degrees);
  if (const auto* sides = std::get_if<TextWarp::Trapezoid>(&label.warp->shape))
    all.insert(all.end(), {sides->left, sides->right, sides->top, sides->bottom});
  return all;
}

TEST(SceneFile, AfterAnyEditsReadsBackAsItsLabelsWithItsComment) {
  expect_property(100, [] {
    std::string text = "{ // Mine\n  \"labels\": [],\n  \"note\": 1.50\n}";
    std::vector<Label> labels;
    for (int edits = pick(1, 8); edits > 0; --edits) {
      const nlohmann::json before = parse_json({"", text});
      nlohmann::json after = before;
      const auto at = static_cast<std::size_t>(pick(0, static_cast<int>(labels.size())));
      if (at == labels.size()) labels.push_back({.style = {.size = 0.5}});
      const Label old = std::exchange(labels[at], any_stored_label());
      after["labels"][at]["text"] = labels[at].text;
      write_placement(old, labels[at], after["labels"][at]);
      text = rewritten(text, before, after);
    }
    NamedStyles styles;
    const Scene scene = read_scene({parse_json({"", text}), JsonFile()}, styles);
    RC_ASSERT(scene.labels.size() == labels.size());
    for (std::size_t i = 0; i < labels.size(); ++i) {
      RC_ASSERT(scene.labels[i].text == labels[i].text);
      RC_ASSERT(numbers_of(scene.labels[i]) == numbers_of(labels[i]));
    }
    RC_ASSERT(text.starts_with("{ // Mine\n") && text.ends_with("\"note\": 1.50\n}"));
  });
}

}  // namespace
}  // namespace isoglyph::test
