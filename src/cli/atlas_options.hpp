#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "atlas/arrange.hpp"
#include "cli/options.hpp"
#include "formats/atlas_json.hpp"
#include "formats/bmfont.hpp"
#include "image/formats.hpp"

namespace isoglyph::cli {

/// Where the ids of an input's glyphs come from.
struct SetSource {
  enum class From : std::uint8_t { text, file, whole_font };
  IdKind kind = IdKind::code_point;
  From from = From::text;
  std::string value;
};

struct Icon {
  char32_t code_point = 0;
  std::filesystem::path file;
};

/// What comes between two `-and` flags.
struct AtlasInput {
  std::optional<FontRequest> font;
  std::optional<int> face;
  std::optional<SetSource> set;
  std::optional<double> scale;
  std::string name;
  std::vector<Icon> icons;
  std::vector<FontRequest> earlier_fonts;  ///< Which a later `-font` took the place of.
};

struct AtlasSettings {
  std::vector<AtlasInput> inputs{1};
  std::vector<std::filesystem::path> texts;
  Style style;  ///< Which shapes the texts.
  ArrangeOptions arrangement;
  FieldOptions field;
  JsonOptions metadata;
  bool kerning = true;
  bool check = false;
  bool godot_import = false;
  int threads = 0;  ///< 0 is all cores.
  std::optional<std::filesystem::path> image, json, csv, artery, bmfont, preview;
  ImageFormat format = ImageFormat::png;
  BmFontFormat bmfont_format = BmFontFormat::xml;
};

/// Empty if the help or the version was asked for.
std::optional<AtlasSettings> parse_atlas_settings(const Invocation& invocation);

}  // namespace isoglyph::cli
