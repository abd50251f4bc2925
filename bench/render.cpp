// Times the drawing of 2,000 haloed place names against Cairo, Skia and the usual OpenGL methods.
//   dotnet build bench/skia -c Release -o build/skia
//   [SKIA=build/skia/Skia.dll] [ONLY_CPU=1] bench_render PLACES.geojson [FOLDER_FOR_PICTURES]

#include <algorithm>
#include <cstdio>
#include <random>
#include <sstream>

#include <cairo.h>
#include <epoxy/gl.h>
#include <nlohmann/json.hpp>

#include "field/field.hpp"
#include "font/font.hpp"
#include "formats/json_reader.hpp"
#include "gl/headless.hpp"
#include "gl_baselines.hpp"
#include "host/files.hpp"
#include "isoglyph/isoglyph.hpp"
#include "timing.hpp"

namespace isoglyph::bench {
namespace {

constexpr int kSide = 2048;
constexpr std::size_t kLabels = 2000;
constexpr int kRounds = 15;
constexpr double kSizePixels = 18;
constexpr double kHaloPixels = 2.5;
constexpr const char* kFont = "Noto Sans";

std::string variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets one.
  return value != nullptr ? value : "";
}

struct Contender {
  std::string name;
  std::function<void()> draw;
  const double* own_milliseconds = nullptr;  ///< If another process draws, and times itself.
};

/// They take turns, so that a noisy spell falls on all. The first is what the others are held to.
void race(const std::vector<Contender>& all, const std::function<void()>& clear,
          const std::function<void(std::size_t)>& keep) {
  std::vector<std::vector<double>> times(all.size());
  for (int round = 0; round < kRounds; ++round) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      clear();
      const double time = milliseconds(all[i].draw);
      times[i].push_back(all[i].own_milliseconds != nullptr ? *all[i].own_milliseconds : time);
      if (round == 0 && all[i].own_milliseconds == nullptr) keep(i);
    }
  }
  fmt::print("\n| Method | Time | Against the first |\n|---|---|---|\n");
  for (std::size_t i = 0; i < all.size(); ++i) {
    fmt::print("| {} | {:.1f} ms | {:.2f}x |\n", all[i].name, median(times[i]),
               median(times[i]) / median(times[0]));
  }
}

/// The first names of the file, strewn evenly.
std::vector<Label> read_labels(const std::string& path) {
  const nlohmann::json places = parse_json(read_source_text(path));
  const Style style{.font = {kFont},
                    .size = kSizePixels,
                    .halo = {.width = kHaloPixels / kSizePixels, .color = {1, 1, 1, 0.6}}};
  std::mt19937 random(1);
  std::uniform_real_distribution<double> place(20, kSide - 20);
  std::vector<Label> labels;
  for (const nlohmann::json& feature : places.at("features")) {
    if (labels.size() < kLabels)
      labels.push_back(
          {feature.at("properties").at("name"), style, place(random) - 20, place(random)});
  }
  return labels;
}

