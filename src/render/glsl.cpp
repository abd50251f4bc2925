#include <fmt/core.h>

#include "base/embedded.hpp"
#include "render/table.hpp"

namespace isoglyph {

Shaders glsl_shaders(std::uint32_t features, GlslVersion version) {
  using namespace core;
  static_assert(DrawList::kPerspective == kPerspective);
  constexpr std::uint32_t kNeedLoop = kShadow | kTaps | kTints | kFarField | kLongLists;
  const std::string start = fmt::format(
      "#version {}\nprecision highp float;\nprecision highp int;\n"
      "#define FEATURES {}\n#define SHORT_LISTS {:d}\n#define SHORT_LIST {}\n{}",
      version == GlslVersion::es_300 ? "300 es" : "330 core", features, (features & kNeedLoop) == 0,
      kShortList, embedded::kTableGlsl);
  constexpr std::string_view kInclude = "#include \"core.glsl\"";
  std::string fragment(embedded::kFragmentGlsl);
  fragment.replace(fragment.find(kInclude), kInclude.size(), embedded::kCoreGlsl);
  return {start + std::string(embedded::kVertexGlsl), start + fragment};
}

}  // namespace isoglyph
