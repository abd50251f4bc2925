#include "place/candidate_filter.hpp"

#include "base/sorted.hpp"
#include "label/leader.hpp"

namespace isoglyph::placing {
namespace {

/// The least clear space round a label's letters, which a halo counts towards. It is wider at each
/// end, since two names that are close on a line read as one.
constexpr Vec2 kPaddingEm{0.3, 0.14};
/// By how much a label must be nearer to its own symbol than to another.
constexpr double kClearlyNearerPixels = 1.5;
/// A name with a leader keeps this far from symbols, so that it does not seem to be theirs.
constexpr double kLeaderNameMarginEm = 0.5;
/// For each symbol that a label hides. The map loses a town, so a worse position is often better.
constexpr double kCostOfHiding = 0.1;
/// The most candidates that may hide a major town. Further candidates must hide none.
constexpr std::size_t kMaxHidingGreat = 24;
/// How much taller than its letters a collision box may be, so that one box serves a curved word.
constexpr double kBoxGrowthEm = 0.12;
/// Two spaced names read as one if they are near each other. So a name's zone reaches out by this
/// many em at each end, plus its letter spacing, and by this many em above and below.
constexpr double kZoneBesideEm = 0.6;
constexpr double kZoneAboveEm = 0.6;
constexpr double kMinZoneAboveEm = 0.25;
constexpr Vec2 kOutsideZoneEm{0.7, 0.55};
/// Close letters hold a name together. The zone grows from its least to its full size between these
/// two spacings.
constexpr double kCloseSpacingEm = 0.1;
constexpr double kWideSpacingEm = 0.45;

/// One reason for each test in CandidateFilter::add, in the order of the tests.
constexpr std::array<std::string_view, 4> kRejectionReasons{
    "it would seem to name something else", "it would leave the map",
    "labels that stay are in its way", kNotClearOfSymbols};

/// Chooses a cell size that puts a few symbols in each cell.
Vec2 cell_for(const Box& area, std::size_t count) {
  const double side = std::clamp(
      std::sqrt(area.width() * area.height() / (static_cast<double>(count) + 1)), 12.0, 64.0);
  return {side, side};
}

std::vector<OrientedBox> zone_of(std::span<const OrientedBox> letters, const Candidate& candidate) {
  const double spacing = std::max(candidate.spacing, 0.0);
  const double share =
      std::clamp((spacing - kCloseSpacingEm) / (kWideSpacingEm - kCloseSpacingEm), 0.0, 1.0);
  // A name that is outside its area has no border round it to set it apart.
  const Vec2 reach =
      (candidate.is_outside ? kOutsideZoneEm
                            : Vec2{(kZoneBesideEm + spacing) * share,
                                   std::lerp(kMinZoneAboveEm, kZoneAboveEm, share)}) *
      candidate.size;
  std::vector<OrientedBox> zone =
      merged_boxes(letters, (2 + (3 * spacing)) * candidate.size, 0.6 * candidate.size);
  for (OrientedBox& box : zone) box.half = box.half + reach;
  return zone;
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
  const double ink = ink_margin_pixels(style);
  // Spaced letters need a wider margin, or they get lost among other names.
  const double more = 0.12 * style.size * std::clamp(style.spacing, 0.0, 1.0);
  for (OrientedBox& box : boxes) {
    box.half = box.half + Vec2{std::max(ink, kPaddingEm.x * style.size) + more,
                               std::max(ink, kPaddingEm.y * style.size) + more};
  }
  return boxes;
}

CandidateFilter::CandidateFilter(const Obstacles& obstacles, LabelMeasurer& measurer, Label label,
                                 const FilterOptions& options)
    : obstacles_(&obstacles),
      measurer_(&measurer),
      label_(std::move(label)),
      base_{label_.text, label_.style.size, label_.style.spacing},
      options_(options),
      fill_luminance_(luminance_of(label_.style.fill)) {
  measurer.clear_cache();
}

double CandidateFilter::gap_pixels(double size) {
  label_.style.size = size;
  return placing::gap_pixels(ink_margin_pixels(label_.style), size) + options_.more_gap_pixels;
}

Box CandidateFilter::box_of(const Candidate& candidate) {
  apply(candidate, label_);
  return measurer_->box_of(label_);
}

std::vector<OrientedBox> CandidateFilter::boxes_of(const Candidate& candidate) {
  apply(candidate, label_);
  return measurer_->boxes_of(label_);
}

double CandidateFilter::leader_reach(Vec2 start, Vec2 end) const {
  constexpr double kClearPixels = 1;
  const Vec2 way = unit(end - start);
  double reach = length(end - start);
  obstacles_->any_symbol(box_at(end).grown(kClearPixels), [&](const Symbol& symbol) {
    const double radius = symbol.radius + kClearPixels;
    const double aside = cross(way, symbol.at - start);
    if (length(symbol.at - end) < radius)
      reach = std::min(reach, dot(way, symbol.at - start) -
                                  std::sqrt(std::max((radius * radius) - (aside * aside), 0.0)));
    return false;
  });
  return reach;
}

/// Returns false if the symbol must not be hidden.
bool CandidateFilter::hide(const Symbol& symbol, Hidden& hidden) const {
  if (symbol.priority >= options_.priority) return false;
  hidden.objects.push_back(symbol.object);
  hidden.has_great = hidden.has_great || symbol.is_great;
  hidden.cost = std::max(hidden.cost, symbol.hiding_cost);
  return true;
}

bool CandidateFilter::clears_symbols(std::span<const OrientedBox> boxes, double margin,
                                     bool must_be_nearest, Hidden& hidden) const {
  const std::optional<Symbol>& own = options_.own;
  double to_own = must_be_nearest ? std::numeric_limits<double>::infinity() : 0;
  for (const OrientedBox& box : boxes) to_own = own ? std::min(to_own, distance(box, own->at)) : 0;
  const auto min_distance = [&](const Symbol& other) {
    if (!own || !must_be_nearest) return other.radius + margin;
    // Compare the distances to the symbols' centres and to their edges. Points in one place share a
    // symbol.
    const double nearer = std::min(kClearlyNearerPixels, length(other.at - own->at) / 2) - 1e-6;
    return std::max(other.radius + margin,
                    to_own + nearer + std::max(other.radius - own->radius, 0.0));
  };
  return std::ranges::none_of(boxes, [&](const OrientedBox& box) {
    return obstacles_->any_symbol(
        box.bounds().grown(std::max(margin, to_own + kClearlyNearerPixels)),
        [&](const Symbol& other) {
          return (!own || other.object != own->object) &&
                 distance(box, other.at) < min_distance(other) && !hide(other, hidden);
        });
  });
}

bool CandidateFilter::clears_symbols(const Candidate& candidate,
                                     std::span<const OrientedBox> letters,
                                     std::span<const OrientedBox> attached, Hidden& hidden) const {
  // A leader or an icon shows what the name belongs to, however near other symbols are.
  const bool must_be_nearest = attached.empty() && options_.shift_pixels == Vec2();
  const double margin =
      std::max(ink_margin_pixels(label_.style) - 0.75,
               candidate.leader.empty() ? 0 : kLeaderNameMarginEm * candidate.size);
  if (!clears_symbols(letters, margin, must_be_nearest, hidden)) return false;
  std::vector<OrientedBox> solid(attached.begin(), attached.end());
  // Only a leader's halo may touch a symbol.
  if (!candidate.leader.empty())
    solid.front() = box_along(candidate.leader.front(), candidate.leader.back(), 0);
  if (!clears_symbols(solid, 0, false, hidden)) return false;
  if (const std::optional<Symbol>& own = options_.own) {
    obstacles_->any_symbol(box_at(own->at).grown(own->radius + 1), [&](const Symbol& other) {
      // Twin cities both stay, though their dots overlap.
      if (!other.is_great && length(other.at - own->at) < own->radius + other.radius + 1)
        static_cast<void>(hide(other, hidden));
      return false;
    });
  }
  sort_unique(hidden.objects);
  return true;
}

/// The boxes of what is drawn with the letters, with their margins. A leader's comes first.
std::vector<OrientedBox> CandidateFilter::attached_boxes(const Candidate& candidate) const {
  std::vector<OrientedBox> boxes;
  if (!candidate.leader.empty()) {
    const double reach =
        ink_margin_pixels(label_.style) + (kLeaderThicknessEm * candidate.size / 2);
    boxes.push_back(box_along(candidate.leader.front(), candidate.leader.back(), reach));
    boxes.back().half.x += reach;
  }
  if (options_.icon) boxes.push_back(*options_.icon);
  if (options_.shield)
    boxes.push_back({options_.shield->middle + candidate.position, options_.shield->half});
  return boxes;
}

/// Keeps the candidate and returns -1, or rejects it and returns an index into `kRejectionReasons`.
int CandidateFilter::test_and_keep(Candidate candidate, const std::vector<OrientedBox>& letters) {
  label_.style.size = candidate.size;
  label_.style.spacing = candidate.spacing;
  const auto are_within = [](std::span<const OrientedBox> boxes, const Box& room) {
    return std::ranges::all_of(boxes,
                               [&](const OrientedBox& box) { return room.contains(box.bounds()); });
  };
  if (!std::isfinite(candidate.cost)) return 0;
  const std::vector<OrientedBox> attached = attached_boxes(candidate);
  if (!are_within(letters, area().grown(-ink_margin_pixels(label_.style))) ||
      !are_within(attached, area()))
    return 1;
  const std::vector<OrientedBox> words =
      merged_boxes(letters, kMinGapEm * candidate.size, kBoxGrowthEm * candidate.size);
  CandidateSet::Entry entry{{}, with_margins(words, label_.style)};
  entry.boxes.insert(entry.boxes.end(), attached.begin(), attached.end());
  if (std::ranges::any_of(entry.boxes,
                          [&](const OrientedBox& box) { return obstacles_->has_label_on(box); }))
    return 2;
  Hidden hidden;
  if (!clears_symbols(candidate, words, attached, hidden) ||
      (hidden.has_great && hiding_great_count_ == kMaxHidingGreat))
    return 3;

  hiding_great_count_ += hidden.has_great ? 1 : 0;
  entry.hidden = std::move(hidden.objects);
  if (options_.has_zone) entry.zone = zone_of(letters, candidate);
  candidate.cost += hidden.cost + obstacles_->legibility().cost_of(words, fill_luminance_) +
                    (kCostOfHiding * static_cast<double>(entry.hidden.size()) /
                     std::sqrt(static_cast<double>(std::max(words.size(), attached.size()))));
  lowest_cost_ = std::min(lowest_cost_, candidate.cost);
  entry.candidate = std::move(candidate);
  candidates_.list.push_back(std::move(entry));
  return -1;
}

void CandidateFilter::add(Candidate candidate, std::vector<OrientedBox> boxes) {
  if (boxes.empty()) return;
  if (const Vec2 by = rounded_point(options_.shift_pixels); by != Vec2()) {
    if (candidate.path.empty()) candidate.position = rounded_point(candidate.position + by);
    for (Vec2& point : candidate.path) point = rounded_point(point + by);
    if (!candidate.leader.empty()) candidate.leader[0] = rounded_point(candidate.leader[0] + by);
    for (OrientedBox& box : boxes) box.middle = box.middle + by;
  }
  if (extra_cost_) candidate.cost += extra_cost_(candidate, boxes);
  max_tests_passed_ = std::max(max_tests_passed_, test_and_keep(std::move(candidate), boxes));
}

void CandidateFilter::add_icon_alone(double cost) {
  if (!options_.icon) return;
  max_tests_passed_ =
      std::max(max_tests_passed_, test_and_keep({.size = base_.size, .cost = cost}, {}));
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
