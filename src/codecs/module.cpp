#include "codecs/parts.hpp"

extern "C" __attribute__((visibility("default"))) const isoglyph::Codecs* isoglyph_codecs() {
  using namespace isoglyph::codecs;
  static constexpr isoglyph::Codecs kCodecs{open_webp, webp_chunk, open_tiff, tiff_metadata,
                                            conversion_to_srgb};
  return &kCodecs;
}
