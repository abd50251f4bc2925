#pragma once

#include <string_view>

// Files that the build compiles in. The calls of isoglyph_embed in the CMake files list them.

namespace isoglyph::embedded {

extern const std::string_view kPresets;
extern const std::string_view kUsualMapStyles;
extern const std::string_view kCoreGlsl;
extern const std::string_view kGatherGlsl;
extern const std::string_view kGroundGlsl;
extern const std::string_view kMapGlsl;
extern const std::string_view kTableGlsl;
extern const std::string_view kVertexGlsl;
extern const std::string_view kFragmentGlsl;
extern const std::string_view kBatchGlsl;
extern const std::string_view kBatchVertexGlsl;
extern const std::string_view kBatchFragmentGlsl;
extern const std::string_view kLayersGlsl;

// Only in a program that has the studio.
extern const std::string_view kDemoScene;
extern const std::string_view kStudioHtml;
extern const std::string_view kStudioScript;
extern const std::string_view kStudioStyle;

}  // namespace isoglyph::embedded
