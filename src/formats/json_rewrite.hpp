#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace isoglyph {

/// A text that reads as `after`, and differs little from `text`, which reads as `before`. What has
/// not changed keeps its order, its spelling, its spaces and its comments.
std::string rewritten(std::string_view text, const nlohmann::json& before,
                      const nlohmann::json& after);

}  // namespace isoglyph
