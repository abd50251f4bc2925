#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/json_reader.hpp"
#include "isoglyph/style.hpp"

namespace isoglyph {

/// Of scenes and of style files.
inline constexpr int kFormatVersion = 1;

Color read_color(const JsonValue& value);
/// One name or a list. Files become relative to the working folder.
std::vector<std::string> read_fonts(const JsonValue& value);

/// Each key reads its value into `style`, and checks no limit.
std::vector<JsonValue::Key> keys_of_style(Style& style);
/// Lays an object's keys over `style`. `other_keys` are the rest that it may have, and come first.
void read_style(const JsonValue& value, Style& style, std::vector<JsonValue::Key> other_keys = {});

/// In the order of styles/presets.json.
std::vector<std::string> preset_names();
std::optional<Style> find_preset(const std::string& name);

/// As `load_style_from`, for a running game: a tween's overshoot in JSON text is clamped.
Style load_running_style(const Host& host, const std::string& source, const OnWarning& on_warning);

}  // namespace isoglyph
