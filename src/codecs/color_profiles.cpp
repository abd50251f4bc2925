#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

#include <lcms2.h>

#include "codecs/parts.hpp"

namespace isoglyph::codecs {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using Transform = std::shared_ptr<void>;

/// The many profiles that call themselves sRGB differ from each other by up to this many levels.
constexpr int kMostLevelsUnseen = 2;

Profile profile_of_png(const PictureMetadata& metadata) {
  const std::array<double, 8> at = metadata.chromaticities.value_or(kSrgbChromaticities);
  const cmsCIExyY white{at[0], at[1], 1};
  const cmsCIExyYTRIPLE primaries{{at[2], at[3], 1}, {at[4], at[5], 1}, {at[6], at[7], 1}};
  const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
      cmsBuildGamma(nullptr, 1 / metadata.gamma.value_or(1)), cmsFreeToneCurve);
  const std::array curves{curve.get(), curve.get(), curve.get()};
  return {curve ? cmsCreateRGBProfile(&white, &primaries, curves.data()) : nullptr,
          cmsCloseProfile};
}

Profile profile_of(const PictureMetadata& metadata) {
  const std::string& bytes = metadata.icc_profile;
  if (bytes.empty()) return profile_of_png(metadata);
  return {cmsOpenProfileFromMem(bytes.data(), static_cast<cmsUInt32Number>(bytes.size())),
          cmsCloseProfile};
}

bool changes_colors(const ToSrgb& convert) {
  constexpr int kStep = 15;
  std::vector<std::uint8_t> before;
  for (int red = 0; red <= 255; red += kStep) {
    for (int green = 0; green <= 255; green += kStep) {
      for (const int blue : {0, red, 255}) {
        for (const int level : {red, green, blue, 255})
          before.push_back(static_cast<std::uint8_t>(level));
      }
    }
  }
  std::vector<std::uint8_t> after = before;
  convert(after);
  return !std::ranges::equal(before, after,
                             [](int a, int b) { return std::abs(a - b) <= kMostLevelsUnseen; });
}

/// A grey picture has its level in all three colours, so a table of levels converts it.
ToSrgb conversion_of_grey(const Transform& transform) {
  std::array<std::uint8_t, 256> greys{};
  std::iota(greys.begin(), greys.end(), std::uint8_t{0});
  std::array<std::array<std::uint8_t, 4>, 256> table{};
  cmsDoTransform(transform.get(), greys.data(), table.data(), 256);
  return [table](std::span<std::uint8_t> pixels) {
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      if (i % 4 != 3) pixels[i] = table[pixels[i]][1];
    }
  };
}

}  // namespace

ToSrgb conversion_to_srgb(const PictureMetadata& metadata) {
  const Profile from = profile_of(metadata);
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  if (!from || !srgb) return {};
  const bool is_grey = !metadata.is_cmyk && cmsGetColorSpace(from.get()) == cmsSigGrayData;
  cmsUInt32Number format = is_grey ? TYPE_GRAY_8 : TYPE_RGBA_8;
  if (metadata.is_cmyk) format = TYPE_CMYK_8_REV;
  // Little CMS refuses a profile that is for other channels than the format's.
  cmsHTRANSFORM made =
      cmsCreateTransform(from.get(), format, srgb.get(), TYPE_RGBA_8, INTENT_PERCEPTUAL, 0);
  if (made == nullptr) return {};
  const Transform transform(made, cmsDeleteTransform);
  const ToSrgb convert =
      is_grey ? conversion_of_grey(transform) : [transform](std::span<std::uint8_t> pixels) {
        cmsDoTransform(transform.get(), pixels.data(), pixels.data(),
                       static_cast<cmsUInt32Number>(pixels.size() / 4));
      };
  return metadata.is_cmyk || changes_colors(convert) ? convert : nullptr;
}

}  // namespace isoglyph::codecs
