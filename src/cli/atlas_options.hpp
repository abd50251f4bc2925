#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "atlas/arrange.hpp"
#include "atlas/json.hpp"
#include "cli/options.hpp"

namespace isoglyph::cli {

/// Where the ids of an input's glyphs come from.
struct SetSource {
  enum class From : std::uint8_t { text, file, whole_font };
  IdKind kind = IdKind::code_point;
  From from = From::text;
  std::string value;
};

struct AtlasInput {
  std::optional<FontRequest> font;
  std::optional<int> face;
  std::optional<SetSource> set;
};

struct AtlasSettings {
  AtlasInput input;
  ArrangeOptions arrangement;
  FieldOptions field;
  JsonOptions metadata;
  bool kerning = true;
  int threads = 0;  ///< 0 is all cores.
  std::optional<std::filesystem::path> image, json, preview;
};

/// Empty if the help or the version was asked for.
std::optional<AtlasSettings> parse_atlas_settings(const Invocation& invocation);

}  // namespace isoglyph::cli
