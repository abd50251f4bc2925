#include <algorithm>
#include <array>

#include "base/paths.hpp"
#include "base/services.hpp"
#include "font/font.hpp"
#include "font/font_file.hpp"

namespace isoglyph {

bool has_font_extension(const std::filesystem::path& name) {
  constexpr std::array<std::string_view, 6> kExtensions = {".ttf", ".otf",  ".ttc",
                                                           ".otc", ".woff", ".woff2"};
  return std::ranges::count(kExtensions, to_lower(path_text(name.extension()))) > 0;
}

bool looks_like_a_path(const std::string& name) {
  const std::filesystem::path path = to_path(name);
  return path.has_parent_path() || has_font_extension(path);
}

std::string without_settings(const std::string& text, const Host& host,
                             const std::filesystem::path& folder) {
  const std::size_t mark = text.rfind('?');
  if (mark == std::string::npos || Services::of(host).has(folder / to_path(text))) return text;
  return text.substr(0, mark);
}

FontRequest parse_font_request(const std::string& text, const Host& host) {
  FontRequest request{without_settings(text, host), {}, {}};
  for (std::size_t start = request.name.size() + 1; start < text.size();) {
    const std::string setting = text.substr(start, text.find('&', start) - start);
    const std::size_t equals = setting.find('=');
    const auto value = parse_real(setting.substr(equals + 1));
    if (equals == std::string::npos || !value) {
      fail("\"{}\" does not set an axis to a number; write FONT?wght=700&slnt=-10", setting);
    }
    if (setting.starts_with("face=")) {
      request.face = static_cast<int>(std::clamp<double>(*value, 0, kFaceMask));
    } else {
      request.axes.push_back({setting.substr(0, equals), *value});
    }
    start += setting.size() + 1;
  }
  return request;
}

std::string to_text(const FontRequest& request) {
  std::string settings = request.face ? fmt::format("&face={}", *request.face) : "";
  for (const AxisSetting& axis : request.axes)
    settings += fmt::format("&{}={}", axis.axis, axis.value);
  return settings.empty() ? request.name : request.name + '?' + settings.substr(1);
}

}  // namespace isoglyph
