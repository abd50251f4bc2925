// The keys that came after those of fixtures/version-1 keep their meaning, and no key is without a
// stored file. The files of fixtures/release-0.2 never change, so a new key needs a new file.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "formats/atlas_request_json.hpp"
#include "formats/scene_json.hpp"
#include "formats/style_json.hpp"
#include "host/files.hpp"
#include "isoglyph/isoglyph.hpp"
#include "place_file/record.hpp"
#include "support/pictures.hpp"
#include "support/program.hpp"

namespace isoglyph::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::Optional;

std::filesystem::path fixtures_folder() {
  return std::filesystem::path(ISOGLYPH_TESTS_FOLDER) / "fixtures";
}

class Release02 : public testing::Test {
 protected:
  [[nodiscard]] nlohmann::json json_of(const char* name) const {
    return parse_json(read_source_text(file.folder / name));
  }
  [[nodiscard]] Scene scene() const {
    return load_scene(file.folder / "scene.json", file.on_warning);
  }

  JsonFile file{"the fixture", fixtures_folder() / "release-0.2",
                [](const std::string& warning) { ADD_FAILURE() << warning; }};
};

void expect_every_key_of_a_span(const Label::Span& span) {
  EXPECT_THAT(span.font, ElementsAre("DejaVu Serif"));
  EXPECT_THAT(span.features, ElementsAre("-liga"));
  EXPECT_THAT(std::tie(span.size, span.scale, span.weight, span.italic, span.language),
              FieldsAre(20, 1.1, 700, true, "pt"));
  EXPECT_THAT(std::tie(span.spacing, span.oblique, span.thickness, span.opacity),
              FieldsAre(0.05, 5, 0.01, 0.9));
  EXPECT_THAT(
      std::tie(span.underline, span.strikethrough, span.baseline, span.link, span.ruby, span.align),
      FieldsAre(true, true, Label::Span::Baseline::superscript, "here", "over",
                Label::Align::center));
  EXPECT_THAT(span.highlight, Optional(FieldsAre(1, 1, 0, 1)));
  EXPECT_THAT(span.paint, Optional(testing::Field(&Style::Fill::gradient, testing::SizeIs(2))));
  EXPECT_THAT(span.outlines, Optional(ElementsAre(testing::Field(&Style::Outline::width, 0.04))));
  EXPECT_THAT(span.glow, Optional(testing::Field(&Style::Glow::width, 0.2)));
  EXPECT_THAT(span.shadow, Optional(testing::Field(&Style::Shadow::softness, 0.1)));
  EXPECT_THAT(span.animations,
              ElementsAre(LetterAnimation::shake(), LetterAnimation::wave(0.25F, 2, 5)));
}

TEST_F(Release02, TagsAndSpansKeepTheirValues) {
  const std::vector<Label> labels = scene().labels;
  const Label::Tags& tags = *labels.at(0).tags;
  expect_every_key_of_a_span(tags.at("all"));
  EXPECT_THAT(tags.at("coin").icon,
              Optional(FieldsAre(file.folder / "icon.svg", 1.5, 1.25, "gold")));
  EXPECT_THAT(tags.at("own").fill, Optional(FieldsAre(0, 1, 0, 1)));
  EXPECT_TRUE(labels[0].markup);
  EXPECT_EQ(labels[0].reveal, 8);

  ASSERT_EQ(labels.at(1).spans.size(), 3U);
  expect_every_key_of_a_span(labels[1].spans[0]);
  EXPECT_THAT(labels[1].spans[1].icon, Optional(testing::Field(&Icon::name, "icon.svg")));
  expect_every_key_of_a_span(labels[1].spans[2]);
}

TEST_F(Release02, ASceneAndItsLabelsKeepTheirValues) {
  const Scene all = scene();
  EXPECT_THAT(std::tie(all.width, all.height), FieldsAre(480, 288));
  EXPECT_EQ(all.background.layers.at(1).opacity, 0);
  EXPECT_THAT(all.georeference, Optional(FieldsAre("EPSG:3857", -11e5, 44e5, 1e5, 512e4)));
  const Label& table = all.labels.at(2);
  EXPECT_THAT(std::tie(table.style.size, table.align, table.balance),
              FieldsAre(16, Label::Align::justify, true));
  EXPECT_THAT(table.tabs, ElementsAre(FieldsAre(40, TabStop::Align::start),
                                      FieldsAre(90, TabStop::Align::decimal)));
  EXPECT_THAT(table.box, Optional(FieldsAre(150, 60, TextBox::Overflow::shrink,
                                            TextBox::VerticalAlign::bottom, 3, 8, false)));
  EXPECT_EQ(all.labels.at(3).writing_mode, Label::WritingMode::vertical);
  EXPECT_THAT(all.labels[3].leader, ElementsAre(FieldsAre(400, 120), FieldsAre(380, 160)));
  EXPECT_EQ(load_style((file.folder / "style.json").string(), file.on_warning).size, 12);
}

