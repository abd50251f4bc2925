#include "live/footprint.hpp"

#include "place/candidate_filter.hpp"

namespace isoglyph::live {
namespace {

/// The letters of an area's name slide apart as the zoom grows. A level is swept in several steps,
/// so that the gaps between the letters stay free.
constexpr int kAreaSteps = 3;
constexpr int kLineSteps = 2;
/// Other names keep this share of its height away from an area's name, or two would read as one.
constexpr double kAreaBandShare = 0.2;

/// Grows each letter's box to include that letter's next position.
std::vector<OrientedBox> swept(std::vector<OrientedBox> from, std::span<const OrientedBox> to) {
  if (from.size() != to.size()) {
    from.insert(from.end(), to.begin(), to.end());
    return from;
  }
  for (std::size_t i = 0; i < from.size(); ++i) from[i] = box_around(from[i], to[i], from[i].ahead);
  return from;
}

}  // namespace

std::vector<OrientedBox> boxes_in_view(const LiveLabel& live, const LocalView& view, Looks& looks) {
  const Look& look = looks.all()[live.look];
  Label label = look.label_of(live.text, 1);
  set_in_view(live, look.shared, view, label);
  std::vector<OrientedBox> boxes;
  if (!live.text.empty())
    boxes = placing::with_margins(looks.measurer().boxes_of(label), label.style);
  if (!live.picture.file.empty()) boxes.push_back({{}, live.picture.half + Vec2{0.5, 0.5}});
  return boxes;
}

Footprint::Footprint(const LiveLabel& live, int level, const Affine& frame, Looks& looks)
    : live_(&live),
      frame_(frame),
      zooms_{std::max<double>(live.zooms.least, level),
             std::min<double>(live.zooms.most, level + 1)},
      scale_(scale_of(level)) {
  first_boxes_ = boxes_at(zooms_.least, looks);
  if (!first_boxes_.empty()) add_step({zooms_.least, zooms_.least + 1e-6}, first_boxes_);
}

void Footprint::complete(Looks& looks) {
  steps_.clear();
  band_.clear();
  const int count = live_->growth ? kAreaSteps : kLineSteps;
  std::vector<OrientedBox> before = first_boxes_;
  for (int i = 0; i < count; ++i) {
    const ZoomRange zooms{std::lerp(zooms_.least, zooms_.most, 1.0 * i / count),
                          std::lerp(zooms_.least, zooms_.most, (i + 1.0) / count)};
    std::vector<OrientedBox> after = boxes_at(zooms.most, looks);
    add_step(zooms, swept(std::move(before), after));
    before = std::move(after);
  }
  // The last level has no upper limit of zoom.
  if (zooms_.most > kLastLevel) steps_.back().scales.most = kNoZoom;
  first_boxes_ = {};
  live_ = nullptr;
}

std::vector<OrientedBox> Footprint::boxes_at(double zoom, Looks& looks) const {
  const double scale = std::exp2(zoom);
  std::vector<OrientedBox> boxes =
      boxes_in_view(*live_, {{}, scaling(scale, scale) * frame_, {}, zoom}, looks);
  for (OrientedBox& box : boxes)
    box = {box.middle * (scale_ / scale), box.half * (scale_ / scale), box.ahead};
  return boxes;
}

void Footprint::add_step(ZoomRange zooms, std::span<const OrientedBox> letters) {
  double height = 0;
  for (const OrientedBox& box : first_boxes_) height = std::max(height, 2 * box.half.y);
  steps_.push_back({{std::exp2(zooms.least), std::exp2(zooms.most)},
                    placing::merged_boxes(letters, 0, 0.1 * height)});
  const bool is_area = live_->growth.has_value();
  for (OrientedBox box :
       placing::merged_boxes(letters, (is_area ? 4 : 1) * height, 0.25 * height)) {
    if (is_area) box.half = box.half + (Vec2{height, height} * kAreaBandShare);
    bounds_.include(band_.emplace_back(box).bounds());
  }
}

double Footprint::last_overlap(const Box& box, Vec2 apart, ScaleRange range) const {
  const OrientedBox own = placing::to_oriented(box);
  const auto at_scale = [&](double scale) {
    return placing::box_at((apart * scale_) + (own.middle * (scale_ / scale)),
                           own.half * (scale_ / scale));
  };
  for (std::size_t i = steps_.size(); i-- > 0;) {
    const auto* step = &steps_[i];
    const double least = std::max(step->scales.least, range.least);
    const double most = std::min(step->scales.most, range.most);
    if (least >= most) continue;
    Box covered = at_scale(least);
    covered.include(at_scale(most));
    if (!overlap(covered, bounds_)) continue;
    const OrientedBox other = placing::to_oriented(covered);
    if (std::ranges::any_of(step->letters,
                            [&](const OrientedBox& letter) { return overlap(letter, other); }))
      return most;
  }
  return 0;
}

bool Footprint::overlaps(const Footprint& other, Vec2 apart) const {
  return std::ranges::any_of(other.band_, [&](OrientedBox theirs) {
    theirs.middle = theirs.middle + (apart * scale_);
    return overlap(theirs.bounds(), bounds_) &&
           std::ranges::any_of(band_, [&](const OrientedBox& own) { return overlap(own, theirs); });
  });
}

}  // namespace isoglyph::live
