
#include "base/text.hpp"

#include <limits>
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/godot_import.hpp"
#include "cli/interruptible_outputs.hpp"
#include "cli/shared_options.hpp"
#include "cli/text_options.hpp"
#include "formats/json_reader.hpp"
#include "image/png.hpp"
#include "isoglyph/scene.hpp"
#include "label/label_field.hpp"

namespace isoglyph::cli {
namespace {

namespace fs = std::filesystem;

struct BakeSettings {
  std::optional<fs::path> scene, output, json;
  std::optional<std::string> text;
  std::optional<int> number;
  LabelFlags label;
  bool godot_import = false;
  LabelFieldOptions field;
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
         fit_option(s.field.fits_edge),
         {"text", "TEXT", "The label's text. - reads standard input.",
          [&](Values& v) { s.text = v.text(); }},
         {"label", "N", "Which of the scene's labels, from 0.",
          [&](Values& v) { s.number = v.integer(0, std::numeric_limits<int>::max()); }},
         {"scale", "K", "Texels to a pixel of the label. Default: 1.",
          [&](Values& v) { s.field.scale = v.positive_real(); }},
         {"pxrange", "TEXELS", "The full width of the range. Default: 4, or what the style needs.",
          [&](Values& v) { s.field.range_texels = v.positive_real(); }}}},
       s.label.options()},
      [&](const std::string& word) { return !s.scene && (s.scene = to_path(word)); }};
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

std::string describe(const LabelField& field) {
  const Bounds<Design>& b = field.bounds;
  return fmt::format(
      R"({{"type":"mtsdf","distanceRange":{},"distanceRangeMiddle":0,"size":{},)"
      R"("width":{},"height":{},"bounds":{{"left":{},"top":{},"right":{},"bottom":{}}}}})"
      "\n",
      json_number(field.range_texels), json_number(field.texels_per_em), field.image.view().width,
      field.image.view().height, json_number(b.left), json_number(-b.top), json_number(b.right),
      json_number(-b.bottom));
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
  const LabelField field = with_advice(ErrorCode::over_limit, ": lower --scale or the size", [&] {
    return bake_label(label, s.field, program_host(), warn);
  });
  if (field.report.mean_stroke_texels < 1)
    warn(fmt::format(
        "the strokes are {:.2f} texels wide, and may break up; raise --scale or the size",
        field.report.mean_stroke_texels));

  const ImageView<const std::uint8_t> image = field.image.view();
  InterruptibleOutputs files;
  with_threads(program_host(), 0, [&] { files.add(output, encode_png(image)); });
  if (s.godot_import) add_godot_import(output, files);
  if (s.json) files.add(*s.json, describe(field));
  files.commit();
  note(fmt::format("Wrote {}: {} x {} texels, with a range of {:g}", output.string(), image.width,
                   image.height, field.range_texels));
}

}  // namespace isoglyph::cli