TEST_F(Release02, ASceneWithAnAtlasOfTwoFontsAndPagesIsDrawnAsItWas) {
  const Workspace work;
  const Image<std::uint8_t> stored = work.read_png(file.folder / "drawn-scene.png");
  const ImageView<const std::uint8_t> rows = stored.view().flipped();
  Bitmap expected{rows.width, rows.height};
  for (int y = 0; y < rows.height; ++y) {
    for (int x = 0; x < rows.width; ++x)
      expected.pixels.insert(expected.pixels.end(),
                             {rows.pixel(x, y)[0], rows.pixel(x, y)[1], rows.pixel(x, y)[2], 255});
  }
  const Bitmap drawn = render(scene(), {.on_warning = file.on_warning});
  ASSERT_EQ(drawn.pixels.size(), expected.pixels.size());
  EXPECT_LT(compare(drawn, expected, 6).over_limit, 10);
}

TEST_F(Release02, APhotographIsTurnedUpright) {
  // It is stored on its side, with red on the left and blue on the right.
  const Bitmap drawn = render(load_scene(file.folder / "scene-photograph.json", file.on_warning),
                              {.on_warning = file.on_warning});
  ASSERT_THAT(std::tie(drawn.width, drawn.height), FieldsAre(16, 32));
  EXPECT_GT(drawn.pixels.front(), 240);
  EXPECT_GT(drawn.pixels.at(drawn.pixels.size() - 2), 240);
}

TEST_F(Release02, ARecordOfPlacementKeepsItsValues) {
  const placing::Record record = placing::read_record({json_of("scene.json"), file});
  const PlaceOptions& options = record.options;
  EXPECT_THAT(options.data,
              ElementsAre(FieldsAre(file.folder / "places.gpkg", "", "towns", "cities")));
  EXPECT_THAT(options.bounds, Optional(FieldsAre(-11e5, 44e5, 1e5, 512e4)));
  EXPECT_THAT(std::tie(options.crs, options.data_crs, options.dpi),
              FieldsAre("EPSG:3857", "EPSG:25829", 150));
  EXPECT_TRUE(options.bounds_are_projected && record.ignores_datums && record.has_asked_view);
  const auto overrides_of = [&](bool is_open) {
    return overrides_for(record.layer_rules, {"towns"}, {{{"open", is_open}}},
                         placing::Geometry::point);
  };
  EXPECT_EQ(overrides_of(true).priority, 7);
  EXPECT_FALSE(overrides_of(true).skip);
  EXPECT_TRUE(overrides_of(false).skip);
}

TEST_F(Release02, RulesKeepTheirValues) {
  using placing::Geometry;
  const placing::Rules rules =
      placing::read_rules(read_source_text(file.folder / "rules.json"), file);
  EXPECT_EQ(rules.margin_pixels, 4);
  const placing::Feature feature{{{"tongue", "pt"}, {"last", 9}}};
  const placing::Overrides town = overrides_for(rules, {}, feature, Geometry::point);
  EXPECT_THAT(town.short_name_properties, Optional(ElementsAre("short")));
  EXPECT_THAT(
      std::tie(town.language, town.icon, town.min_zoom, town.max_zoom, town.may_have_leader),
      FieldsAre("pt", file.folder / "icon.svg", 2, 9, false));
  EXPECT_THAT(town.shift_pixels, Optional(FieldsAre(4, -4)));
  EXPECT_THAT(town.size_by_zoom.stops, ElementsAre(FieldsAre(4, 10), FieldsAre(12, 16)));
  const placing::Overrides street = overrides_for(rules, {}, feature, Geometry::line);
  EXPECT_THAT(std::tie(street.kind, street.width_pixels, street.gap_pixels),
              FieldsAre(placing::Kind::street, 8, 3));
  EXPECT_THAT(street.shield, Optional(FieldsAre(ElementsAre("ref", "route"),
                                                file.folder / "icon.svg", FieldsAre(1, 0, 0, 1))));
  const placing::Overrides park = overrides_for(rules, {}, feature, Geometry::area);
  EXPECT_THAT(std::tie(park.kind, park.is_level, park.is_inside, park.max_spacing_em),
              FieldsAre(placing::Kind::park, true, true, 0.5));
}

