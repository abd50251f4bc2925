#include "cli/godot_import.hpp"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace isoglyph::cli {
namespace {

constexpr std::string_view kStart = R"([remap]

importer="texture"
type="CompressedTexture2D"

[params]
)";

constexpr std::array<std::string_view, 6> kSettings{
    "compress/mode=0",      "mipmaps/generate=false",         "process/premult_alpha=false",
    "process/size_limit=0", "process/fix_alpha_border=false", "detect_3d/compress_to=0"};

std::string_view key_of(std::string_view line) { return line.substr(0, line.find('=')); }

}  // namespace

Option godot_import_option(bool& is_wanted) {
  return {"godotimport", "",
          "Also write NAME.png.import, so that Godot leaves the texels as they are.",
          set_to(is_wanted, true)};
}

void add_godot_import(const std::filesystem::path& image, OutputFiles& files) {
  if (to_lower(image.extension().string()) != ".png")
    fail("-godotimport is for a PNG, and {} is not named as one", path_text(image));
  const std::filesystem::path path = to_path(path_text(image) + ".import");
  allow_replacing(path);
  std::string before = exists(path) ? read_source_text(path).text : "";
  // An image may also be set to be skipped, or to be something else than a texture.
  if (before.find("importer=\"texture\"") == std::string::npos ||
      before.find("[params]") == std::string::npos)
    before = kStart;
  std::string text;
  for (const std::string_view line : split(trimmed(before), '\n')) {
    if (std::ranges::find(kSettings, key_of(line), key_of) == kSettings.end())
      text += fmt::format("{}\n", line);
  }
  // Its parameters are the last section.
  text += fmt::format("{}\n", fmt::join(kSettings, "\n"));
  files.add(path, text);
}

}  // namespace isoglyph::cli
