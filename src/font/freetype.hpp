#pragma once

#include <memory>
#include <string_view>
#include <utility>

#include <freetype/freetype.h>
#include <freetype/ftparams.h>

namespace isoglyph {

/// FreeType's view of a font's bytes, which must outlive it. It holds the glyph that was loaded
/// last, so it is for one thread at a time.
class FreeTypeFace {
 public:
  FreeTypeFace(std::string_view bytes, int index) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
    library_.reset(library);
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                           static_cast<FT_Long>(bytes.size()), index, &face_) != 0)
      face_ = nullptr;
    if (face_ != nullptr) uncover_outlines(bytes, index);
  }

  /// Null if the bytes have no such face.
  [[nodiscard]] FT_Face get() const { return face_; }
  FT_Face operator->() const { return face_; }
  [[nodiscard]] FT_Library library() const { return library_.get(); }

 private:
  /// FreeType hides the outlines of a font that also has sbix. Since 2.12 it can be asked not to.
  void uncover_outlines([[maybe_unused]] std::string_view bytes, [[maybe_unused]] int index) {
#ifdef FT_PARAM_TAG_IGNORE_SBIX
    if (!FT_HAS_SBIX(face_)) return;
    FT_Parameter ignore_sbix{FT_PARAM_TAG_IGNORE_SBIX, nullptr};
    const FT_Open_Args source{.flags = FT_OPEN_MEMORY | FT_OPEN_PARAMS,
                              .memory_base = reinterpret_cast<const FT_Byte*>(bytes.data()),
                              .memory_size = static_cast<FT_Long>(bytes.size()),
                              .num_params = 1,
                              .params = &ignore_sbix};
    if (FT_Face other = nullptr; FT_Open_Face(library(), &source, index, &other) == 0)
      FT_Done_Face(std::exchange(face_, other));
#endif
  }

  struct Close {
    void operator()(FT_Library library) const { FT_Done_FreeType(library); }
  };
  std::unique_ptr<FT_LibraryRec_, Close> library_;  ///< It owns the face.
  FT_Face face_ = nullptr;
};

}  // namespace isoglyph
