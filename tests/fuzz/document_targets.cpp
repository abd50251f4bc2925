// The documents that users write: sets, scenes, markup, atlases and requests for atlases.

#include <nlohmann/json.hpp>

#include "formats/atlas_request_json.hpp"
#include "formats/json_rewrite.hpp"
#include "formats/scene_json.hpp"
#include "fuzz/harness.hpp"
#include "fuzz/targets.hpp"
#include "host/files.hpp"
#include "host/glyph_set.hpp"
#include "isoglyph/isoglyph.hpp"
#include "label/markup.hpp"
#include "scene/background.hpp"

namespace isoglyph::test {
namespace {

void draw_small(Typesetter& typesetter, std::span<const Label> labels, double time_seconds) {
  constexpr int kSide = 48;
  std::vector<std::uint8_t> pixels(std::size_t{4} * kSide * kSide, 128);
  static CpuRenderer renderer(1);
  renderer.draw(typesetter.prepare(labels, {.time_seconds = time_seconds}),
                {pixels.data(), kSide, kSide});
}

}  // namespace

void try_set(const std::string& input) {
  const std::vector<std::uint32_t> set = parse_glyph_set(
      "set", input, input.size() % 8 == 0 ? IdKind::glyph_index : IdKind::code_point);
  require(std::ranges::adjacent_find(set, std::greater_equal()) == set.end(),
          "a set does not ascend");
}

void try_scene(const std::string& input) {
  const SourceText source = to_source_text("scene", input);
  const nlohmann::json tree = parse_json(source);
  const JsonFile file{"scene", scratch_folder(), [](const std::string&) {}};
  NamedStyles styles;
  Scene scene = read_scene({tree, file}, styles);

  nlohmann::json changed = tree;
  changed["labels"].push_back({{"text", "a"}});
  changed["labels"].erase(0);
  changed.erase("width");
  require(parse_json({"", rewritten(source.text, tree, changed)}) == changed,
          "a rewritten scene reads otherwise");

  const Knockout whole;
  compose_maps(flatten_layers(scene.background), {nullptr, 16, 16}, {&whole, 1}, Host());
  // Finding fonts would take most of the time.
  for (Label& label : scene.labels) {
    label.style.font = {plain_font()};
    label.style.system_fallback = false;
    for (Label::Span& span : label.spans) span.font.clear();
  }
  static Typesetter typesetter;
  draw_small(typesetter, scene.labels, scene.time_seconds);
}

/// The input's length picks the label's form.
void try_markup(const std::string& input) {
  static const auto kTags = std::make_shared<const Label::Tags>(
      Label::Tags{{"key", {.icon = Icon{scratch_folder() / "atlas.png"}}},
                  {"loud", {.scale = 1.5, .glow = Style::Glow{0.2, {1, 0, 0, 1}}}}});
  Label label{.text = input,
              .style = {.font = {plain_font()}, .system_fallback = false, .size = 10},
              .markup = true,
              .tags = kTags};
  require(parse_markup({.text = escape_markup(input)}).text == input, "escaped text has changed");
  const std::size_t form = input.size();
  label.box = TextBox{60, 40, static_cast<TextBox::Overflow>(form % 4)};
  label.align = static_cast<Label::Align>(form % 6);
  label.curvature = form % 5 == 0 ? 0.05 : 0;
  if (form % 7 == 0) label.writing_mode = Label::WritingMode::vertical;
  static Typesetter typesetter;
  const TextGeometry geometry = typesetter.text_geometry(label);
  Caret caret = geometry.caret_at(20, 20);
  for (const char byte : input.substr(0, 64)) {
    caret = geometry.move(caret, static_cast<CaretMove>(static_cast<unsigned char>(byte) % 12));
    require(caret.byte <= geometry.text().size() && std::isfinite(geometry.shape_of(caret).top.x),
            "a caret has left the text");
    static_cast<void>(geometry.quads_of(caret.byte, form / 2));
  }
  draw_small(typesetter, {&label, 1}, 1);
}

void try_atlas(const std::string& input) {
  const std::filesystem::path file = scratch_folder() / "atlas.json";
  write_file(file, {&input, 1});
  Label label{
      .text = "AB fiA\nB?", .style = load_style(R"({"size": 12, "outlines": {}})"), .y = 20};
  label.style.font = {file.string()};
  Typesetter typesetter;
  draw_small(
      typesetter,
      std::array{label, Label{.text = "AB", .style = label.style, .y = 20, .curvature = 0.1}}, 0);
}

void try_request(const std::string& input) {
  const JsonFile file{"request", {}, [](const std::string&) {}};
  AtlasRequest request =
      read_atlas_request(JsonDocument(to_source_text("request", input)).root(file));
  // A large atlas is valid, and would take all the time. A size that is refused takes none.
  const auto is_slow = [](double value, double most) { return value > most && value < 1e5; };
  if (is_slow(request.size, 48) || is_slow(request.range, 16) || is_slow(request.width, 256) ||
      is_slow(request.height, 256) ||
      std::ranges::any_of(request.fonts, [](const AtlasRequest::Font& font) {
        return font.all_glyphs && font.font != "shapes.ttf";
      }))
    return;
  request.host = sealed_host();
  const BakedAtlas atlas = bake_atlas(request);
  require(nlohmann::json::accept(atlas.json), "an atlas's JSON cannot be read");
  for (const std::vector<std::uint8_t>& page : atlas.pages)
    require(std::ssize(page) == std::ptrdiff_t{atlas.width} * atlas.height * atlas.channels,
            "a page has the wrong size");
  for (const BakedAtlas::Font& font : atlas.fonts) {
    for (const BakedAtlas::Glyph& glyph : font.glyphs) {
      const auto [left, top, right, bottom] = glyph.texels;
      require(left >= 0 && top >= 0 && right <= atlas.width && bottom <= atlas.height &&
                  glyph.page < std::ssize(atlas.pages),
              "a glyph lies outside the pages");
    }
    for (const BakedAtlas::KerningPair& pair : font.kerning)
      require(std::max(pair.first, pair.second) < font.glyphs.size(), "a pair has no glyph");
  }
}

/// Two texts of JSON, with a form feed between them. Each is rewritten to read as the other.
void try_rewrite(const std::string& input) {
  const std::vector<std::string> parts = parts_of(input, 2);
  const SourceText first = to_source_text("first", parts[0]);
  const nlohmann::json before = parse_json(first);
  const nlohmann::json after = parse_json(to_source_text("second", parts[1]));
  const auto rewrite = [](const std::string& text, const auto& from, const auto& to) {
    std::string result = rewritten(text, from, to);
    require(nlohmann::json::parse(result, nullptr, false, true) == to &&
                nlohmann::json::accept(result, true),
            "rewritten JSON reads otherwise");
    return result;
  };
  require(rewrite(first.text, before, before) == first.text, "JSON has changed for no reason");
  rewrite(rewrite(first.text, before, after), after, before);
}

}  // namespace isoglyph::test
