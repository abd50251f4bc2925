#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interruptible_outputs.hpp"
#include "cli/shared_options.hpp"
#include "cli/text_options.hpp"
#include "scene/render_scene.hpp"
#include "style/style_json.hpp"

namespace isoglyph::cli {
namespace {

namespace fs = std::filesystem;

struct RenderSettings {
  std::optional<fs::path> scene, output;
  std::optional<std::string> text;
  LabelFlags label;
  std::optional<Color> background;
  std::optional<double> time_seconds;
  RenderOptions options{.on_warning = warn};
};

bool parse_settings(const Invocation& invocation, RenderSettings& s) {
  const std::string summary =
      fmt::format("Draws a scene, or one label, to a PNG.\nThe presets are {}.",
                  fmt::join(preset_names(), ", "));
  const CommandLine command{
      "(SCENE.json | --text TEXT) -o OUT.png [FLAGS]",
      summary,
      {{"Picture",
        {{"o|out|output", "FILE", "The PNG, which has straight alpha.",
          [&](Values& v) { s.output = v.text(); }},
         {"text", "TEXT", "One label, in a picture that just holds it. - reads standard input.",
          [&](Values& v) { s.text = v.text(); }},
         {"scale", "K", "Draw it K times as large.",
          [&](Values& v) { s.options.scale = v.positive_real(); }},
         {"background", "COLOUR", "A CSS colour. Default: the scene's, or transparent.",
          [&](Values& v) { s.background = parse_color(v.text()); }},
         {"time", "SECONDS", "The moment at which to draw noise.",
          [&](Values& v) { s.time_seconds = v.real(); }},
         {"gpu", "", "Draw with OpenGL, which needs no window.", set_to(s.options.gpu, true)},
         threads_option(s.options.threads)}},
       s.label.options()},
      [&](const std::string& word) { return !s.scene && (s.scene = word); }};
  return parse(command, invocation);
}

void check_output(const fs::path& output, const RenderSettings& settings, const Scene& scene) {
  require_writable(output);
  if (output.has_extension() && to_lower(output.extension().string()) != ".png") {
    fail("the picture is a PNG, so {} would be misnamed; end it in .png", output.string());
  }
  std::vector<fs::path> inputs{settings.scene.value_or(""), scene.background.image};
  for (const Label& label : scene.labels) {
    if (!label.style.fill.texture.empty()) inputs.push_back(label.style.fill.texture);
    const fs::path font = label.style.font.front();
    if (font.extension() == ".json") inputs.push_back(fs::path(font).replace_extension(".png"));
  }
  require_distinct(inputs, {&output, 1});
}

}  // namespace

void run_render(const Invocation& invocation) {
  RenderSettings s;
  if (!parse_settings(invocation, s)) return;
  if (s.scene.has_value() == s.text.has_value() || !s.output) {
    fail(
        "give either a scene or a text, and an output, as in: isoglyph render --text Lisboa -o "
        "label.png");
  }
  if (s.scene && s.label.any_given())
    fail("the flags for text go with --text; a scene has its own styles");

  const Stopwatch clock;
  Scene scene =
      s.scene ? load_scene(*s.scene, warn) : Scene{{s.label.make_label(s.text.value_or(""))}};
  scene.background.color = s.background.value_or(scene.background.color);
  scene.time_seconds = s.time_seconds.value_or(scene.time_seconds);
  const fs::path output = *s.output;
  check_output(output, s, scene);
  with_threads(s.options.threads, [&] {
    Bitmap bitmap;
    try {
      bitmap = render(scene, s.options);
    } catch (const Error& error) {
      fail("{}{}", s.scene ? s.scene->string() + ": " : "", error.what());
    }
    InterruptibleOutputs files;
    files.add(output, encode_png(bitmap));
    files.commit();
    note(fmt::format("Wrote {}: {}, {} x {}, in {:.2f} s", output.string(),
                     counted(scene.labels.size(), "label"), bitmap.width, bitmap.height,
                     clock.seconds()));
  });
}

}  // namespace isoglyph::cli
