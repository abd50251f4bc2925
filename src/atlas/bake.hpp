#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "atlas/atlas.hpp"
#include "image/image.hpp"

namespace isoglyph {

/// A glyph whose strokes are too thin for the atlas's size to be sure of keeping them.
struct ThinGlyph {
  const AtlasFont* font = nullptr;
  const AtlasGlyph* glyph = nullptr;
  double stroke_texels = 0;
  double safe_texels_per_em = 0;
};

/// Names the first few. There must be at least one.
std::string describe_thin_glyphs(std::span<const ThinGlyph> thin);

template <class T>
struct AtlasPages {
  std::vector<Image<T>> pages;
  std::vector<ThinGlyph> thin_glyphs;  ///< Thinnest first.
};

/// Called from any of the threads.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

/// Makes the fields in parallel, as bytes or floats. A glyph's texels depend on nothing but that
/// glyph. The type and the range come from `atlas`, and the rest from `options`.
template <class T>
AtlasPages<T> bake(const Atlas& atlas, FieldOptions options, const Progress& progress = {});

}  // namespace isoglyph
