#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "isoglyph/draw_list.hpp"

namespace isoglyph {

struct GlslFile {
  std::string_view name;  ///< Without ".glsl".
  std::string_view text;
};

/// The first lines of a shader that has these features.
std::string glsl_preamble(std::uint32_t features, GlslVersion version);

/// Puts each file in the place of its #include. `own_files` go in before the files that all shaders
/// share, so they may include those.
std::string with_includes(std::string_view source, std::initializer_list<GlslFile> own_files = {});

}  // namespace isoglyph
