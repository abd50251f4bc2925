#include "font/font_families.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace isoglyph {
namespace {

/// CSS looks first on one side of the wanted weight, and only then on the other.
double weight_mismatch(const FamilyFace& face, double wanted) {
  constexpr double kOtherSide = 1000;
  const double nearest = face.weight_nearest(wanted);
  const double distance = std::abs(nearest - wanted);
  if (wanted < 400) return distance + (nearest > wanted ? kOtherSide : 0);
  if (wanted > 500) return distance + (nearest < wanted ? kOtherSide : 0);
  if (nearest > 500) return distance + (2 * kOtherSide);
  return distance + (nearest < wanted ? kOtherSide : 0);
}

/// Sorts the ranges, and joins those that overlap.
void tidy(std::vector<FamilyFace::Range>& ranges) {
  std::ranges::sort(ranges, {}, &FamilyFace::Range::first);
  std::size_t count = 0;
  for (const FamilyFace::Range range : ranges) {
    if (count > 0 && range.first <= ranges[count - 1].last) {
      ranges[count - 1].last = std::max(ranges[count - 1].last, range.last);
    } else {
      ranges[count++] = range;
    }
  }
  ranges.resize(count);
}

}  // namespace

bool FamilyFace::covers(std::u32string_view characters) const {
  return ranges.empty() || std::ranges::all_of(characters, [&](char32_t character) {
           const auto range = std::ranges::lower_bound(ranges, character, {}, &Range::last);
           return range != ranges.end() && range->first <= character;
         });
}

double FamilyFace::weight_nearest(double wanted) const {
  return weights ? std::clamp(wanted, weights->first, weights->second) : kRegularWeight;
}

std::vector<const FamilyFace*> nearest_faces(const FontFamily& family,
                                             std::u32string_view characters, double weight,
                                             bool is_italic) {
  constexpr double kOtherSlant = 10'000;
  std::vector<const FamilyFace*> nearest;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = family.faces.size(); i-- > 0;) {
    const FamilyFace& face = family.faces[i];
    const double mismatch =
        weight_mismatch(face, weight) + (face.is_italic != is_italic ? kOtherSlant : 0);
    if (mismatch > least || !face.covers(characters)) continue;
    if (std::exchange(least, mismatch) > mismatch) nearest.clear();
    nearest.push_back(&face);
  }
  return nearest;
}

void FontFamilies::add_face(const std::string& family, FamilyFace face, bool is_fallback) {
  FontFamily& own = families_[family];
  if (is_fallback || !own.faces.empty()) ++revision_;
  if (is_fallback && std::ranges::count(fallbacks_, &own, &FamilyRequest::family) == 0)
    fallbacks_.push_back({&own});
  own.name = family;
  tidy(face.ranges);
  own.faces.push_back(std::move(face));
}

void FontFamilies::settle(const std::string& resource, std::string failure) {
  files_[resource] = {true, true, std::move(failure)};
  ++settled_;
}

void FontFamilies::forget_failures() {
  if (std::erase_if(files_, [](const auto& one) { return !one.second.failure.empty(); }) > 0)
    ++revision_;
}

const FontFamily* FontFamilies::find(std::string_view name) const {
  for (const std::string_view bare : {name, name.substr(0, name.rfind('?'))}) {
    if (const auto found = families_.find(bare); found != families_.end()) return &found->second;
    if (bare == FontRequest().name && !fallbacks_.empty()) return fallbacks_.front().family;
  }
  return nullptr;
}

std::optional<FamilyRequest> FontFamilies::parse(const std::string& name, const Host& host) const {
  FamilyRequest request{find(name)};
  if (request.family == nullptr) return std::nullopt;
  if (request.family->name == name) return request;
  const FontRequest settings = parse_font_request(name, host);
  request.face = settings.face;
  for (const AxisSetting& setting : settings.axes) {
    if (setting.axis == "wght") {
      request.weight = setting.value;
    } else if (setting.axis == "ital") {
      request.is_italic = setting.value >= 0.5;
    } else {
      request.axes.push_back(setting);
    }
  }
  return request;
}

bool FontFamilies::is_ready(const FamilyFace& face) {
  File& file = files_[face.resource];
  if (!std::exchange(file.is_fetched, true)) fetch_(face.resource);
  if (!file.failure.empty()) throw UnusableFont(ErrorCode::io_error, file.failure);
  return file.is_settled;
}

}  // namespace isoglyph
