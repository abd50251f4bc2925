#pragma once

#include <filesystem>
#include <map>

#include "label/arrangement.hpp"
#include "label/runtime_atlas.hpp"
#include "style/field_plan.hpp"

namespace isoglyph {

/// Puts what labels need into the run-time atlas, on first use.
class FieldStore {
 public:
  FieldStore(int max_pages, Host host) : atlas_(max_pages), host_(std::move(host)) {}

  RuntimeAtlas& atlas() { return atlas_; }

  /// Its lengths are from the pen of the part's first glyph. `slant` leans the outlines.
  const RuntimeAtlas::Entry& generated(const ShapedText& text, const Part& part,
                                       const FieldSpec& spec, double slant);
  /// A part that is bent. Its lengths are from the label's position, in units of `letter_em`.
  const RuntimeAtlas::Entry& generated(const Arrangement& arrangement, std::size_t part,
                                       const FieldSpec& spec, double letter_em);
  /// A glyph of a baked atlas, with all four channels filled in. Its ink is its quad.
  const RuntimeAtlas::Entry& copied(const ShapedText& text, const Part& part);
  /// Premultiplied, reduced towards this height, with one more texel all round so that it repeats.
  const RuntimeAtlas::Entry& texture(const std::filesystem::path& path, double height_pixels);

 private:
  struct Texture {
    std::uint64_t id = 0;
    Image<std::uint8_t> picture;
  };
  const RuntimeAtlas::Entry& generate(const RuntimeAtlas::Key& key, const Shape& shape,
                                      const FieldSpec& spec, double flatness_texels);

  RuntimeAtlas atlas_;
  Host host_;
  FieldScratch scratch_;
  std::map<std::filesystem::path, Texture> textures_;
};

}  // namespace isoglyph
