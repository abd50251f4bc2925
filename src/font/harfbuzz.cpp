#include "font/harfbuzz.hpp"

#include <vector>

namespace isoglyph {

namespace {

// HarfBuzz cannot open WOFF, so FreeType hands it the tables.
hb_blob_t* read_table(hb_face_t* /*face*/, hb_tag_t tag, void* font) {
  const std::string bytes = tag == 0 ? "" : static_cast<const Font*>(font)->table(tag);
  return hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_DUPLICATE,
                        nullptr, nullptr);
}

hb_blob_t* read_unless_substituting(hb_face_t* face, hb_tag_t tag, void* font) {
  return tag == tag_of("GSUB") || tag == tag_of("morx") ? nullptr : read_table(face, tag, font);
}

}  // namespace

HarfBuzzFont to_harfbuzz(const Font& font, Substitutions substitutions) {
  const auto reader = substitutions == Substitutions::kept ? read_table : read_unless_substituting;
  // NOLINTNEXTLINE(*-const-cast): C's user data is never const.
  const hb::unique_ptr face(hb_face_create_for_tables(reader, const_cast<Font*>(&font), nullptr));
  HarfBuzzFont result(hb_font_create(face));

  std::vector<float> coordinates;
  for (const Axis& axis : font.axes()) coordinates.push_back(static_cast<float>(axis.value));
  if (!coordinates.empty()) {
    hb_font_set_var_coords_design(result.get(), coordinates.data(),
                                  static_cast<unsigned>(coordinates.size()));
  }
  return result;
}

}  // namespace isoglyph
