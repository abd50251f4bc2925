#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/system.hpp"

namespace isoglyph {

/// The x and y of white, red, green and blue.
inline constexpr std::array kSrgbChromaticities{0.3127, 0.3290, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06};

/// What a picture's file says about how to show its pixels.
struct PictureMetadata {
  int orientation = 1;  ///< From 1 to 8, as in EXIF and TIFF. 1 is upright.
  std::string icc_profile{};
  /// From a PNG that has no profile: the exponent that encodes light, such as 0.45455.
  std::optional<double> gamma{};
  std::optional<std::array<double, 8>> chromaticities{};  ///< Only with a gamma.
  bool is_cmyk = false;

  [[nodiscard]] bool describes_colors() const { return !icc_profile.empty() || gamma; }
};

/// Converts pixels of four bytes to sRGB, in place. RGBA keeps its alpha. CMYK is as Adobe's
/// programs store it, with 255 for no ink, and its fourth byte is left as it is.
using ToSrgb = std::function<void(std::span<std::uint8_t> pixels)>;

/// The module that links libwebp, libtiff and Little CMS. `name` is for messages. Any thread may
/// call it.
struct Codecs {
  /// Of an animation, the first frame.
  PictureRows (*open_webp)(const std::string& name, std::string_view bytes);
  /// A chunk such as "ICCP". Empty if there is none.
  std::string (*webp_chunk)(std::string_view bytes, const char* type);
  /// The first image, in the order in which it is stored.
  PictureRows (*open_tiff)(const std::string& name, std::string bytes);
  PictureMetadata (*tiff_metadata)(std::string_view bytes);
  /// Empty if the colours are sRGB already. As in a browser, so is a profile that cannot be read.
  ToSrgb (*conversion_to_srgb)(const PictureMetadata& metadata);
};

/// The module's one export, which takes nothing and returns `const Codecs*`.
inline constexpr const char* kCodecsEntryPoint = "isoglyph_codecs";

}  // namespace isoglyph
