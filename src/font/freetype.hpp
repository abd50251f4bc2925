#pragma once

#include <memory>
#include <string_view>

#include <freetype/freetype.h>

namespace isoglyph {

/// FreeType's view of a font's bytes, which must outlive it. It holds the glyph that was loaded
/// last, so it is for one thread at a time.
class FreeTypeFace {
 public:
  FreeTypeFace(std::string_view bytes, int index) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
    library_.reset(library);
    // FreeType would hide the outlines of a font that also has sbix. This is the value of
    // FT_PARAM_TAG_IGNORE_SBIX, which older versions lack and pass over.
    FT_Parameter ignore_sbix{FT_MAKE_TAG('i', 's', 'b', 'x'), nullptr};
    const FT_Open_Args source{.flags = FT_OPEN_MEMORY | FT_OPEN_PARAMS,
                              .memory_base = reinterpret_cast<const FT_Byte*>(bytes.data()),
                              .memory_size = static_cast<FT_Long>(bytes.size()),
                              .num_params = 1,
                              .params = &ignore_sbix};
    if (FT_Open_Face(library, &source, index, &face_) != 0) face_ = nullptr;
  }

  /// Null if the bytes have no such face.
  [[nodiscard]] FT_Face get() const { return face_; }
  FT_Face operator->() const { return face_; }
  [[nodiscard]] FT_Library library() const { return library_.get(); }

 private:
  struct Close {
    void operator()(FT_Library library) const { FT_Done_FreeType(library); }
  };
  std::unique_ptr<FT_LibraryRec_, Close> library_;  ///< It owns the face.
  FT_Face face_ = nullptr;
};

}  // namespace isoglyph
