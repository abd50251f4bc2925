#include <fmt/format.h>

#include "base/embedded.hpp"
#include "render/table.hpp"

namespace isoglyph {
namespace {

std::string with_includes(std::string_view source) {
  std::string text(source);
  // A file comes before those that it includes.
  for (const auto& [name, content] : {std::pair("core", embedded::kCoreGlsl),
                                      {"map", embedded::kMapGlsl},
                                      {"ground", embedded::kGroundGlsl}}) {
    const std::string line = fmt::format("#include \"{}.glsl\"", name);
    text.replace(text.find(line), line.size(), content);
  }
  return text;
}

}  // namespace

Shaders glsl_shaders(std::uint32_t features, GlslVersion version) {
  using namespace core;
  static_assert(DrawList::kPerspective == kPerspective && DrawList::kReadsMap == kMapHaloPass &&
                DrawList::kBlur == kBlur && DrawList::kKnockout == kKnockout);
  constexpr std::uint32_t kNeedLoop = kShadow | kTaps | kTints | kFarField | kLongLists;
  const std::string start = fmt::format(
      "#version {}\nprecision highp float;\nprecision highp int;\n"
      "#define FEATURES {}\n#define SHORT_LISTS {:d}\n#define SHORT_LIST {}\n#define READS_MAP "
      "{:d}\n{}",
      version == GlslVersion::es_300 ? "300 es" : "330 core", features, (features & kNeedLoop) == 0,
      kShortList, (features & kMapHaloPass) != 0, embedded::kTableGlsl);
  return {start + with_includes(embedded::kVertexGlsl),
          start + with_includes(embedded::kFragmentGlsl)};
}

}  // namespace isoglyph
