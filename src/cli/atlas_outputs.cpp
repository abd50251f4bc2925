#include "cli/atlas_outputs.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "atlas/check.hpp"
#include "atlas/preview.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/godot_import.hpp"
#include "cli/interruptible_outputs.hpp"
#include "formats/artery.hpp"
#include "formats/csv.hpp"
#include "host/files.hpp"
#include "image/png.hpp"

namespace isoglyph::cli {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> page_paths(const AtlasSettings& settings, int page_count) {
  if (!settings.image) return {};
  if (page_count == 1) return {*settings.image};
  std::vector<fs::path> paths;
  paths.reserve(static_cast<std::size_t>(page_count));
  for (int page = 0; page < page_count; ++page) {
    paths.push_back(fs::path(*settings.image)
                        .replace_extension(to_path(
                            fmt::format(".{}{}", page, settings.image->extension().string()))));
  }
  return paths;
}

/// As a file of metadata names them.
std::vector<std::string> page_names(const Atlas& atlas, const AtlasSettings& settings,
                                    const fs::path& from) {
  std::vector<std::string> names;
  for (const fs::path& page : page_paths(settings, atlas.page_count)) {
    const fs::path relative = fs::absolute(page).lexically_normal().lexically_proximate(
        fs::absolute(from).lexically_normal().parent_path());
    names.push_back(to_source_text("the name of the image", relative.generic_string()).text);
  }
  return names;
}

void warn_of_thin_glyphs(std::span<const ThinGlyph> thin) {
  if (thin.empty()) return;
  warn(fmt::format("{}; -size {} keeps them whole", describe_thin_glyphs(thin),
                   thin.front().safe_texels_per_em));
}

void print_damage(const Atlas& atlas, std::span<const DamagedGlyph> damaged) {
  for (const auto& [font, glyph, damage, safe_size] : damaged) {
    fmt::print(
        report_stream(), "Damaged: {}{} has {}; {}\n", describe_id(font->id_kind, glyph->id),
        atlas.fonts.size() > 1 ? fmt::format(" of input {}", font - atlas.fonts.data()) : "",
        damage == Damage::lost_edge ? "a broken stroke or a closed gap" : "a speck or a hole",
        safe_size
            ? fmt::format("it is whole at -size {:g}", *safe_size)
            : fmt::format("no size up to {:g} times this one mends it", kLargestCheckedGrowth));
  }
  fmt::print(report_stream(), "Check: {} damaged.\n", counted(damaged.size(), "glyph"));
}

void write_metadata(const Atlas& atlas, const AtlasSettings& settings, OutputFiles& files) {
  if (settings.json) {
    JsonOptions options = settings.metadata;
    if (atlas.is_paged) options.page_files = page_names(atlas, settings, *settings.json);
    files.add(*settings.json, to_json(atlas, options));
  }
  if (settings.csv) files.add(*settings.csv, to_csv(atlas, settings.metadata.y_origin));
  if (settings.bmfont) {
    const AtlasFont& first = atlas.fonts.front();
    const std::string face = first.name.empty() ? first.file.stem().string() : first.name;
    for (const AtlasFont& font : atlas.fonts) {
      const auto count = std::ranges::count(
          font.glyphs, 0U, [](const AtlasGlyph& g) { return g.character.code_point; });
      if (count == 0) continue;
      warn(fmt::format(
          "BMFont lists only characters, so it leaves out {} with no code point; -json has them",
          counted(static_cast<std::size_t>(count), "glyph")));
    }
    if (atlas.type == FieldType::mtsdf) {
      warn(
          "BMFont's readers do not use an mtsdf's alpha, and PixiJS multiplies it in; prefer -type "
          "msdf");
    }
    files.add(*settings.bmfont, to_bmfont(atlas, {settings.bmfont_format,
                                                  to_source_text("the name of the font", face).text,
                                                  page_names(atlas, settings, *settings.bmfont),
                                                  settings.metadata.max_kerning_pairs}));
  }
}

template <class T>
void write_images(const Atlas& atlas, std::span<const Image<T>> pages,
                  const AtlasSettings& settings, OutputFiles& files) {
  const RawOptions raw{.top_row_first = settings.metadata.y_origin == YOrigin::top,
                       .float_digits = 6};
  const std::vector<fs::path> paths = page_paths(settings, atlas.page_count);
  std::vector<std::vector<std::string>> embedded;
  for (std::size_t i = 0; i < pages.size(); ++i) {
    if (settings.artery) embedded.push_back(encode_image(pages[i].view(), settings.format, raw));
    if (!settings.image) continue;
    if (settings.godot_import) add_godot_import(paths[i], files);
    if constexpr (std::is_same_v<T, std::uint8_t>) {
      // Godot refuses a page with no alpha.
      if (settings.bmfont) {
        files.add(paths[i], encode_png(to_rgba(pages[i].view()).view()));
        continue;
      }
    }
    files.add(paths[i], settings.artery ? embedded.back()
                                        : encode_image(pages[i].view(), settings.format, raw));
  }
  if (settings.artery) {
    files.add(*settings.artery,
              to_artery_font(atlas, embedded, settings.format, settings.metadata.y_origin,
                             settings.metadata.max_kerning_pairs));
  }
}

/// Gives `work` a function to tell its progress to.
template <class Work>
auto with_progress(const Work& work) {
  ProgressBar bar;
  return work([&](std::size_t done, std::size_t total) { bar.update(done, total); });
}

template <class T>
void write_texels(const Atlas& atlas, const AtlasSettings& settings, OutputFiles& files) {
  const AtlasPages<T> baked = with_progress(
      [&](const Progress& progress) { return bake<T>(atlas, settings.field, progress); });
  const std::span<const Image<T>> pages = baked.pages;
  write_images(atlas, pages, settings, files);
  if (settings.preview) files.add(*settings.preview, encode_png(draw_preview(atlas, pages).view()));
  if (!settings.check) {
    warn_of_thin_glyphs(baked.thin_glyphs);
    return;
  }
  print_damage(atlas, with_progress([&](const Progress& progress) {
                 return check_atlas(atlas, pages, settings.arrangement, settings.field, progress);
               }));
}

}  // namespace

std::vector<fs::path> list_outputs(const AtlasSettings& settings, int page_count) {
  std::vector<fs::path> outputs = page_paths(settings, page_count);
  for (const auto& path :
       {settings.json, settings.csv, settings.artery, settings.bmfont, settings.preview}) {
    if (path) outputs.push_back(*path);
  }
  std::vector<fs::path> inputs = settings.texts;
  for (const AtlasInput& input : settings.inputs) {
    if (input.font) inputs.push_back(to_path(input.font->name));
    if (input.set && input.set->from == SetSource::From::file)
      inputs.push_back(to_path(input.set->value));
    for (const Icon& icon : input.icons) inputs.push_back(icon.file);
  }
  for (const fs::path& path : outputs) require_writable(path);
  require_distinct(inputs, outputs);
  return outputs;
}

void write_outputs(const Atlas& atlas, const AtlasSettings& settings) {
  InterruptibleOutputs files;
  const auto write =
      holds_floats(settings.format) ? write_texels<float> : write_texels<std::uint8_t>;
  const bool needs_texels = settings.image || settings.artery || settings.preview || settings.check;
  // This thread takes the texels, and another joins it once the metadata is written.
  parallel_for(2, [&](int part) {
    if (part == 0 && needs_texels) write(atlas, settings, files);
    if (part == 1) write_metadata(atlas, settings, files);
  });
  files.commit();
}

}  // namespace isoglyph::cli
