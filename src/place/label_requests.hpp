#pragma once

#include <memory>

#include "label/feature.hpp"
#include "place/candidate_filter.hpp"
#include "place/land_grid.hpp"
#include "place/placer.hpp"

namespace isoglyph::placing {

/// A label to be placed, with its candidates. A line has one request for each repeat of its name.
struct LabelRequest {
  std::uint32_t object = 0;
  std::string id;
  double priority = 0;
  CandidateSet candidates{};
  bool is_kept = false;
  std::shared_ptr<const Label> icon{};  ///< As IconLabel has it.
};

inline std::string icon_id_of(const std::string& id) { return id + std::string(kIconSuffix); }

/// The symbol of each object. A point has no symbol if too many other points share its pixel.
std::vector<std::optional<Symbol>> symbols_of(const PlacementJob& job);

/// Finds every label's candidates, in parallel. Each object gets at least one request, even if it
/// has no name. This takes the job's `legibility`.
std::vector<std::vector<LabelRequest>> requests_by_object(
    PlacementJob& job, std::span<const std::optional<Symbol>> symbols, const LandGrid& lands);

}  // namespace isoglyph::placing
