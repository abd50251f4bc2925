#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "isoglyph/host.hpp"

// What the host layer adds to the engine. A build with no host layer has no System.

namespace isoglyph {

class Gis;
class GpuCanvas;
class Services;

/// Fills a buffer with a file's next bytes. Returns how many there were, which is fewer than the
/// buffer's size only at the file's end.
using ByteReader = std::function<std::size_t(std::span<char> buffer)>;

/// A picture that is being decoded, row by row.
struct PictureRows {
  int width = 0;
  int height = 0;
  /// Takes each row once, in order. Row 0 is the top.
  std::function<void(int row, std::uint8_t* rgba)> read{};
};

/// What makes a viewer show a picture's file otherwise than as its stored RGB.
struct PictureTraits {
  bool is_turned = false;     ///< Or mirrored, by its orientation.
  bool is_recolored = false;  ///< Visibly, by its colour profile or its gamma.
  bool is_cmyk = false;
};

struct FontLocation {
  std::filesystem::path path;
  int face = 0;  ///< As FreeType counts: the upper 16 bits pick a named instance.

  bool operator==(const FontLocation&) const = default;
};

/// The weight, width and slant of a face within its family.
struct FontTraits {
  double weight = 400;  ///< 400 is regular, and 700 is bold.
  double width_percent = 100;
  bool is_italic = false;  ///< Or oblique.
};

/// Asks for an installed font that draws a grapheme cluster, and goes well with a given face.
struct FallbackQuery {
  std::u32string_view characters;
  std::string script;  ///< The cluster's ISO 15924 code, such as "Arab".
  std::string language;
  std::string family;
  FontTraits traits;
  std::span<const FontLocation> rejected;  ///< Earlier answers that could not be opened.
  bool prefers_color = false;              ///< Colour fonts are tried first, and otherwise last.
};

/// Files, installed fonts, threads, the GPU and GDAL. Any thread may call it.
class System {
 public:
  System() = default;
  System(const System&) = delete;
  System(System&&) = delete;
  System& operator=(const System&) = delete;
  System& operator=(System&&) = delete;
  virtual ~System() = default;

  virtual bool has_file(const std::filesystem::path& path) = 0;
  /// A string that changes whenever the file does.
  virtual std::string file_version(const std::filesystem::path& path) = 0;
  virtual std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) = 0;
  /// For a file of which only small parts may be needed, as with a font.
  virtual Bytes map_file(const std::filesystem::path& path) = 0;
  /// For a file that need not be in memory all at once, as with a poster's background.
  virtual ByteReader open_file(const std::filesystem::path& path) = 0;

  /// `name` is a family ("Noto Sans"), a full name ("Noto Sans Bold"), a family with a style ("Noto
  /// Sans:bold"), or sans-serif, serif or monospace. A font that is not installed is an error, and
  /// is never replaced by another.
  virtual FontLocation find_font(const std::string& name) = 0;
  virtual std::optional<FontLocation> find_fallback(const FallbackQuery& query) = 0;
  /// Names that `find_font` takes, sorted: each family, and each family with its other styles.
  virtual std::vector<std::string> list_fonts() = 0;

  virtual Executor make_executor() = 0;
  virtual std::unique_ptr<GpuCanvas> make_gpu_canvas() = 0;

  /// Loads GDAL and PROJ on the first call. Without them, it fails with a message that says what
  /// to install, and that starts with `purpose`, such as "reading roads.shp".
  virtual Gis& gis(const std::string& purpose) = 0;

  /// A resource or a file. With `uses_metadata` it is turned upright, and converted to sRGB.
  virtual PictureRows open_picture(const std::filesystem::path& path, Services& services,
                                   bool uses_metadata) = 0;
  virtual PictureTraits picture_traits(const std::filesystem::path& path, Services& services) = 0;
};

}  // namespace isoglyph
