#include "live/line_courses.hpp"

#include "place/chains.hpp"
#include "place/clipping.hpp"
#include "place/line_candidates.hpp"
#include "place/line_positions.hpp"
#include "place/object_labels.hpp"
#include "place/spellings.hpp"

namespace isoglyph::live {
namespace {

using placing::Kind;
using placing::LinePosition;

constexpr std::size_t kMaxCoursesInCell = 8;
/// The courses in a cell are at least this far apart, so that some may avoid a crowded spot.
constexpr double kCoursesApartEm = 2;
constexpr double kNarrowLetterEm = 0.3;
/// Names that keep this share of a rule's `repeat` apart end up about `repeat` apart on average.
constexpr double kLeastRepeatShare = 0.7;
/// Under pitch a name covers more of its line, so its path is longer than the name.
constexpr double kPathLengthShare = 1.35;
constexpr double kLineShortNameCost = 0.5;
/// The cost of following a meandering line only loosely.
constexpr double kLooseCost = 0.3;

class LineFitting {
 public:
  LineFitting(const LinePiece& line, std::span<const ShiftedPiece> pieces, const GridCell& cell,
              Looks& looks)
      : line_(&line),
        look_(line.look),
        looks_(&looks),
        scale_(scale_of(cell.level)),
        corner_{cell.extent(kShapeCellPixels).left, cell.extent(kShapeCellPixels).bottom},
        size_(std::max(look_->shared.sizes.at(cell.level), look_->shared.sizes.at(cell.level + 1))),
        is_level_(look_->object.kind == Kind::shield || look_->object.overrides.is_level),
        is_on_line_(is_level_ || (look_->object.kind == Kind::street &&
                                  look_->object.overrides.gap_pixels.value_or(0) == 0)) {
    const Box room = kCell.grown(kShapeCellPixels);
    std::vector<Polyline> cut;
    for (const auto& [piece, shift] : pieces) {
      if (!piece->zooms.meets_level(cell.level)) continue;
      Polyline points = piece->points;
      for (Vec2& point : points) point = (point + Vec2{shift, 0} - corner_) * scale_;
      std::ranges::move(placing::cut_line(std::move(points), room), std::back_inserter(cut));
    }
    chains_ = placing::chained(std::move(cut), placing::kJoiningEm * size_);
  }

  void add(const std::string& name, double cost, std::optional<Vec2> wanted) {
    const std::string text = placing::as_written(look_->object, name, look_->label.style);
    const Box ink = looks_->measurer().box_of(look_->label_of(text, size_));
    const placing::NameAlongLine along{.width = is_level_ ? size_ : ink.width(),
                                       .size = size_,
                                       .cost = cost,
                                       .is_on_line = is_on_line_};
    if (!(ink.width() > 0)) return;
    const auto& smoothings = is_on_line_ ? placing::kStreetSmoothings : placing::kSmoothings;
    std::deque<placing::SmoothedLine> lines;
    std::vector<Found> found;
    for (std::size_t i = 0; i < smoothings.size() && found.empty(); ++i) {
      for (const Polyline& chain : chains_) {
        if (length_of(chain) < along.width || !overlap(placing::bounds_of(chain).grown(1), kCell))
          continue;
        const placing::SmoothedLine& line =
            lines.emplace_back(chain, smoothings.at(i).smoothing_em * size_);
        for (LinePosition position : find_positions(along, line, smoothings.at(i), {0, 1})) {
          position.cost += kLooseCost * static_cast<double>(i);
          const Vec2 at = line.track().pose_at(position.along).at;
          if (kCell.contains(placing::box_at(at))) found.push_back({&line.track(), position, at});
        }
      }
    }
    for (const Found& one : choose(std::move(found), wanted))
      courses_.push_back(course_of(one, text, ink));
  }

  std::vector<Course> finish() && { return std::move(courses_); }

 private:
  static constexpr Box kCell{0, 0, kShapeCellPixels, kShapeCellPixels};

  struct Found {
    const Track* track = nullptr;
    LinePosition position;
    Vec2 at;
  };

