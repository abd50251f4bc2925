#include <algorithm>

#include "api/c_handles.hpp"
#include "isoglyph/text_geometry.h"

using namespace isoglyph;

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's.
struct isoglyph_text_geometry {
  TextGeometry own;
  std::vector<isoglyph_link> links{};
  std::vector<isoglyph_icon> icons{};
  isoglyph_text_contents contents{};
};

namespace {

isoglyph_point to_c_point(TextGeometry::Point point) { return {point.x, point.y}; }

isoglyph_quad to_c_quad(const TextGeometry::Quad& quad) {
  return {{to_c_point(quad[0]), to_c_point(quad[1]), to_c_point(quad[2]), to_c_point(quad[3])}};
}

Caret from_c_caret(const isoglyph_caret& caret) { return {caret.byte, caret.is_upstream != 0}; }
isoglyph_caret to_c_caret(Caret caret) { return {caret.byte, caret.is_upstream ? 1 : 0}; }

isoglyph_text_geometry* new_geometry(const TextGeometry& own, const Layout& layout) {
  auto geometry = std::make_unique<isoglyph_text_geometry>(isoglyph_text_geometry{own});
  for (const auto& [target, begin, end] : own.links())
    geometry->links.push_back({target.c_str(), begin, end});
  for (const auto& [name, byte, quad] : own.icons())
    geometry->icons.push_back({name.c_str(), byte, to_c_quad(quad)});
  geometry->contents = {own.text().c_str(),     own.text().size(),       geometry->links.data(),
                        geometry->links.size(), geometry->icons.data(),  geometry->icons.size(),
                        layout.scale,           layout.overflows ? 1 : 0};
  return geometry.release();
}

/// A geometry stores no error message, because threads share it.
int with_geometry(const isoglyph_text_geometry* geometry, const auto& work) {
  struct {
    std::string error;
    int error_code = 0;
  } unseen;
  return guarded(&unseen, [&] { work(given(geometry)->own); });
}

}  // namespace

int isoglyph_get_text_geometry(isoglyph_context* context, size_t index,
                               isoglyph_text_geometry** geometry) {
  return guarded(context, [&] {
    isoglyph_text_geometry*& result = *given(geometry);
    const TextGeometry own = context->typesetter.text_geometry(context->label(index));
    result = new_geometry(own, context->typesetter.lay_out(context->label(index)));
  });
}

int isoglyph_batch_get_text_geometry(isoglyph_batch* batch, isoglyph_label_id label,
                                     isoglyph_text_geometry** geometry) {
  return guarded(batch, [&] {
    isoglyph_text_geometry*& result = *given(geometry);
    const TextGeometry own = batch->labels.text_geometry(LabelId{label});
    result = new_geometry(own, batch->labels.lay_out(LabelId{label}));
  });
}

void isoglyph_text_geometry_destroy(isoglyph_text_geometry* geometry) { delete geometry; }

const isoglyph_text_contents* isoglyph_contents_of(const isoglyph_text_geometry* geometry) {
  return geometry != nullptr ? &geometry->contents : nullptr;
}

int isoglyph_caret_at(const isoglyph_text_geometry* geometry, double x, double y,
                      isoglyph_caret* caret) {
  return with_geometry(
      geometry, [&](const TextGeometry& own) { *given(caret) = to_c_caret(own.caret_at(x, y)); });
}

int isoglyph_shape_of_caret(const isoglyph_text_geometry* geometry, const isoglyph_caret* caret,
                            isoglyph_caret_shape* shape) {
  return with_geometry(geometry, [&](const TextGeometry& own) {
    const auto [top, bottom, line, along, is_rtl] = own.shape_of(from_c_caret(*given(caret)));
    *given(shape) = {to_c_point(top), to_c_point(bottom), line, along, is_rtl ? 1 : 0};
  });
}

int isoglyph_move_caret(const isoglyph_text_geometry* geometry, isoglyph_caret* caret, int step,
                        const double* goal) {
  static_assert(ISOGLYPH_CARET_NEXT_WORD == static_cast<int>(CaretMove::next_word));
  return with_geometry(geometry, [&](const TextGeometry& own) {
    const Caret from = from_c_caret(*given(caret));
    *caret = to_c_caret(own.move(from, to_enum("caret move", step, CaretMove::next_word),
                                 goal != nullptr ? std::optional(*goal) : std::nullopt));
  });
}

int isoglyph_quads_of(const isoglyph_text_geometry* geometry, size_t begin, size_t end,
                      isoglyph_quad* quads, size_t capacity, size_t* count) {
  return with_geometry(geometry, [&](const TextGeometry& own) {
    const std::vector<TextGeometry::Quad> all = own.quads_of(begin, end);
    *given(count) = all.size();
    for (std::size_t i = 0; i < std::min(capacity, all.size()); ++i)
      given(quads)[i] = to_c_quad(all[i]);
  });
}

const isoglyph_link* isoglyph_link_at(const isoglyph_text_geometry* geometry, double x, double y) {
  const TextGeometry::Link* link = geometry != nullptr ? geometry->own.link_at(x, y) : nullptr;
  return link != nullptr
             ? &geometry->links[static_cast<std::size_t>(link - geometry->own.links().data())]
             : nullptr;
}