/// With no shaping, which spares Cairo some work.
void draw_with_cairo(const std::vector<Label>& labels, Bitmap& bitmap) {
  cairo_surface_t* surface = cairo_image_surface_create_for_data(
      bitmap.pixels.data(), CAIRO_FORMAT_ARGB32, kSide, kSide, 4 * kSide);
  cairo_t* cairo = cairo_create(surface);
  cairo_select_font_face(cairo, kFont, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(cairo, kSizePixels);
  cairo_set_line_width(cairo, 2 * kHaloPixels);
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  for (const Label& label : labels) {
    cairo_move_to(cairo, label.x, label.y);
    cairo_text_path(cairo, label.text.c_str());
    cairo_set_source_rgba(cairo, 1, 1, 1, label.style.halo.color.alpha);
    cairo_stroke_preserve(cairo);
    cairo_set_source_rgb(cairo, 0, 0, 0);
    cairo_fill(cairo);
  }
  cairo_destroy(cairo);
  cairo_surface_destroy(surface);
}

struct SkiaTimes {
  double cold_milliseconds = 0;
  double warm_milliseconds = 0;
};

/// `program` is built from bench/skia. It saves its picture, if `picture` is not empty.
SkiaTimes draw_with_skia(const std::filesystem::path& program, const std::vector<Label>& labels,
                         const std::filesystem::path& picture) {
  nlohmann::json job{{"Side", kSide},
                     {"Font", Font({kFont}).location().path.string()},
                     {"SizePixels", kSizePixels},
                     {"HaloPixels", kHaloPixels},
                     {"HaloAlpha", labels.front().style.halo.color.alpha}};
  if (!picture.empty()) job["Picture"] = picture.string();
  for (const Label& label : labels)
    job["Labels"].push_back({{"Text", label.text}, {"X", label.x}, {"Y", label.y}});
  const std::string input = program.string() + "-job.json";
  const std::string output = program.string() + "-times.txt";
  write_file(input, std::array{job.dump()});
  // NOLINTNEXTLINE(cert-env33-c,concurrency-mt-unsafe): the user names the program.
  if (std::system(
          fmt::format("dotnet '{}' '{}' > '{}'", program.string(), input, output).c_str()) != 0)
    fail("{} failed", program.string());
  SkiaTimes times;
  std::istringstream(read_source_text(output).text) >> times.cold_milliseconds >>
      times.warm_milliseconds;
  return times;
}

void race_on_cpu(const std::vector<Label>& labels, Bitmap& bitmap,
                 const std::filesystem::path& pictures,
                 const std::function<void(const std::string&)>& keep) {
  const CpuTarget target{bitmap.pixels.data(), kSide, kSide};
  Typesetter warm;
  CpuRenderer renderer(1);
  std::vector<Contender> all{
      {"isoglyph, from strings, with a cold atlas",
       [&] { CpuRenderer(1).draw(Typesetter().prepare(labels), target); }},
      {"Cairo's stroke and fill", [&] { draw_with_cairo(labels, bitmap); }},
      {"isoglyph, again", [&] { renderer.draw(warm.prepare(labels), target); }},
      {"Of which, making the draw list", [&] { warm.prepare(labels); }}};
  SkiaTimes skia;
  if (const std::filesystem::path program = variable("SKIA"); !program.empty()) {
    const std::filesystem::path picture = pictures.empty() ? pictures : pictures / "cpu-skia.png";
    all.push_back({"Skia's stroke and fill, with a cold glyph cache",
                   [&, program, picture] { skia = draw_with_skia(program, labels, picture); },
                   &skia.cold_milliseconds});
    all.push_back({"Skia, again", [] {}, &skia.warm_milliseconds});
  }
  race(
      all, [&] { std::ranges::fill(bitmap.pixels, 0); },
      [&](std::size_t i) { keep(fmt::format("cpu-{}.png", i)); });
}

/// The same labels with each effect that has a shader of its own.
std::vector<std::pair<std::string, std::vector<Label>>> variations_of(
    const std::vector<Label>& haloed) {
  const auto changed = [&](const auto& change) {
    std::vector<Label> labels = haloed;
    std::ranges::for_each(labels, change);
    return labels;
  };
  const auto outline = [](Label& label) {
    label.style.outlines = {{label.style.halo.width, {1, 1, 1, 1}}};
    label.style.halo = {};
  };
  const auto shadow = [](Label& label) {
    label.style.shadow.color = {0, 0, 0, 0.5};
    label.style.halo = {};
  };
  const auto arabic = [](Label& label) {
    std::u32string letters;
    for (const char byte : label.text)
      letters += byte == ' '
                     ? U' '
                     : static_cast<char32_t>(0x628 + (static_cast<unsigned char>(byte) % 19));
    label.text = to_utf8(letters);
    label.style.font = {"Noto Sans Arabic"};
  };
  return {{"halo", haloed},
          {"outline", changed(outline)},
          {"shadow", changed(shadow)},
          {"Arabic with a halo", changed(arabic)}};
}

void race_in_gl(const std::string& title, const std::vector<Label>& labels, Bitmap& bitmap,
                const std::function<void(const std::string&)>& keep) {
  const HeadlessContext context;
  fmt::print("\nOpenGL on {}: {}\n", context.renderer_name(), title);
  const Framebuffer framebuffer(kSide, kSide, GL_RGBA8);
  Typesetter typesetter;
  const DrawList& list = typesetter.prepare(labels);
  std::array<LabelBatch, 2> batches;
  const auto list_of = [&](LabelBatch& batch, DrawOrder order) {
    for (const Label& label : labels) batch.add(label);
    return batch.update({pixel_camera(kSide, kSide), 0, order, 1e9});
  };
  const BatchList usual = list_of(batches[0], DrawOrder::effects_first);
  const BatchList painter = list_of(batches[1], DrawOrder::painter);
  GlRenderer renderer;
  std::vector<Contender> all{
      {"Plain glyph quads", plain_quads(list, kSide, Filtering::exact)},
      {"A Typesetter's list", [&] { renderer.draw(list, pixel_matrix(kSide, kSide)); }},
      {"A LabelBatch's list", [&] { renderer.draw(usual); }},
      {"The same, in painter's order", [&] { renderer.draw(painter); }}};
  if (title == "halo") {
    all.push_back(
        {"Plain quads with rounded filtering", plain_quads(list, kSide, Filtering::rounded)});
    all.push_back(
        {"A texture for each label", texture_for_each_label(list, kSide, framebuffer.name())});
  }
  for (Contender& one : all) {
    one.draw = [draw = one.draw] {
      glClear(GL_COLOR_BUFFER_BIT);
      draw();
      glFinish();
    };
  }
  race(all, glFinish, [&](std::size_t i) {
    glReadPixels(0, 0, kSide, kSide, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.pixels.data());
    keep(fmt::format("gl-{}-{}.png", title, i));
  });
}

void time_new_glyphs() {
  Typesetter typesetter;
  Label label{.style = {.font = {"Noto Sans CJK JP"}, .size = 48}};
  std::vector<double> times;
  for (char32_t character = 0x4E00; character < 0x9FA0; character += 10) {
    label.text = to_utf8(character);
    times.push_back(milliseconds([&] { typesetter.prepare({&label, 1}); }));
  }
  fmt::print(
      "\nA new CJK glyph at 48 px/em, from its string to its texels: {:.3f} ms (the median of "
      "{})\n",
      median(times), times.size());
}

}  // namespace
}  // namespace isoglyph::bench

int main(int argc, char** argv) try {
  using namespace isoglyph;
  using namespace isoglyph::bench;
  if (argc < 2) fail("usage: bench_render PLACES.geojson [FOLDER_FOR_PICTURES]");
  const std::vector<Label> labels = read_labels(argv[1]);
  Bitmap bitmap{kSide, kSide, std::vector<std::uint8_t>(std::size_t{4} * kSide * kSide)};
  const auto keep = [&](const std::string& name) {
    if (argc > 2) save_png(bitmap, std::filesystem::path(argv[2]) / name);
  };
  fmt::print("{} labels, on one thread with {}\n", labels.size(), vector_target_name());
  race_on_cpu(labels, bitmap, argc > 2 ? argv[2] : "", keep);
  if (!variable("ONLY_CPU").empty()) return 0;
  for (const auto& [title, varied] : variations_of(labels)) race_in_gl(title, varied, bitmap, keep);
  time_new_glyphs();
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
