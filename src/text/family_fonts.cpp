// The part of FontLibrary that chooses among the files of a family, and waits for them.

#include <algorithm>

#include "base/services.hpp"
#include "text/font_library.hpp"

namespace isoglyph {

bool FontLibrary::follow_families() {
  if (families_ == nullptr || std::exchange(revision_, families_->revision()) == revision_)
    return false;
  lists_.clear();
  variants_.clear();
  ++epoch_;
  return true;
}

void FontLibrary::require_all_fonts() const {
  if (awaits_a_font_) throw FontIsLoading();
}

/// Returns null while the file is loading.
const Typeface* FontLibrary::open_face(const FamilyFace& face, const FamilyRequest& request) {
  if (const auto known = damaged_.find(face.resource); known != damaged_.end())
    throw UnusableFont(known->second.code(), known->second.what());
  if (!families_->is_ready(face)) {
    awaits_a_font_ = true;
    return nullptr;
  }
  const Typeface* typeface = nullptr;
  try {
    FontRequest font{face.resource, request.face ? request.face : face.face, face.axes};
    for (const AxisSetting& setting : request.axes) font.axes.push_back(setting);
    typeface = &open(font);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::bad_font) throw;
    damaged_.emplace(face.resource, error);
    throw UnusableFont(error.code(), error.what());
  }
  const std::optional<double> weight =
      face.weights ? face.weight_nearest(request.weight.value_or(kRegularWeight)) : request.weight;
  return &instance_of(*typeface, weight, request.is_italic);
}

/// The face that gives a family's line height: as in CSS, the one that has the space.
const Typeface* FontLibrary::open_first_face(const FamilyRequest& request) {
  const double weight = request.weight.value_or(kRegularWeight);
  const bool is_italic = request.is_italic.value_or(false);
  std::vector<const FamilyFace*> faces = nearest_faces(*request.family, U" ", weight, is_italic);
  if (faces.empty()) faces = nearest_faces(*request.family, {}, weight, is_italic);
  const Typeface* typeface = open_face(*faces.front(), request);
  if (typeface != nullptr) first_faces_.insert_or_assign(typeface->id, request);
  return typeface;
}

/// An I/O error gets no warning, because the host has already reported the failed download.
void FontLibrary::pass_over(const Error& cause) {
  if (cause.code() != ErrorCode::io_error)
    warn(fmt::format("a font is passed over: {}", cause.what()));
}

const Typeface* FontLibrary::find_in_families(std::span<const FamilyRequest> families,
                                              const FamilySearch& search) {
  for (FamilyRequest request : families) {
    if (search.weight) request.weight = search.weight;
    if (search.is_italic) request.is_italic = search.is_italic;
    for (const FamilyFace* face :
         nearest_faces(*request.family, search.characters, request.weight.value_or(kRegularWeight),
                       request.is_italic.value_or(false))) {
      try {
        const Typeface* typeface = open_face(*face, request);
        // The later faces may never be needed, so they are not fetched yet.
        if (typeface == nullptr) return search.stand_in;
        if (search.suits(typeface)) return typeface;
      } catch (const UnusableFont& error) {
        pass_over(error);
      }
    }
  }
  return nullptr;
}

std::span<const FamilyRequest> FontLibrary::fallback_families() const {
  return families_ != nullptr ? std::span(families_->fallbacks())
                              : std::span<const FamilyRequest>();
}

}  // namespace isoglyph
