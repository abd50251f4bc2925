#include "host/picture_metadata.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>

#include <zlib.h>

#include "font/big_endian.hpp"

namespace isoglyph {
namespace {

/// libpng's limit for a chunk that is not pixels. The largest profiles are a third of it.
constexpr std::size_t kMaxMetadataBytes = 8'000'000;
constexpr std::string_view kExifWord("Exif\0\0", 6);

/// The chunk has a name, a zero, a method, and then the zlib stream.
std::string profile_in_iccp(std::string_view chunk) {
  const std::string_view packed = BigEndian(chunk).from(chunk.find('\0') + 2).first(chunk.size());
  // Left unwritten, so that a usual profile touches only a few pages of it.
  const auto profile = std::make_unique_for_overwrite<std::array<char, kMaxMetadataBytes>>();
  uLongf size = kMaxMetadataBytes;
  const int status =
      uncompress(reinterpret_cast<Bytef*>(profile->data()), &size,
                 reinterpret_cast<const Bytef*>(packed.data()), static_cast<uLong>(packed.size()));
  return {profile->data(), status == Z_OK ? size : 0};
}

double png_fraction(std::string_view chunk, std::size_t index) {
  return BigEndian(chunk).u32(4 * index) / 1e5;
}

/// Empty if the chunk is damaged, or has those of sRGB.
std::optional<std::array<double, 8>> chromaticities_in_chrm(std::string_view chunk) {
  std::array<double, 8> points{};
  if (chunk.size() != 4 * points.size()) return std::nullopt;
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = png_fraction(chunk, i);
  const auto is_near = [](double a, double b) { return std::abs(a - b) < 0.001; };
  if (std::ranges::equal(points, kSrgbChromaticities, is_near)) return std::nullopt;
  return points;
}

/// Fewer at the file's end.
std::string next_bytes(const ByteReader& file, std::size_t count) {
  std::string bytes(count, 0);
  bytes.resize(file(bytes));
  return bytes;
}

}  // namespace

int orientation_in_exif(std::string_view exif) {
  constexpr std::uint32_t kOrientationTag = 0x112;
  constexpr std::size_t kEntryBytes = 12;
  if (exif.starts_with(kExifWord)) exif.remove_prefix(kExifWord.size());
  const bool is_little_endian = exif.starts_with("II");
  const auto number_at = [&](BigEndian bytes, std::size_t at, std::size_t size) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < size; ++i)
      number = (number << 8U) | bytes.u8(at + (is_little_endian ? size - 1 - i : i));
    return number;
  };
  const BigEndian directory = BigEndian(exif).from(number_at(BigEndian(exif), 4, 4));
  for (std::size_t i = 0; i < number_at(directory, 0, 2); ++i) {
    const BigEndian entry = directory.from(2 + (i * kEntryBytes));
    if (number_at(entry, 0, 2) != kOrientationTag) continue;
    const std::uint32_t orientation = number_at(entry, 8, 2);
    return orientation >= 1 && orientation <= 8 ? static_cast<int>(orientation) : 1;
  }
  return 1;
}

PictureMetadata read_png_metadata(const ByteReader& file) {
  std::map<std::string, std::string> chunks;
  next_bytes(file, 8);
  while (true) {
    const std::string header = next_bytes(file, 8);
    const std::size_t size = BigEndian(header).u32(0);
    if (header.size() < 8 || header.ends_with("IDAT") || size > kMaxMetadataBytes) break;
    const std::string type = header.substr(4);
    std::string chunk = next_bytes(file, size);
    if (std::ranges::count(std::array{"eXIf", "iCCP", "sRGB", "gAMA", "cHRM"}, type) > 0)
      chunks.emplace(type, std::move(chunk));
    next_bytes(file, 4);
  }
  PictureMetadata metadata{.orientation = orientation_in_exif(chunks["eXIf"])};
  if (chunks.contains("iCCP")) metadata.icc_profile = profile_in_iccp(chunks["iCCP"]);
  if (!metadata.icc_profile.empty() || chunks.contains("sRGB")) return metadata;
  const double gamma = png_fraction(chunks["gAMA"], 0);
  if (gamma == 0) return metadata;
  metadata.chromaticities = chromaticities_in_chrm(chunks["cHRM"]);
  // Many programs write a gamma of 1/2.2 when they mean sRGB.
  const bool means_srgb = !metadata.chromaticities && std::abs((gamma * 2.2) - 1) < 0.05;
  if (!means_srgb) metadata.gamma = gamma;
  return metadata;
}

PictureMetadata read_jpeg_metadata(const ByteReader& file) {
  constexpr std::string_view kIccWord("ICC_PROFILE\0", 12);
  constexpr std::uint32_t kFirstFrame = 0xFFC0;
  constexpr std::uint32_t kStartOfScan = 0xFFDA;
  constexpr std::uint32_t kExifSegment = 0xFFE1;
  constexpr std::uint32_t kIccSegment = 0xFFE2;
  PictureMetadata metadata;
  std::optional<int> orientation;
  std::map<std::uint32_t, std::string> profile_parts;
  next_bytes(file, 2);
  while (true) {
    std::string header = next_bytes(file, 4);
    // Any number of these bytes may come before a marker.
    while (header.starts_with("\xFF\xFF")) header = header.substr(1) + next_bytes(file, 1);
    const std::uint32_t marker = BigEndian(header).u16(0);
    const std::uint32_t size = BigEndian(header).u16(2);
    if (marker < kFirstFrame || marker == kStartOfScan || size < 2) break;
    const std::string segment = next_bytes(file, size - 2);
    // Of the markers up to 0xFFCB, only 0xFFC4 and 0xFFC8 start no frame.
    if (marker == kFirstFrame || (marker <= 0xFFCB && marker % 4 != 0))
      metadata.is_cmyk = BigEndian(segment).u8(5) == 4;
    if (marker == kExifSegment && segment.starts_with(kExifWord) && !orientation)
      orientation = orientation_in_exif(segment);
    if (marker == kIccSegment && segment.starts_with(kIccWord) &&
        segment.size() > kIccWord.size() + 2)
      profile_parts[BigEndian(segment).u8(kIccWord.size())] = segment.substr(kIccWord.size() + 2);
  }
  metadata.orientation = orientation.value_or(1);
  for (const auto& [number, part] : profile_parts) metadata.icc_profile += part;
  return metadata;
}

}  // namespace isoglyph
