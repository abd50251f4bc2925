#pragma once

#include <cstdint>

namespace isoglyph {

inline constexpr std::uint32_t kBatchShaderCount = 9;

/// The cheapest of the batch's shaders that can draw a pass. `any` has the features that some of
/// the pass's quads need, and `all` has those that every quad needs.
std::uint32_t shader_for(int any, int all);

}  // namespace isoglyph
