#include "fuzz/targets.hpp"

#include <map>
#include <random>

#include <nlohmann/json.hpp>

#include "font/color_glyph.hpp"
#include "font/font.hpp"
#include "formats/json_rewrite.hpp"
#include "formats/scene_json.hpp"
#include "host/files.hpp"
#include "host/glyph_set.hpp"
#include "isoglyph/isoglyph.hpp"
#include "label/markup.hpp"
#include "scene/background.hpp"
#include "shape/description.hpp"
#include "shape/framing.hpp"
#include "shape/svg.hpp"
#include "support/color_fonts.hpp"

namespace isoglyph::test {
namespace {

namespace fs = std::filesystem;

/// Not an Error, so that it is not taken for a refusal.
void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

const std::string& plain_font() {
  static const std::string kPath = Font({"DejaVu Sans"}).location().path.string();
  return kPath;
}

/// With atlas.png in it. It goes when the program ends.
class ScratchFolder {
 public:
  ScratchFolder() {
    make_folder(path);
    save_png({32, 32, std::vector<std::uint8_t>(std::size_t{32} * 32 * 4, 200)},
             path / "atlas.png");
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder(ScratchFolder&&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ScratchFolder& operator=(ScratchFolder&&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path =
      fs::temp_directory_path() / fmt::format("isoglyph-fuzz-{}", std::random_device()());
};

const fs::path& scratch_folder() {
  static const ScratchFolder kFolder;
  return kFolder.path;
}

void make_field(const Shape& shape, const Projection& projection, FieldOptions options) {
  Image<float> field(21, 19, channel_count(options.type));
  FieldScratch scratch;
  generate_field(shape, projection, options, field.view(), scratch);
  for (int y = 0; y < field.view().height; ++y)
    require(std::ranges::all_of(field.view().row(y), [](float v) { return std::isfinite(v); }),
            "a texel is not finite");
  Image<std::uint8_t> bytes(21, 19, channel_count(options.type));
  options.fits_edge = true;
  generate_field(shape, projection, options, bytes.view(), scratch);
}

void make_field(const Drawing& drawing) {
  const Frame frame = frame_shape(drawing.bounds, {.width = 21, .height = 19, .automatic = true});
  make_field(drawing.shape, frame.projection(),
             {.type = FieldType::mtsdf, .edge_colors = drawing.edge_colors});
}

void draw_small(Typesetter& typesetter, std::span<const Label> labels, double time_seconds) {
  constexpr int kSide = 48;
  std::vector<std::uint8_t> pixels(std::size_t{4} * kSide * kSide, 128);
  static CpuRenderer renderer(1);
  renderer.draw(typesetter.prepare(labels, {.time_seconds = time_seconds}),
                {pixels.data(), kSide, kSide});
}

void try_set(const std::string& input) {
  const std::vector<std::uint32_t> set = parse_glyph_set(
      "set", input, input.size() % 8 == 0 ? IdKind::glyph_index : IdKind::code_point);
  require(std::ranges::adjacent_find(set, std::greater_equal()) == set.end(),
          "a set does not ascend");
}

void try_description(const std::string& input) {
  const Drawing drawing = parse_description(to_source_text("shape", input));
  make_field(drawing);
  parse_description({"again", to_description(drawing)});
}

void try_svg(const std::string& input) { make_field(parse_svg(to_source_text("svg", input))); }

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
  const fs::path file = scratch_folder() / "atlas.json";
  write_file(file, {&input, 1});
  Label label{
      .text = "AB fiA\nB?", .style = load_style(R"({"size": 12, "outlines": {}})"), .y = 20};
  label.style.font = {file.string()};
  Typesetter typesetter;
  draw_small(
      typesetter,
      std::array{label, Label{.text = "AB", .style = label.style, .y = 20, .curvature = 0.1}}, 0);
}

/// Rules may follow a form feed.
void try_geojson(const std::string& input) {
  const std::size_t end = std::min(input.find('\f'), input.size());
  nlohmann::json rules = end < input.size()
                             ? parse_json(to_source_text("rules", input.substr(end + 1)))
                             : nlohmann::json::object();
  if (!rules.is_object()) return;
  rules["font"] = plain_font();
  const PlacedMap map = place_labels({.width = 200, .height = 120},
                                     {.data = {{.text = input.substr(0, end)}},
                                      .rules = {.text = rules.dump()},
                                      .projection = static_cast<PlaceOptions::Projection>(end % 5),
                                      .dots = true,
                                      .threads = 1,
                                      .on_warning = [](const std::string&) {}});
  require(map.placed.size() == map.scene.labels.size(), "a label has no feature");
}

/// Points lie on a coarse grid, or very near it, so that edges often touch, overlap and double
/// back.
void try_outline(const std::string& input) {
  std::size_t next = 0;
  const auto byte = [&] {
    return next < input.size() ? static_cast<unsigned char>(input[next++]) : 0U;
  };
  const auto coordinate = [&] {
    const unsigned bits = byte();
    return (bits % 32) - 4.0 +
           std::array{0.0, 0.5, 0.0, 0.5, 1e-9, -1e-5, 1.0 / 3, 300.0}.at(bits / 32);
  };
  const auto point = [&] { return Point<Design>{coordinate(), coordinate()}; };
  const FieldOptions options{.type = static_cast<FieldType>(byte() % 6),
                             .range_texels = Range().scaled(0.25 + (byte() / 16.0))};
  Shape shape;
  while (next < input.size()) {
    const unsigned verb = byte();
    if (shape.empty() || verb >= 240)
      shape.emplace_back().fill_rule = static_cast<FillRule>(verb % 4);
    Outline& outline = shape.back();
    outline.verbs.push_back(outline.verbs.empty() ? Verb::move : static_cast<Verb>(verb % 4));
    for (int i = 0; i < std::max(static_cast<int>(outline.verbs.back()), 1); ++i)
      outline.points.push_back(point());
  }
  make_field(shape, {}, options);
}

void try_colr(const std::string& input) {
  trace_silhouette(draw_color_glyph(font_from(colr_tables(input)), kEmojiGlyph, 12, {}));
}

}  // namespace

bool try_input(std::string_view target, const std::string& input) {
  static const std::map<std::string_view, void (*)(const std::string&)> kTargets{
      {"set", try_set},       {"description", try_description},
      {"svg", try_svg},       {"scene", try_scene},
      {"atlas", try_atlas},   {"geojson", try_geojson},
      {"markup", try_markup}, {"outline", try_outline},
      {"colr", try_colr}};
  try {
    kTargets.at(target)(input);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace isoglyph::test
