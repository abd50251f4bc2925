#pragma once

#include <memory>
#include <optional>
#include <span>

#include "isoglyph/draw_list.hpp"
#include "isoglyph/label.hpp"
#include "isoglyph/text_geometry.hpp"

namespace isoglyph {

struct TypesetterOptions {
  /// A page of the glyph atlas takes 4 MB. When all are full, unused glyphs are evicted.
  int max_atlas_pages = 16;
  OnWarning on_warning{};      ///< Receives each distinct warning once.
  std::optional<Host> host{};  ///< Without a host, names are files and installed fonts.
};

struct FrameOptions {
  /// The zoom at which the list will be drawn: about how many pixels of the target one pixel of the
  /// labels will cover. It chooses the resolution of the glyphs' fields, and does not resize the
  /// text. The text stays clean from a quarter of this zoom to four times it.
  double scale = 1;
  double time_seconds = 0;  ///< For animations, and for styles with noise.
};

/// Turns labels into draw lists. A Typesetter keeps its layouts and its glyph atlas from call to
/// call, so text that it has seen costs no allocation. Use it from one thread at a time.
class ISOGLYPH_API Typesetter {
 public:
  ISOGLYPH_ABI explicit Typesetter(TypesetterOptions options = {});
  Typesetter(const Typesetter&) = delete;
  Typesetter(Typesetter&&) noexcept;
  Typesetter& operator=(const Typesetter&) = delete;
  Typesetter& operator=(Typesetter&&) noexcept;
  ~Typesetter();

  /// Measures a label, and makes no fields. The result is valid until the next call on the
  /// Typesetter.
  const Layout& lay_out(const Label& label);
  /// The label's carets, selections, links and icons.
  TextGeometry text_geometry(const Label& label);

  /// Makes a list that draws first all the halos that read the map, then all the other effects, and
  /// last all the letters. Within each of those steps the labels keep their order. The list is
  /// valid until the next call of `prepare`.
  const DrawList& prepare(std::span<const Label> labels, FrameOptions frame = {});

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace isoglyph
