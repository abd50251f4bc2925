#include "place/candidate_filter.hpp"

#include "base/sorted.hpp"

namespace isoglyph::placing {
namespace {

/// The clear space above and below a label's ink.
constexpr double kPaddingAboveEm = 0.05;
/// The clear space at each end. It is wider, since two names that are close on a line read as one.
constexpr double kPaddingBesideEm = 0.2;
/// By how much a label must be nearer to its own symbol than to another.
constexpr double kClearlyNearerPixels = 1.5;
/// For each symbol that a label hides. The map loses a town, so a worse position is often better.
constexpr double kCostOfHiding = 0.1;

/// One reason for each test in CandidateFilter::add, in the order of the tests.
constexpr std::array<std::string_view, 4> kRejectionReasons{
    "it would seem to name something else", "it would leave the map",
    "labels that stay are in its way", kNotClearOfSymbols};

/// A few symbols to a cell.
Vec2 cell_for(const Box& area, std::size_t count) {
  const double side = std::clamp(
      std::sqrt(area.width() * area.height() / (static_cast<double>(count) + 1)), 12.0, 64.0);
  return {side, side};
}

}  // namespace

Obstacles::Obstacles(const Box& area, std::vector<Symbol> symbols,
                     std::span<const OrientedBox> labels, LegibilityMap legibility)
    : area_(area),
      symbols_(area, cell_for(area, symbols.size())),
      labels_(area, {64, 64}),
      legibility_(std::move(legibility)) {
  // In a crowd, the first symbol that is tested will then most often reject the candidate.
  std::ranges::stable_sort(symbols, std::greater(), &Symbol::priority);
  for (const Symbol& symbol : symbols) symbols_.add(box_at(symbol.at).grown(symbol.radius), symbol);
  for (const OrientedBox& box : labels) labels_.add(box.bounds(), box);
}

bool Obstacles::has_label_on(const OrientedBox& box) const {
  return labels_.any(box.bounds(), [&](const OrientedBox& other) { return overlap(box, other); });
}

std::vector<OrientedBox> with_margins(std::vector<OrientedBox> boxes, const Style& style) {
  // Spaced letters need more, to be found among the rest.
  const double ink =
      ink_margin_pixels(style) + (0.12 * style.size * std::clamp(style.spacing, 0.0, 1.0));
  for (OrientedBox& box : boxes)
    box.half = box.half + Vec2{ink, ink} + (Vec2{kPaddingBesideEm, kPaddingAboveEm} * style.size);
  return boxes;
}

CandidateFilter::CandidateFilter(const Obstacles& obstacles, LabelMeasurer& measurer, Label label,
                                 double priority, std::optional<Symbol> own)
    : obstacles_(&obstacles),
      measurer_(&measurer),
      label_(std::move(label)),
      base_{label_.text, label_.style.size, label_.style.spacing},
      priority_(priority),
      own_(own),
      fill_luminance_(luminance_of(label_.style.fill)) {
  measurer.clear_cache();
}

double CandidateFilter::gap_pixels(double size) {
  label_.style.size = size;
  return std::max(ink_margin_pixels(label_.style) - 0.5, 0.15 * size);
}

Box CandidateFilter::box_of(const Candidate& candidate) {
  apply(candidate, label_);
  return measurer_->box_of(label_);
}

std::vector<OrientedBox> CandidateFilter::boxes_of(const Candidate& candidate) {
  apply(candidate, label_);
  return measurer_->boxes_of(label_);
}

bool CandidateFilter::clears_symbols(std::span<const OrientedBox> boxes,
                                     std::vector<std::uint32_t>& hidden) const {
  double to_own = own_ ? std::numeric_limits<double>::infinity() : 0;
  for (const OrientedBox& box : boxes)
    to_own = own_ ? std::min(to_own, distance(box, own_->at)) : 0;
  const double margin = ink_margin_pixels(label_.style) - 0.75;
  const auto min_distance = [&](const Symbol& other) {
    if (!own_) return other.radius + margin;
    // By their centres and by their edges. Points in one place share a symbol.
    const double nearer = std::min(kClearlyNearerPixels, length(other.at - own_->at) / 2) - 1e-6;
    return std::max(other.radius + margin,
                    to_own + nearer + std::max(other.radius - own_->radius, 0.0));
  };
  const auto is_fatal = [&](const Symbol& other) {
    if (other.priority < priority_) hidden.push_back(other.object);
    return other.priority >= priority_;
  };
  for (const OrientedBox& box : boxes) {
    if (obstacles_->any_symbol(box.bounds().grown(std::max(margin, to_own + kClearlyNearerPixels)),
                               [&](const Symbol& other) {
                                 return (!own_ || other.object != own_->object) &&
                                        distance(box, other.at) < min_distance(other) &&
                                        is_fatal(other);
                               }))
      return false;
  }
  if (own_) {
    obstacles_->any_symbol(box_at(own_->at).grown(own_->radius + 1), [&](const Symbol& other) {
      if (other.priority < priority_ &&
          length(other.at - own_->at) < own_->radius + other.radius + 1)
        is_fatal(other);
      return false;
    });
  }
  sort_unique(hidden);
  return true;
}

void CandidateFilter::add(Candidate candidate, std::vector<OrientedBox> boxes) {
  if (boxes.empty()) return;
  label_.style.size = candidate.size;
  label_.style.spacing = candidate.spacing;
  CandidateSet::Entry entry{{}, with_margins(boxes, label_.style)};
  const auto refuse = [&](int tests_passed) {
    max_tests_passed_ = std::max(max_tests_passed_, tests_passed);
  };
  const Box room = area().grown(-ink_margin_pixels(label_.style));
  if (extra_cost_) candidate.cost += extra_cost_(boxes);
  if (!std::isfinite(candidate.cost)) {
    refuse(0);
  } else if (!std::ranges::all_of(
                 boxes, [&](const OrientedBox& box) { return room.contains(box.bounds()); })) {
    refuse(1);
  } else if (std::ranges::any_of(entry.boxes, [&](const OrientedBox& box) {
               return obstacles_->has_label_on(box);
             })) {
    refuse(2);
  } else if (!clears_symbols(boxes, entry.hidden)) {
    refuse(3);
  } else {
    candidate.cost += obstacles_->legibility().cost_of(boxes, fill_luminance_) +
                      (kCostOfHiding * static_cast<double>(entry.hidden.size()) /
                       std::sqrt(static_cast<double>(boxes.size())));
    entry.candidate = std::move(candidate);
    candidates_.list.push_back(std::move(entry));
  }
}

CandidateSet CandidateFilter::finish(std::string_view reason_if_empty) && {
  std::ranges::stable_sort(candidates_.list, {},
                           [](const CandidateSet::Entry& entry) { return entry.candidate.cost; });
  candidates_.reason_if_empty =
      max_tests_passed_ < 0 ? reason_if_empty
                            : kRejectionReasons.at(static_cast<std::size_t>(max_tests_passed_));
  return std::move(candidates_);
}

}  // namespace isoglyph::placing
