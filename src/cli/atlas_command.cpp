#include <fmt/ranges.h>

#include "base/parallel.hpp"
#include "cli/atlas_inputs.hpp"
#include "cli/atlas_outputs.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"

namespace isoglyph::cli {
namespace {

/// The lines that scripts read from msdf-atlas-gen.
void print_arrangement(const Atlas& atlas, const AtlasSettings& settings) {
  if (!settings.arrangement.texels_per_em)
    fmt::print(report_stream(), "Glyph size: {:.9g} pixels/em\n", atlas.texels_per_em);
  if (const auto& grid = atlas.grid) {
    if (grid->cuts_glyphs) warn("the cells are too small for some glyphs, which are cut off");
    std::vector<std::string> origin;
    if (grid->origin_x) origin.push_back(fmt::format("X = {:.9g}", *grid->origin_x));
    if (const std::optional<double> y = grid_origin_y(atlas, settings.metadata.y_origin)) {
      origin.push_back(fmt::format("Y = {:.9g}", *y));
    }
    if (!origin.empty())
      fmt::print(report_stream(), "Grid cell origin: {}\n", fmt::join(origin, ", "));
    fmt::print(report_stream(),
               "Grid cell dimensions: {} x {}\nAtlas dimensions: {} x {} ({} columns x {} rows)\n",
               grid->cell.width, grid->cell.height, atlas.page.width, atlas.page.height,
               grid->columns, grid->rows);
  } else if (!settings.arrangement.dimensions) {
    fmt::print(report_stream(), "Atlas dimensions: {} x {}\n", atlas.page.width, atlas.page.height);
  }
  if (atlas.is_paged) fmt::print(report_stream(), "Pages: {}\n", atlas.page_count);
}

void print_summary(const Atlas& atlas, const AtlasSettings& settings,
                   std::span<const std::filesystem::path> outputs, double seconds) {
  std::vector<std::string> names;
  for (const std::filesystem::path& path : outputs) names.push_back(path_text(path));
  if (atlas.page_count > 2 && settings.image) {
    names.front() += " to " + names[static_cast<std::size_t>(atlas.page_count - 1)];
    names.erase(names.begin() + 1, names.begin() + atlas.page_count);
  }
  std::size_t glyphs = 0;
  for (const AtlasFont& font : atlas.fonts) glyphs += font.glyphs.size();
  note(fmt::format("Wrote {}: {}, {} x {} {}, {:g} px/em, in {:.2f} s ({})", fmt::join(names, ", "),
                   counted(glyphs, "glyph"), atlas.page.width, atlas.page.height,
                   name_of(atlas.type), atlas.texels_per_em, seconds, vector_target_name()));
}

void make_atlas(const AtlasSettings& settings) {
  const Stopwatch clock;
  list_outputs(settings, 1);  // A mistake in a name should not cost any waiting.
  AtlasContent inputs = load_inputs(settings);
  Atlas atlas = with_advice(ErrorCode::does_not_fit, " (see -dimensions, -size and -pagesize)",
                            [&] { return arrange(std::move(inputs.fonts), settings.arrangement); });
  atlas.strings = std::move(inputs.strings);
  print_arrangement(atlas, settings);
  const std::vector<std::filesystem::path> outputs = list_outputs(settings, atlas.page_count);
  write_outputs(atlas, settings);
  if (!outputs.empty()) {
    print_summary(atlas, settings, outputs, clock.seconds());
  } else if (!settings.check) {
    warn("nothing was written; name an output with -imageout, -json or -preview");
  }
}

}  // namespace

void run_atlas(const Invocation& invocation) {
  const std::optional<AtlasSettings> settings = parse_atlas_settings(invocation);
  if (settings) with_threads(program_host(), settings->threads, [&] { make_atlas(*settings); });
}

}  // namespace isoglyph::cli
