#pragma once

#include <optional>
#include <span>

#include "image/stretched_rows.hpp"
#include "isoglyph/renderers.hpp"
#include "isoglyph/scene.hpp"

namespace isoglyph {

/// One colour or one image. A scene's layer that has both becomes two of these.
struct FlatLayer {
  std::string name;
  Color color;
  std::filesystem::path image;
  double opacity = 1;
  bool is_lowest = false;
  std::vector<Scene::Dot> dots{};  ///< If it has any, its colour is only on those.
  bool uses_metadata = false;      ///< Of its image.

  [[nodiscard]] PictureReader open_image(const Host& host) const {
    return {image, host, uses_metadata};
  }

  /// Whether a knockout of these layers takes it away.
  [[nodiscard]] bool is_erased_by(std::span<const std::string> layers) const;
};

/// From the bottom up.
std::vector<FlatLayer> flatten_layers(const Scene::Background& background);
/// For a scene that does not say whether to use its images' metadata.
void warn_of_unused_metadata(const Scene::Background& background, const Host& host,
                             const OnWarning& on_warning);
/// Fails unless a knockout of these layers has something to erase.
void require_layers(std::span<const FlatLayer> flat_layers, std::span<const std::string> layers);

/// A background at the size that it is drawn, a few rows at a time, so that a poster's layers need
/// not fit in memory.
class BackgroundRows {
 public:
  /// `frame` has the picture's size and place.
  BackgroundRows(std::span<const FlatLayer> flat_layers, const CpuTarget& frame, const Host& host);

  /// The rows only move down, and skip none.
  void move_to(int top, int bottom);
  /// Lays those rows of the layers into the first ones of `out`.
  void compose(ImageView<std::uint8_t> out,
               std::optional<std::span<const std::string>> without = {}) const;

 private:
  struct Source {
    const FlatLayer* flat_layer = nullptr;
    std::optional<StretchedRows> file;
    std::vector<std::uint8_t> painted;  ///< One row of a colour, or all the rows of its dots.
    ImageView<const std::uint8_t> rows;
  };
  std::vector<Source> sources_;
  CpuTarget frame_;
  int row_count_ = 0;
};

/// The layers that a map lacks, unless it is the whole one.
using Knockout = std::optional<std::vector<std::string>>;

/// A picture for each.
std::vector<Bitmap> compose_maps(std::span<const FlatLayer> flat_layers, const CpuTarget& frame,
                                 std::span<const Knockout> knockouts, const Host& host);

}  // namespace isoglyph
