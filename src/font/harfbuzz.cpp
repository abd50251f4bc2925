#include "font/harfbuzz.hpp"

#include <vector>

namespace isoglyph {

HarfBuzzFont to_harfbuzz(const Font& font) {
  // HarfBuzz cannot open WOFF, so FreeType hands it the tables.
  const auto read_table = [](hb_face_t*, hb_tag_t tag, void* user) {
    const std::string bytes = tag == 0 ? "" : static_cast<const Font*>(user)->table(tag);
    return hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()),
                          HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr);
  };
  // NOLINTNEXTLINE(*-const-cast): C's user data is never const.
  hb_face_t* face = hb_face_create_for_tables(read_table, const_cast<Font*>(&font), nullptr);
  HarfBuzzFont result(hb_font_create(face), hb_font_destroy);
  hb_face_destroy(face);

  std::vector<float> coordinates;
  for (const Axis& axis : font.axes()) coordinates.push_back(static_cast<float>(axis.value));
  if (!coordinates.empty()) {
    hb_font_set_var_coords_design(result.get(), coordinates.data(),
                                  static_cast<unsigned>(coordinates.size()));
  }
  return result;
}

}  // namespace isoglyph
