#pragma once

#include "place/candidate_filter.hpp"
#include "place/guides.hpp"
#include "place/map_objects.hpp"

namespace isoglyph::placing {

/// The size of name that suits an area as large as a square with this side. The caller clamps it
/// between the least size and `full_size`, which is the style's size.
double area_name_size(double side_pixels, double full_size);
double least_area_name_size(double full_size);
double max_area_spacing_em(const MapObject& area);

/// What to fit along an area's guides.
struct FitRequest {
  std::string text;
  double best_size = 0;
  double min_size = 0;
  double max_spacing_em = 0;  ///< The style's own spacing counts too.
  double cost = 0;            ///< Added to the cost of each fit.
  /// Only the name's middle need lie in the area. The filter's extra cost then judges the rest.
  bool may_overflow = false;
  std::size_t max_candidates = 20;
  /// Try fewer spacings and positions, and only the largest sizes that fit.
  bool is_rough = false;
};

/// A name that has been fitted along a guide, but not laid out.
struct GuideFit {
  std::string text;
  /// Runs through the middle of the letters, from one end of the name to the other.
  Polyline path;
  double size = 0;
  double width_em = 0;  ///< With the style's own spacing.
  double gaps = 0;      ///< What a letter spacing of 1 em adds to the width.
  double max_more_spacing_em = 0;
  double cost = 0;
};

/// The best fits, which differ well from each other, cheapest first. `filter` only measures.
std::vector<GuideFit> best_fits(CandidateFilter& filter, const Interior& interior,
                                const Guides& guides, const FitRequest& request);

/// Gives the filter the best ways to set a name along the guides: at several sizes and spacings,
/// and on up to three lines. Returns the largest size that fits, or 0 if none does.
double add_area_fits(CandidateFilter& filter, const Interior& interior, const Guides& guides,
                     const FitRequest& request);

}  // namespace isoglyph::placing