TEST_F(Release02, ARequestForAnAtlasKeepsItsValues) {
  const AtlasRequest request = read_atlas_request({json_of("request.json"), file});
  ASSERT_EQ(request.fonts.size(), 3U);
  EXPECT_EQ(request.fonts[0].font, "DejaVu Sans");
  EXPECT_EQ(request.fonts[0].characters, U"AÉ");
  EXPECT_THAT(request.fonts[1].glyph_indices, ElementsAre(36, 57));
  EXPECT_TRUE(request.fonts[2].all_glyphs);
  EXPECT_THAT(request.strings, ElementsAre("سلام"));
  EXPECT_THAT(std::tie(request.type, request.size, request.range, request.width, request.height),
              FieldsAre(FieldType::mtsdf, 24, 3, 128, 64));
  EXPECT_THAT(std::tie(request.multiple_pages, request.page_name, request.kerning, request.fit),
              FieldsAre(true, "page", false, true));
}

/// The start of the file's name tells which reader it is for.
void read_fixture(const std::string& name, const nlohmann::json& tree, const JsonFile& file) {
  if (name.starts_with("scene")) {
    NamedStyles styles;
    read_scene({tree, file}, styles);
    placing::read_record({tree, file});
  } else if (name.starts_with("rules")) {
    placing::read_rules({name, tree.dump()}, file);
  } else if (name.starts_with("request")) {
    read_atlas_request({tree, file});
  } else if (name.starts_with("style")) {
    Style style;
    read_style({tree, file}, style, {{"version", {}}});
  }
}

/// A reader's warning of an unknown key lists the keys that it knows. So such a key is put into
/// each object in turn. For each list, `used` gets the keys that the file has in that object.
void collect_used_keys(const std::filesystem::path& path,
                       std::map<std::string, std::set<std::string>>& used) {
  const nlohmann::json tree = parse_json(read_source_text(path));
  const nlohmann::json leaves = tree.flatten();
  std::set<std::string> parents;
  for (const auto& leaf : leaves.items()) {
    for (nlohmann::json::json_pointer place(leaf.key()); !place.empty();) {
      place.pop_back();
      if (tree[place].is_object()) parents.insert(place.to_string());
    }
  }
  for (const std::string& parent : parents) {
    const nlohmann::json::json_pointer place(parent);
    const auto note_keys = [&](const std::string& warning) {
      constexpr std::string_view kLead = "the choices are ";
      ASSERT_THAT(warning, testing::HasSubstr(kLead));
      for (const auto& member : tree[place].items())
        used[warning.substr(warning.find(kLead) + kLead.size())].insert(member.key());
    };
    nlohmann::json changed = tree;
    changed[place]["like nothing that is known"] = nlohmann::json::object();
    try {
      read_fixture(path.filename().string(), changed, {"fixture", path.parent_path(), note_keys});
    } catch (const Error&) {
      continue;  // The object's keys are names that the user chooses.
    }
  }
}

TEST(StoredFiles, HaveEveryKeyThatAReaderKnows) {
  std::map<std::string, std::set<std::string>> used;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(fixtures_folder())) {
    if (entry.path().extension() == ".json") collect_used_keys(entry.path(), used);
  }
  EXPECT_GE(used.size(), 30U);
  // A label has all the keys of a style, and the same code reads them.
  Style style;
  for (const JsonValue::Key& key : keys_of_style(style)) {
    for (auto& [known, keys] : used) {
      if (known.starts_with("text, style, position")) keys.emplace(key.name);
    }
  }
  for (const auto& [known, keys] : used) {
    for (const std::string_view key : split(known, ','))
      EXPECT_TRUE(keys.contains(std::string(trimmed(key))))
          << "No file in tests/fixtures has the key \"" << trimmed(key) << "\", which is among "
          << known;
  }
}

}  // namespace
}  // namespace isoglyph::test
