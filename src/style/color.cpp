#include <algorithm>
#include <cmath>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "isoglyph/style.hpp"
#include "style/color_text.hpp"

namespace isoglyph {
namespace {

// The names of CSS Color Module Level 4.
constexpr std::string_view kNamedColors =
    " aliceblue#f0f8ff antiquewhite#faebd7 aqua#00ffff aquamarine#7fffd4 azure#f0ffff beige#f5f5dc "
    "bisque#ffe4c4 black#000000 blanchedalmond#ffebcd blue#0000ff blueviolet#8a2be2 brown#a52a2a "
    "burlywood#deb887 cadetblue#5f9ea0 chartreuse#7fff00 chocolate#d2691e coral#ff7f50 "
    "cornflowerblue#6495ed cornsilk#fff8dc crimson#dc143c cyan#00ffff darkblue#00008b "
    "darkcyan#008b8b darkgoldenrod#b8860b darkgray#a9a9a9 darkgreen#006400 darkgrey#a9a9a9 "
    "darkkhaki#bdb76b darkmagenta#8b008b darkolivegreen#556b2f darkorange#ff8c00 "
    "darkorchid#9932cc darkred#8b0000 darksalmon#e9967a darkseagreen#8fbc8f darkslateblue#483d8b "
    "darkslategray#2f4f4f darkslategrey#2f4f4f darkturquoise#00ced1 darkviolet#9400d3 "
    "deeppink#ff1493 deepskyblue#00bfff dimgray#696969 dimgrey#696969 dodgerblue#1e90ff "
    "firebrick#b22222 floralwhite#fffaf0 forestgreen#228b22 fuchsia#ff00ff gainsboro#dcdcdc "
    "ghostwhite#f8f8ff gold#ffd700 goldenrod#daa520 gray#808080 green#008000 greenyellow#adff2f "
    "grey#808080 honeydew#f0fff0 hotpink#ff69b4 indianred#cd5c5c indigo#4b0082 ivory#fffff0 "
    "khaki#f0e68c lavender#e6e6fa lavenderblush#fff0f5 lawngreen#7cfc00 lemonchiffon#fffacd "
    "lightblue#add8e6 lightcoral#f08080 lightcyan#e0ffff lightgoldenrodyellow#fafad2 "
    "lightgray#d3d3d3 lightgreen#90ee90 lightgrey#d3d3d3 lightpink#ffb6c1 lightsalmon#ffa07a "
    "lightseagreen#20b2aa lightskyblue#87cefa lightslategray#778899 lightslategrey#778899 "
    "lightsteelblue#b0c4de lightyellow#ffffe0 lime#00ff00 limegreen#32cd32 linen#faf0e6 "
    "magenta#ff00ff maroon#800000 mediumaquamarine#66cdaa mediumblue#0000cd mediumorchid#ba55d3 "
    "mediumpurple#9370db mediumseagreen#3cb371 mediumslateblue#7b68ee mediumspringgreen#00fa9a "
    "mediumturquoise#48d1cc mediumvioletred#c71585 midnightblue#191970 mintcream#f5fffa "
    "mistyrose#ffe4e1 moccasin#ffe4b5 navajowhite#ffdead navy#000080 oldlace#fdf5e6 olive#808000 "
    "olivedrab#6b8e23 orange#ffa500 orangered#ff4500 orchid#da70d6 palegoldenrod#eee8aa "
    "palegreen#98fb98 paleturquoise#afeeee palevioletred#db7093 papayawhip#ffefd5 "
    "peachpuff#ffdab9 peru#cd853f pink#ffc0cb plum#dda0dd powderblue#b0e0e6 purple#800080 "
    "rebeccapurple#663399 red#ff0000 rosybrown#bc8f8f royalblue#4169e1 saddlebrown#8b4513 "
    "salmon#fa8072 sandybrown#f4a460 seagreen#2e8b57 seashell#fff5ee sienna#a0522d silver#c0c0c0 "
    "skyblue#87ceeb slateblue#6a5acd slategray#708090 slategrey#708090 snow#fffafa "
    "springgreen#00ff7f steelblue#4682b4 tan#d2b48c teal#008080 thistle#d8bfd8 tomato#ff6347 "
    "turquoise#40e0d0 violet#ee82ee wheat#f5deb3 white#ffffff whitesmoke#f5f5f5 yellow#ffff00 "
    "yellowgreen#9acd32 "
    "transparent#0000 ";

std::optional<Color> from_hexadecimal(std::string_view digits) {
  const std::optional<std::uint32_t> number = parse_whole_number("0x" + std::string(digits));
  const std::size_t count = digits.size();
  if (!number || (count != 3 && count != 4 && count != 6 && count != 8)) return std::nullopt;
  const std::size_t bits = count < 6 ? 4 : 8;
  const std::uint32_t most = (1U << bits) - 1;
  const std::uint32_t all = count % 3 == 0 ? (*number << bits) | most : *number;
  const auto part = [&](std::size_t i) {
    return ((all >> (bits * (3 - i))) & most) / static_cast<double>(most);
  };
  return Color{part(0), part(1), part(2), part(3)};
}

/// Reads a number out of `whole`, or a percentage, as a fraction from 0 to 1.
std::optional<double> share_of(std::string_view word, double whole) {
  const bool percent = word.ends_with('%');
  const std::optional<double> value = parse_real(word.substr(0, word.size() - (percent ? 1 : 0)));
  if (!value) return std::nullopt;
  return std::clamp(*value / (percent ? 100 : whole), 0.0, 1.0);
}

std::optional<Color> from_function(std::string_view name, std::string arguments) {
  std::ranges::replace_if(arguments, [](char c) { return c == ',' || c == '/'; }, ' ');
  std::vector<std::string_view> words = split(arguments, ' ');
  std::erase(words, "");
  if (words.size() == 3) words.emplace_back("1");
  const bool is_rgb = name == "rgb" || name == "rgba";
  if (words.size() != 4 || (!is_rgb && name != "hsl" && name != "hsla")) return std::nullopt;
  const auto first =
      is_rgb ? share_of(words[0], 255) : parse_real(words[0].substr(0, words[0].find("deg")));
  const auto second = share_of(words[1], is_rgb ? 255 : 100);
  const auto third = share_of(words[2], is_rgb ? 255 : 100);
  const auto alpha = share_of(words[3], 1);
  if (!first || !second || !third || !alpha) return std::nullopt;
  if (is_rgb) return Color{*first, *second, *third, *alpha};

  const auto channel = [hue = *first, saturation = *second, lightness = *third](double own_hue) {
    const double degrees_away = std::abs(std::remainder(hue - own_hue, 360));
    return lightness + (saturation * std::min(lightness, 1 - lightness) *
                        std::clamp(3 - (degrees_away / 30), -1.0, 1.0));
  };
  return Color{channel(0), channel(120), channel(240), *alpha};
}

}  // namespace

std::optional<Color> find_color(std::string_view css) {
  const std::string text = to_lower(trimmed(css));
  if (text.starts_with('#')) return from_hexadecimal(text.substr(1));
  if (const std::size_t open = text.find('('); open != std::string::npos && text.ends_with(')'))
    return from_function(text.substr(0, open), text.substr(open + 1, text.size() - open - 2));
  for (const std::string_view entry : split(trimmed(kNamedColors), ' ')) {
    if (entry.substr(0, entry.find('#')) == text)
      return from_hexadecimal(entry.substr(text.size() + 1));
  }
  return std::nullopt;
}

Color parse_color(std::string_view css) {
  if (const std::optional<Color> color = find_color(css)) return *color;
  const std::string text = to_lower(trimmed(css));
  std::vector<std::string_view> names;
  if (text.find_first_of("#(") == std::string::npos) {
    for (const std::string_view entry : split(trimmed(kNamedColors), ' '))
      names.push_back(entry.substr(0, entry.find('#')));
  }
  const std::string guess =
      from_hexadecimal(text) ? "#" + text : std::string(nearest_word(text, names));
  if (!guess.empty()) fail(R"("{}" is no colour; did you mean "{}"?)", css, guess);
  fail(
      R"x("{}" is no colour; write it as in "#2b2118", "#ffffff80", "teal" or "rgb(0 0 0 / 50%)")x",
      css);
}

}  // namespace isoglyph