  [[nodiscard]] std::vector<Found> choose(std::vector<Found> found,
                                          std::optional<Vec2> wanted) const {
    std::ranges::stable_sort(found, {}, [](const Found& one) { return one.position.cost; });
    std::vector<Found> chosen;
    for (const bool is_above : {true, false}) {
      const auto distance = [&](const Found& one) {
        return wanted && one.position.is_above == is_above
                   ? length(one.at - ((*wanted - corner_) * scale_))
                   : kNoZoom;
      };
      const auto nearest = std::ranges::min_element(found, {}, distance);
      if (nearest == found.end() || distance(*nearest) == kNoZoom) continue;
      Found& kept = chosen.emplace_back(*nearest);
      // On a straight street, the name then stays exactly where it was.
      const Pose pose = kept.track->pose_at(kept.position.along);
      kept.position.along += std::clamp(dot(pose.ahead, ((*wanted - corner_) * scale_) - pose.at),
                                        -size_ / 2, size_ / 2);
    }
    for (const Found& one : found) {
      const auto is_near = [&](const Found& other) {
        return other.position.is_above == one.position.is_above &&
               length(other.at - one.at) < kCoursesApartEm * size_;
      };
      if (chosen.size() < kMaxCoursesInCell && std::ranges::none_of(chosen, is_near))
        chosen.push_back(one);
    }
    return chosen;
  }

  Course course_of(const Found& found, const std::string& text, const Box& ink) {
    const LinePosition& position = found.position;
    LiveLabel live = label_of(*line_);
    live.text = text;
    live.offset_pixels = look_->object.overrides.shift_pixels.value_or(Vec2());
    const Vec2 middle = found.track->pose_at(position.along).at;
    live.anchor = corner_ + (middle * (1 / scale_));
    if (is_level_) {
      live.offset_em = ink.middle() * (-1 / size_);
      live.picture = looks_->picture_for(*look_, look_->label_of(text, size_));
      return {std::move(live), position.cost};
    }
    const double half = kPathLengthShare * ink.width() / 2;
    const Polyline points = placing::points_along(*found.track, position.along - half,
                                                  position.along + half, 1.3 * size_, false);
    // The line's wiggles grow with the zoom and the gap does not, so the path is moved clear of
    // them.
    const double side = position.is_above ? 1 : -1;
    const double up = is_on_line_ ? 0 : side;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Vec2 ahead =
          unit(points[std::min(i + 1, points.size() - 1)] - points[i == 0 ? 0 : i - 1]);
      live.path.push_back((points[i] - middle - (left_of(ahead) * (up * position.reach))) *
                          (1 / scale_));
    }
    live.width_em = ink.width() / size_;
    live.turns_to_column = placing::stands_upright(text);
    live.drop_em = live.turns_to_column ? -ink.middle().y / size_ : placing::kMiddleOfLettersEm;
    constexpr double kHalfLettersEm = 0.45;
    live.side_em =
        up * (kHalfLettersEm + ((look_->gap_at(size_) + (look_->object.width_pixels / 2)) / size_));
    return {std::move(live), position.cost};
  }

  const LinePiece* line_;
  const Look* look_;
  Looks* looks_;
  double scale_;
  Vec2 corner_;
  double size_;
  bool is_level_;
  bool is_on_line_;
  std::vector<Polyline> chains_;
  std::vector<Course> courses_;
};

}  // namespace

Extent surroundings_of(const GridCell& cell) {
  return cell.extent(kShapeCellPixels).grown(kShapeCellPixels / scale_of(cell.level));
}

double least_length_pixels(const LinePiece& line, int level) {
  return kNarrowLetterEm * character_count(line.short_name.empty() ? line.name : line.short_name) *
         line.look->shared.sizes.at(level);
}

double least_repeat_pixels(const LinePiece& line, int level) {
  constexpr double kMaxRepeatPixels = 2000;
  const placing::MapObject& object = line.look->object;
  const double wanted = object.overrides.repeat_pixels.value_or(
      line.look->shared.sizes.at(level) *
      (object.kind == Kind::street ? placing::kStreetRepeatEm : placing::kDefaultRepeatEm));
  return kLeastRepeatShare * (wanted > 0 ? std::min(wanted, kMaxRepeatPixels) : kMaxRepeatPixels);
}

std::vector<Course> line_courses(const LinePiece& line, std::span<const ShiftedPiece> pieces,
                                 const GridCell& cell, std::optional<Vec2> wanted, Looks& looks) {
  LineFitting fitting(line, pieces, cell, looks);
  fitting.add(line.name, 0, wanted);
  if (!line.short_name.empty()) fitting.add(line.short_name, kLineShortNameCost, wanted);
  return std::move(fitting).finish();
}

}  // namespace isoglyph::live
