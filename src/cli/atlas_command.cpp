#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <oneapi/tbb/parallel_invoke.h>

#include "atlas/bake.hpp"
#include "atlas/load.hpp"
#include "atlas/preview.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "cli/atlas_options.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "image/png.hpp"

namespace isoglyph::cli {
namespace {

GlyphSelection select_glyphs(const Font& font, const std::optional<SetSource>& set) {
  if (!set) return printable_ascii();
  if (set->from == SetSource::From::whole_font) return all_glyphs(font);
  if (set->from == SetSource::From::file) return {set->kind, read_glyph_set(set->value, set->kind)};
  const char* flag = set->kind == IdKind::code_point ? "-chars" : "-glyphs";
  return {set->kind, parse_glyph_set(flag, set->value, set->kind)};
}

/// Runs of three or more are given by their ends.
std::string list_ids(IdKind kind, std::span<const std::uint32_t> ids) {
  std::vector<std::string> items;
  for (std::size_t first = 0; first < ids.size();) {
    std::size_t last = first;
    while (last + 1 < ids.size() && ids[last + 1] == ids[last] + 1) ++last;
    if (last - first < 2) last = first;
    items.push_back(describe_id(kind, ids[first]) +
                    (last > first ? " to " + describe_id(kind, ids[last]) : ""));
    first = last + 1;
  }
  return fmt::format("{}", fmt::join(items, ", "));
}

AtlasFont load_input(const AtlasInput& input, const AtlasSettings& settings) {
  FontRequest request = input.font.value_or(FontRequest());
  request.face = input.face;
  const Font font(request);
  const std::string name = fmt::format("{} {}", font.family(), font.style());
  const GlyphSelection selection = select_glyphs(font, input.set);
  if (selection.ids.empty()) fail("the set of glyphs is empty; name at least one");

  LoadedGlyphs loaded =
      load_glyphs(font, selection, settings.kerning && (settings.json || settings.preview));
  fmt::print("Loaded geometry of {} out of {} glyphs.\n", loaded.font.glyphs.size(),
             selection.ids.size());
  if (!input.font) note(fmt::format("Using {} ({})", name, font.location().path.string()));
  if (!loaded.missing.empty()) {
    warn(fmt::format("{} lacks {}: {}", name,
                     counted(loaded.missing.size(),
                             selection.kind == IdKind::code_point ? "character" : "glyph"),
                     list_ids(selection.kind, loaded.missing)));
  }
  if (loaded.font.glyphs.empty()) {
    fail("{} has none of the chosen glyphs; choose others, or take all with -allglyphs", name);
  }
  const std::size_t pairs = count_kerning_pairs(loaded.font);
  if (settings.json && pairs > settings.metadata.max_kerning_pairs) {
    warn(
        fmt::format("{} has {} kerning pairs. \"kerning\" lists at most {}, among the lowest code "
                    "points, and \"kerningClasses\" has them all; -allkerning lists every pair",
                    name, pairs, settings.metadata.max_kerning_pairs));
  }
  return std::move(loaded.font);
}

void warn_of_thin_glyphs(std::span<const ThinGlyph> thin) {
  constexpr std::size_t kNamed = 5;
  if (thin.empty()) return;
  std::vector<std::string> names;
  for (const ThinGlyph& one : thin.first(std::min(thin.size(), kNamed))) {
    names.push_back(describe_id(one.font->id_kind, one.glyph->id));
  }
  warn(
      fmt::format("strokes as thin as {:.2f} texel may break up in {}{}; -size {} keeps them whole",
                  thin.front().stroke_texels, fmt::join(names, ", "),
                  thin.size() > kNamed ? fmt::format(" and {} more", thin.size() - kNamed) : "",
                  thin.front().safe_texels_per_em));
}

/// Before any work is done.
std::vector<std::string> check_outputs(const AtlasSettings& settings) {
  std::vector<std::string> names;
  std::set<std::filesystem::path> taken;
  if (settings.input.font)
    taken.insert(std::filesystem::weakly_canonical(settings.input.font->name));
  for (const auto& path : {settings.image, settings.json, settings.preview}) {
    if (!path) continue;
    require_writable(*path);
    if (!std::filesystem::is_other(*path) &&
        !taken.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(*path))).second) {
      fail("{} is named twice, so one file would overwrite the other", path->string());
    }
    names.push_back(path->string());
  }
  return names;
}

void write_outputs(const Atlas& atlas, const AtlasSettings& settings) {
  OutputFiles files;
  tbb::parallel_invoke(
      [&] {
        if (settings.json) files.add(*settings.json, to_json(atlas, settings.metadata));
      },
      [&] {
        if (!settings.image && !settings.preview) return;
        const auto baked = [&] {
          ProgressBar bar;
          return bake<std::uint8_t>(
              atlas, settings.field,
              [&](std::size_t done, std::size_t total) { bar.update(done, total); });
        }();
        warn_of_thin_glyphs(baked.thin_glyphs);
        if (settings.image) files.add(*settings.image, encode_png(baked.pages.front().view()));
        if (settings.preview) {
          files.add(*settings.preview,
                    encode_png(draw_preview(atlas, std::span(baked.pages)).view()));
        }
      });
  files.commit();
}

void make_atlas(const AtlasSettings& settings) {
  const Stopwatch clock;
  const std::vector<std::string> outputs = check_outputs(settings);
  std::vector<AtlasFont> fonts;
  fonts.push_back(load_input(settings.input, settings));
  const Atlas atlas = arrange(std::move(fonts), settings.arrangement);
  if (!settings.arrangement.texels_per_em)
    fmt::print("Glyph size: {:.9g} pixels/em\n", atlas.texels_per_em);
  if (!settings.arrangement.dimensions) {
    fmt::print("Atlas dimensions: {} x {}\n", atlas.page.width, atlas.page.height);
  }
  if (outputs.empty()) {
    warn("nothing was written; name an output with -imageout, -json or -preview");
    return;
  }
  write_outputs(atlas, settings);
  note(fmt::format("Wrote {}: {}, {} x {} {}, {:g} px/em, in {:.2f} s ({})",
                   fmt::join(outputs, ", "), counted(atlas.fonts.front().glyphs.size(), "glyph"),
                   atlas.page.width, atlas.page.height, name_of(atlas.type), atlas.texels_per_em,
                   clock.seconds(), vector_target_name()));
}

}  // namespace

void run_atlas(const Invocation& invocation) {
  const std::optional<AtlasSettings> settings = parse_atlas_settings(invocation);
  if (settings) with_threads(settings->threads, [&] { make_atlas(*settings); });
}

}  // namespace isoglyph::cli
