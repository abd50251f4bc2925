#pragma once

#include "place/candidate_filter.hpp"
#include "place/guides.hpp"

namespace isoglyph::placing {

/// What to fit along an area's guides.
struct FitRequest {
  std::string text;
  double best_size = 0;
  double min_size = 0;
  double max_spacing_em = 0;  ///< The style's own spacing counts too.
  double cost = 0;            ///< Is added to the cost of each fit.
  /// Only the name's middle need lie in the area. The filter's extra cost then judges the rest.
  bool may_overflow = false;
  std::size_t max_candidates = 20;
};

/// Gives the filter the best ways to set a name along the guides: at several sizes and spacings,
/// and on up to three lines. Returns the largest size that fits, or 0 if none does.
double add_area_fits(CandidateFilter& filter, const Interior& interior, const Guides& guides,
                     const FitRequest& request);

}  // namespace isoglyph::placing
