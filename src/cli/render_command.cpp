#include <fmt/ranges.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interruptible_outputs.hpp"
#include "cli/print_report.hpp"
#include "cli/shared_options.hpp"
#include "cli/text_options.hpp"
#include "formats/bitmap_files.hpp"
#include "formats/style_json.hpp"
#include "formats/svg_scene.hpp"
#include "formats/web_scene.hpp"
#include "host/files.hpp"
#include "scene/render_scene.hpp"

namespace isoglyph::cli {
namespace {

namespace fs = std::filesystem;
using Content = RenderOptions::Content;

enum class Format : std::uint8_t { none, png, jpeg, svg, web };

struct RenderSettings {
  std::optional<fs::path> scene;
  fs::path output;
  Format format = Format::none;
  std::optional<std::string> text;
  LabelFlags label;
  std::optional<Color> background;
  std::optional<double> time_seconds;
  int quality = kUsualJpegQuality;
  bool reports = false;
  RenderOptions options{.on_warning = warn, .host = program_host()};
};

Format format_of(const fs::path& output) {
  const std::string extension = to_lower(output.extension().string());
  if (extension.empty() || extension == ".png") return Format::png;
  if (extension == ".jpg" || extension == ".jpeg") return Format::jpeg;
  if (extension == ".svg") return Format::svg;
  if (extension == ".isoglyph") return Format::web;
  fail("{} would be misnamed; end it in .png, .jpg, .svg or .isoglyph", output.string());
}

bool parse_settings(const Invocation& invocation, RenderSettings& s) {
  const std::string summary = fmt::format(
      "Draws a scene, or one label, to a PNG, a JPEG or an SVG file.\nThe presets are {}.",
      fmt::join(preset_names(), ", "));
  const CommandLine command{
      "(SCENE.json | --text TEXT) -o OUT.png [FLAGS]",
      summary,
      {{"Picture",
        {{"o|out|output", "FILE",
          "A .png with straight alpha; a .jpg; an .svg; or an .isoglyph for the web.",
          [&](Values& v) { s.format = format_of(s.output = v.output_file()); }},
         {"text", "TEXT", "One label, in a picture that just holds it. - reads standard input.",
          [&](Values& v) { s.text = v.text(); }},
         {"scale", "K", "Draw it K times as large.",
          [&](Values& v) { s.options.scale = v.positive_real(); }},
         {"only", "PART", "labels, on transparency; or mask, which is white where knockouts erase.",
          [&](Values& v) {
            s.options.content =
                v.choice<Content>({{"labels", Content::labels}, {"mask", Content::mask}});
          }},
         {"layer", "NAME", "With --only mask: only the knockouts that erase this layer.",
          [&](Values& v) { s.options.mask_layer = v.utf8(); }},
         {"quality", "Q", "Of a JPEG, from 1 to 100. Default: 92.",
          [&](Values& v) { s.quality = v.integer(1, 100); }},
         {"report", "",
          "Print each label's worst contrast, and those that collide or leave the map.",
          set_to(s.reports, true)},
         {"background", "COLOUR", "A CSS colour. Default: the scene's, or transparent.",
          [&](Values& v) { s.background = parse_color(v.text()); }},
         {"time", "SECONDS", "The moment at which to draw noise.",
          [&](Values& v) { s.time_seconds = v.real(); }},
         {"gpu", "", "Draw with OpenGL, which needs no window.", set_to(s.options.gpu, true)},
         threads_option(s.options.threads)}},
       s.label.options()},
      [&](const std::string& word) { return !s.scene && (s.scene = to_path(word)); }};
  return parse(command, invocation);
}

void check_settings(const RenderSettings& s) {
  if (s.scene.has_value() == s.text.has_value() || (s.format == Format::none && !s.reports)) {
    fail(
        "give either a scene or a text, and an output, as in: isoglyph render --text Lisboa -o "
        "label.png");
  }
  if (s.scene) s.label.require_none();
  if (!s.options.mask_layer.empty() && s.options.content != Content::mask)
    fail("--layer goes with --only mask");
  if (s.reports && s.options.content != Content::all)
    fail("--report needs the whole picture; drop --only");
  if (s.format == Format::jpeg && s.options.content == Content::labels)
    fail("a JPEG has no transparency; write the labels to a .png");
}

void check_output(const RenderSettings& settings, const Scene& scene) {
  require_writable(settings.output);
  std::vector<fs::path> inputs{settings.scene.value_or(""), scene.background.image};
  for (const Scene::Layer& layer : scene.background.layers) inputs.push_back(layer.image);
  for (const Label& label : scene.labels) {
    if (!label.style.fill.texture.empty()) inputs.push_back(label.style.fill.texture);
    const fs::path font = to_path(label.style.font.front());
    if (font.extension() == ".json") inputs.push_back(fs::path(font).replace_extension(".png"));
  }
  require_distinct(inputs, {&settings.output, 1});
}

struct Result {
  CpuTarget frame;
  std::vector<std::string> file;
  std::vector<LabelReport> reports;
};

Result draw(const Scene& scene, const RenderSettings& s) {
  ProgressBar bar;
  RenderOptions options = s.options;
  options.on_progress = [&](int done, int rows) {
    bar.update(static_cast<std::size_t>(done), static_cast<std::size_t>(rows));
  };
  PreparedScene prepared(scene, options);
  Result result{prepared.frame()};
  if (s.format == Format::svg) result.file.push_back(to_svg(prepared));
  if (s.format == Format::web) result.file.push_back(to_web_scene(prepared));
  if (!result.file.empty() && !s.reports) return result;
  const Bitmap bitmap = render(prepared);
  if (s.reports) result.reports = report_on(prepared, bitmap);
  if (s.format == Format::png) result.file = encode_png(bitmap);
  if (s.format == Format::jpeg) result.file.push_back(encode_jpeg(bitmap, s.quality));
  return result;
}

}  // namespace

void run_render(const Invocation& invocation) {
  RenderSettings s;
  if (!parse_settings(invocation, s)) return;
  check_settings(s);

  const Stopwatch clock;
  Scene scene =
      s.scene ? load_scene(*s.scene, warn) : Scene{{s.label.make_label(s.text.value_or(""))}};
  scene.background.color = s.background.value_or(scene.background.color);
  scene.time_seconds = s.time_seconds.value_or(scene.time_seconds);
  if (s.format != Format::none) check_output(s, scene);
  Result result;
  try {
    with_threads(program_host(), s.options.threads, [&] { result = draw(scene, s); });
  } catch (const Error& error) {
    fail(error.code(), "{}{}", s.scene ? s.scene->string() + ": " : "", error.what());
  }
  if (s.reports) print_report(scene, result.reports);
  if (s.format == Format::none) return;
  InterruptibleOutputs files;
  files.add(s.output, result.file);
  files.commit();
  note(fmt::format("Wrote {}: {}, {} x {}, in {:.2f} s", s.output.string(),
                   counted(scene.labels.size(), "label"), result.frame.width, result.frame.height,
                   clock.seconds()));
}

}  // namespace isoglyph::cli
