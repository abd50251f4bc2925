#pragma once

#include <memory>
#include <span>

#include "isoglyph/draw_list.hpp"
#include "isoglyph/label.hpp"

namespace isoglyph {

struct TypesetterOptions {
  int max_atlas_pages = 16;  ///< A page is 4 MB. Past this, glyphs that are not in use make room.
  OnWarning on_warning{};    ///< Told of each thing once.
};

struct FrameOptions {
  /// About how many pixels of the target a pixel of the labels will cover. It picks the fields'
  /// resolution: they stay clean from a quarter of this scale to four times it.
  double scale = 1;
  double time_seconds = 0;  ///< For styles with noise.
};

/// Turns labels into draw lists. It keeps fonts, layouts and an atlas from call to call, so
/// unchanged text costs no allocation. For one thread at a time.
class ISOGLYPH_API Typesetter {
 public:
  explicit Typesetter(TypesetterOptions options = {});
  Typesetter(const Typesetter&) = delete;
  Typesetter(Typesetter&&) noexcept;
  Typesetter& operator=(const Typesetter&) = delete;
  Typesetter& operator=(Typesetter&&) noexcept;
  ~Typesetter();

  /// Valid until the next call of either function.
  const Layout& lay_out(const Label& label);

  /// The halos that are made from the map; then the other effects, and then the letters, each in
  /// the order given. Valid until the next call of this.
  const DrawList& prepare(std::span<const Label> labels, FrameOptions frame = {});

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace isoglyph
