#include "batch/batch_shaders.hpp"

#include <algorithm>

#include "base/embedded.hpp"
#include "base/error.hpp"
#include "isoglyph/batch_list.hpp"
#include "render/glsl.hpp"
#include "render/table.hpp"

namespace isoglyph {
namespace {

using namespace core;

struct BatchShader {
  int features = 0;
  int optional = 0;  ///< The features that each quad turns on for itself.
};

constexpr int kBands = kEffectsPass | kHalo | kGlow;
constexpr int kAnyField = kFarField | kFarthestField | kLongLists;
constexpr int kSolidPaint = kBands | kShadow | kCutOut | kOutlines | kTints | kFarField;
constexpr int kAnyPaint =
    kSolidPaint | kRamp | kPaint | kBevel | kNoise | kGamma | kTaps | kFarthestField;
constexpr int kAnyMapHalo = kNoise | kBlur | kKnockout | kContrast | kAutoColor;

/// The cheapest shaders come first. A software renderer runs both sides of every branch, so the
/// usual cases have shaders of their own. Here kPerspective also stands for a clip rectangle.
constexpr std::array<BatchShader, kBatchShaderCount> kBatchShaders{{
    // Plain letters, outlined letters, and halos.
    {0},
    {kOutlines},
    {kEffectsPass | kHalo},
    // Any of those three, when labels fade, are in perspective, or share a pass.
    {kPerspective | kBands | kCutOut | kOutlines, kEffectsPass | kCutOut},
    // Letters of joined scripts and of spans; and shadows and wide glows.
    {kPerspective | kOutlines | kTaps | kTints | kLongLists, kTaps},
    {kBands | kShadow | kFarField | kLongLists, kFarField},
    // Any label in solid colours whose letters stand apart; any label at all; and halos that read
    // the map.
    {kPerspective | kSolidPaint | kLongLists, kSolidPaint},
    {kPerspective | kAnyPaint | kLongLists | kClusterCells, kAnyPaint},
    {kPerspective | kEffectsPass | kMapHaloPass | kAnyField | kAnyMapHalo | kClusterCells,
     kAnyMapHalo},
}};

}  // namespace

std::uint32_t shader_for(int any, int all) {
  const auto suits = [&](const BatchShader& shader) {
    // Unlike the other features, these two change the look of a quad that does not need them.
    const int required = shader.features & ~shader.optional & (kEffectsPass | kMapHaloPass);
    return (any & ~shader.features) == 0 && (required & ~all) == 0;
  };
  return static_cast<std::uint32_t>(std::ranges::find_if(kBatchShaders, suits) -
                                    kBatchShaders.begin());
}

std::uint32_t batch_shader_count() { return kBatchShaderCount; }

Shaders batch_shaders(std::uint32_t shader, GlslVersion version) {
  if (shader >= kBatchShaderCount)
    fail("there is no shader {}; there are {}", shader, kBatchShaderCount);
  const auto [features, optional] = kBatchShaders.at(shader);
  const std::string start =
      glsl_preamble(static_cast<std::uint32_t>(features & ~kClusterCells), version) +
      fmt::format("#define BATCH\n#define OPTIONAL {}\n{}", optional,
                  (features & kClusterCells) != 0 ? "#define CLUSTER_CELLS\n" : "");
  const auto whole = [&](std::string_view source) {
    return start + with_includes(source, {{"batch", embedded::kBatchGlsl}});
  };
  return {whole(embedded::kBatchVertexGlsl), whole(embedded::kBatchFragmentGlsl)};
}

}  // namespace isoglyph
