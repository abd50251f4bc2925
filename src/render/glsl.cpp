#include "render/glsl.hpp"

#include "base/embedded.hpp"
#include "base/error.hpp"
#include "render/table.hpp"

namespace isoglyph {

std::string glsl_preamble(std::uint32_t features, GlslVersion version) {
  using namespace core;
  constexpr std::array kVersions = {"330 core", "300 es", "450"};
  constexpr std::uint32_t kNeedLoop = kShadow | kTaps | kTints | kFarField | kLongLists;
  return fmt::format(
      "#version {}\nprecision highp float;\nprecision highp int;\n"
      "#define FEATURES {}\n#define SHORT_LISTS {:d}\n#define SHORT_LIST {}\n#define READS_MAP "
      "{:d}\n",
      kVersions.at(static_cast<std::size_t>(version)), features, (features & kNeedLoop) == 0,
      kShortList, (features & kMapHaloPass) != 0);
}

std::string with_includes(std::string_view source, std::initializer_list<GlslFile> own_files) {
  std::string text(source);
  const auto include = [&](const GlslFile& file) {
    const std::string line = fmt::format("#include \"{}.glsl\"", file.name);
    if (const std::size_t at = text.find(line); at != std::string::npos)
      text.replace(at, line.size(), file.text);
  };
  for (const GlslFile& file : own_files) include(file);
  // A file comes before those that it includes.
  include({"table", embedded::kTableGlsl});
  include({"core", embedded::kCoreGlsl});
  include({"layers", embedded::kLayersGlsl});
  include({"gather", embedded::kGatherGlsl});
  include({"map", embedded::kMapGlsl});
  include({"ground", embedded::kGroundGlsl});
  return text;
}

Shaders glsl_shaders(std::uint32_t features, GlslVersion version) {
  using namespace core;
  static_assert(DrawList::kPerspective == kPerspective && DrawList::kReadsMap == kMapHaloPass &&
                DrawList::kBlur == kBlur && DrawList::kKnockout == kKnockout);
  if (version == GlslVersion::vulkan_450)
    fail(ErrorCode::unsupported, "a DrawList has no shaders for Vulkan; use a LabelBatch");
  const std::string start = glsl_preamble(features, version).append(embedded::kTableGlsl);
  return {start + with_includes(embedded::kVertexGlsl),
          start + with_includes(embedded::kFragmentGlsl)};
}

}  // namespace isoglyph
