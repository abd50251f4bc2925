#include <nlohmann/json.hpp>

#include "atlas/glyph_box.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/godot_import.hpp"
#include "cli/interruptible_outputs.hpp"
#include "cli/shared_options.hpp"
#include "cli/text_options.hpp"
#include "image/png.hpp"
#include "isoglyph/scene.hpp"
#include "label/set_label.hpp"
#include "style/field_plan.hpp"
#include "style/limits.hpp"

namespace isoglyph::cli {
namespace {

namespace fs = std::filesystem;

constexpr double kLeastRangeTexels = 4;

struct BakeSettings {
  std::optional<fs::path> scene, output, json;
  std::optional<std::string> text;
  std::optional<int> number;
  LabelFlags label;
  bool godot_import = false;
  bool fits_edge = false;
  double scale = 1;
  std::optional<double> range_texels;
};

bool parse_settings(const Invocation& invocation, BakeSettings& s) {
  const CommandLine command{
      "(--text TEXT | SCENE.json [--label N]) -o OUT.png [FLAGS]",
      "Writes a whole label, straight, curved or warped, as one MTSDF texture for any MSDF shader.",
      {{"Texture",
        {{"o|out|output|imageout", "FILE", "The PNG.",
          [&](Values& v) { s.output = v.output_file(); }},
         {"json", "FILE", "Its range, and where it goes.",
          [&](Values& v) { s.json = v.output_file(); }},
         godot_import_option(s.godot_import),
         fit_option(s.fits_edge),
         {"text", "TEXT", "The label's text. - reads standard input.",
          [&](Values& v) { s.text = v.text(); }},
         {"label", "N", "Which of the scene's labels, from 0.",
          [&](Values& v) { s.number = v.integer(0, std::numeric_limits<int>::max()); }},
         {"scale", "K", "Texels to a pixel of the label. Default: 1.",
          [&](Values& v) { s.scale = v.positive_real(); }},
         {"pxrange", "TEXELS", "The full width of the range. Default: 4, or what the style needs.",
          [&](Values& v) { s.range_texels = v.positive_real(); }}}},
       s.label.options()},
      [&](const std::string& word) { return !s.scene && (s.scene = word); }};
  return parse(command, invocation);
}

Label choose_label(const BakeSettings& s) {
  if (!s.scene) {
    if (s.number) fail("--label goes with a scene");
    return s.label.make_label(s.text.value_or(""));
  }
  s.label.require_none();
  const Scene scene = load_scene(*s.scene, warn);
  const auto number = static_cast<std::size_t>(s.number.value_or(0));
  if (number >= scene.labels.size() || (!s.number && scene.labels.size() > 1)) {
    fail("{} has {}; choose one with --label, which counts from 0", s.scene->string(),
         counted(scene.labels.size(), "label"));
  }
  return scene.labels[number];
}

/// In pixels, with y up.
Shape whole_shape(const Label& label) {
  check_label(label);
  LabelSetter setter(warn);
  SetLabel set = setter.set(label);
  Shape all;
  for (const Shape& part : setter.outlines(set, label))
    std::ranges::copy(transformed(part, kFlipY), std::back_inserter(all));
  if (!tight_bounds(all).has_area())
    fail("{} has no ink, so there is nothing to bake", name_of(label));
  return all;
}

}  // namespace

void run_bake(const Invocation& invocation) {
  BakeSettings s;
  if (!parse_settings(invocation, s)) return;
  if (s.scene.has_value() == s.text.has_value() || !s.output) {
    fail(
        "give either a text or a scene, and an output, as in: isoglyph bake --text Lisboa "
        "--curvature 0.1 -o label.png");
  }
  const fs::path output = *s.output;
  if (output.has_extension() && to_lower(output.extension().string()) != ".png")
    fail("the texture is a PNG, so {} would be misnamed; end it in .png", output.string());
  std::vector<fs::path> outputs{output};
  if (s.json) outputs.push_back(*s.json);
  require_distinct(std::array{s.scene.value_or("")}, outputs);

  const Label label = choose_label(s);
  const Shape shape = whole_shape(label);
  const double size = label.style.size * s.scale;
  const double range = s.range_texels.value_or(
      std::max(atlas_needs(label.style, size).range_texels, kLeastRangeTexels));
  const FieldOptions options{
      .type = FieldType::mtsdf, .range_texels = {-range / 2, range / 2}, .fits_edge = s.fits_edge};
  // A texel more, so that the border is wholly outside whatever the wrap mode.
  const BoxOptions box{.range = {{(-range / 2) - 1, (range / 2) + 1}},
                       .miter_limit = options.miter_limit};
  const Bounds<Design> padded = padded_bounds(shape, tight_bounds(shape), box, s.scale, 1);
  if (std::max(padded.width(), padded.height()) * s.scale > kMaxFieldSide - 2) {
    fail(
        "the texture would be {:.0f} x {:.0f} texels, over the limit of {} a side; lower --scale "
        "or the size",
        padded.width() * s.scale, padded.height() * s.scale, kMaxFieldSide);
  }
  const BoxSide across = tight_side(padded.left, padded.right, s.scale, true);
  const BoxSide up = tight_side(padded.bottom, padded.top, s.scale, true);
  Image<std::uint8_t> image(across.texels, up.texels, 4);
  FieldScratch scratch;
  const FieldReport report =
      generate_field(shape, {s.scale, {-across.start, -up.start}}, options, image.view(), scratch);
  if (report.mean_stroke_texels < 1)
    warn(fmt::format(
        "the strokes are {:.2f} texels wide, and may break up; raise --scale or the size",
        report.mean_stroke_texels));

  InterruptibleOutputs files;
  files.add(output, encode_png(image.view()));
  if (s.godot_import) add_godot_import(output, files);
  if (s.json) {
    const nlohmann::ordered_json json{{"type", "mtsdf"},
                                      {"distanceRange", range},
                                      {"distanceRangeMiddle", 0},
                                      {"size", size},
                                      {"width", across.texels},
                                      {"height", up.texels},
                                      {"bounds",
                                       {{"left", across.start / s.scale},
                                        {"top", -(up.start + up.texels) / s.scale},
                                        {"right", (across.start + across.texels) / s.scale},
                                        {"bottom", -up.start / s.scale}}}};
    files.add(*s.json, json.dump() + '\n');
  }
  files.commit();
  note(fmt::format("Wrote {}: {} x {} texels, with a range of {:g}", output.string(), across.texels,
                   up.texels, range));
}

}  // namespace isoglyph::cli
