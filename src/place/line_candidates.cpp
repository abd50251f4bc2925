#include "place/line_candidates.hpp"

#include <unordered_set>

#include "place/chains.hpp"
#include "place/line_positions.hpp"
#include "place/object_labels.hpp"
#include "place/spellings.hpp"

namespace isoglyph::placing {
namespace {

constexpr std::size_t kMaxLineCandidates = 24;
/// With fewer candidates than this, the name's smaller and shorter forms are tried too.
constexpr std::size_t kEnoughLineCandidates = 6;
constexpr std::size_t kMaxRepeats = 1000;

/// For each step by which the name moves out to clear the line. The closer name wins a tie.
constexpr double kLiftCost = 0.02;
/// For each form of the name that is smaller or shorter than the one before.
constexpr double kLesserFormCost = 0.5;

/// Points sampled along lines, which tell whether a box is near any of the lines.
class LineIndex {
 public:
  LineIndex(const Box& area, double step)
      : step_(step), points_(area, {8 * step, 8 * step}, 1U << 14U) {}

  void add(const Polyline& line) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      const int parts = static_cast<int>(length(line[i] - line[i - 1]) / step_) + 1;
      for (int part = i == 1 ? 0 : 1; part <= parts; ++part) {
        const Vec2 at = line[i - 1] + ((line[i] - line[i - 1]) * (1.0 * part / parts));
        // A line that runs over itself, lap after lap, adds no more points.
        if (seen_.insert((std::llround(at.x / step_) * (1LL << 32U)) + std::llround(at.y / step_))
                .second)
          points_.add(box_at(at), at);
      }
    }
  }
  [[nodiscard]] bool is_within(const OrientedBox& box, double reach) const {
    return points_.any(box.bounds().grown(reach),
                       [&](Vec2 at) { return distance(box, at) < reach; });
  }

 private:
  double step_;
  GridIndex<Vec2> points_;
  std::unordered_set<std::int64_t> seen_;
};

/// One way to write a line's name.
struct NameForm {
  Candidate candidate;
  /// The box round the letters, as if the line were horizontal and read from left to right.
  Box box;
};

/// The name as it should be, and then smaller and shorter.
std::vector<NameForm> forms_of(const MapObject& line, CandidateFilter& filter) {
  Candidate candidate = filter.base();
  std::vector<double> sizes{candidate.size};
  if (line.kind == Kind::street) {
    const double least = least_street_name_size(line, candidate.size);
    sizes[0] = street_name_size(line, candidate.size);
    if (least < sizes[0]) sizes.push_back(least);
  }
  std::vector<NameForm> forms;
  for (const std::string& text :
       line.kind == Kind::shield ? std::vector{candidate.text} : names_of(line, filter.label())) {
    for (const double size : sizes) {
      candidate.text = text;
      candidate.size = size;
      candidate.is_vertical = false;
      forms.push_back({candidate, filter.box_of(candidate)});
      if (stands_upright(text) && !line.overrides.is_level && line.kind != Kind::shield) {
        candidate.is_vertical = true;
        const Box box = filter.box_of(candidate);
        forms.push_back({candidate, {box.top, -box.right, box.bottom, -box.left}});
      }
      candidate.cost += kLesserFormCost;
    }
  }
  return forms;
}

/// Finds the candidates of one line's name, section by section.
class LineNamer {
 public:
  LineNamer(const MapObject& line, std::vector<NameForm> forms, std::span<const Polyline> chains,
            const Box& area, double repeat)
      : line_(&line),
        forms_(std::move(forms)),
        size_(forms_.front().candidate.size),
        repeat_(repeat),
        is_on_line_(line.kind == Kind::shield ||
                    (line.kind == Kind::street && line.overrides.gap_pixels.value_or(0) == 0)),
        is_level_(line.kind == Kind::shield || line.overrides.is_level),
        own_(area, size_ / 8),
        named_chains_(area, 2 * size_),
        named_sections_(area, 2 * size_) {
    for (const Polyline& chain : chains) {
      if (!is_on_line_) own_.add(chain);
    }
  }

  void add_chain(const Polyline& chain, const std::function<CandidateFilter()>& new_filter,
                 std::vector<CandidateSet>& all) {
    const auto& smoothings = is_on_line_ ? kStreetSmoothings : kSmoothings;
    std::array<std::optional<SmoothedLine>, 2> smoothed;
    const auto smoothed_by = [&](std::size_t i) -> const SmoothedLine& {
      std::optional<SmoothedLine>& one = smoothed.at(i);
      return one ? *one : one.emplace(chain, smoothings.at(i).smoothing_em * size_);
    };
    const Track& track = smoothed_by(0).track();
    const int count =
        static_cast<int>(std::clamp(std::round(track.length() / repeat_), 1.0, 1.0 * kMaxRepeats));
    bool has_room = false;
    // From the middle outwards. Sections leave a gap, so that repeats keep apart.
    for (int i = 0; i < count; ++i) {
      const int number = (count / 2) + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
      const Section section{(number + (number > 0 ? 0.2 : 0)) / count,
                            (number + (number + 1 < count ? 0.8 : 1)) / count};
      CandidateFilter filter = new_filter();
      for (std::size_t level = 0; level < smoothings.size() && filter.count() == 0; ++level)
        add_forms(filter, smoothed_by(level), smoothings.at(level), section);
      if (filter.count() > 0) {
        has_room = true;
        named_sections_.add(points_along(track, section.from * track.length(),
                                         section.to * track.length(), 2 * size_, false));
      }
      all.push_back(std::move(filter).finish("no stretch of its line is long and calm enough"));
    }
    if (has_room) named_chains_.add(chain);
  }

 private:
  void add_forms(CandidateFilter& filter, const SmoothedLine& smoothed, Smoothing smoothing,
                 Section section) const {
    for (const NameForm& form : forms_) {
      if (form.candidate.cost > 0 && filter.count() >= kEnoughLineCandidates) break;
      const std::size_t enough = filter.count() + kMaxLineCandidates;
      std::vector<LinePosition> tried;
      const double size = form.candidate.size;
      const NameAlongLine name{.width = is_level_ ? size : form.box.width(),
                               .size = size,
                               .cost = form.candidate.cost,
                               .is_on_line = is_on_line_,
                               .is_vertical = form.candidate.is_vertical,
                               .is_upright = stands_upright(form.candidate.text) && !is_level_};
      for (const LinePosition& position : find_positions(name, smoothed, smoothing, section)) {
        if (filter.count() >= enough || tried.size() == 4 * kMaxLineCandidates) break;
        // Later candidates lie further apart, so that some may escape a crowded part of the map.
        const double spread = size_ * (0.7 + (0.06 * static_cast<double>(tried.size())));
        const auto is_near = [&](const LinePosition& other) {
          return other.is_above == position.is_above &&
                 std::abs(other.along - position.along) < spread;
        };
        if (std::ranges::any_of(tried, is_near)) continue;
        const OrientedBox middle{smoothed.track().pose_at(position.along).at};
        if (named_chains_.is_within(middle, 0.4 * repeat_) ||
            named_sections_.is_within(middle, 0.15 * repeat_))
          continue;
        tried.push_back(position);
        if (is_level_) {
          add_level(filter, form, smoothed.track(), position);
        } else {
          add_curved(filter, form, smoothed.track(), position);
        }
      }
    }
  }

  [[nodiscard]] double gap_of(CandidateFilter& filter, double size) const {
    return filter.gap_pixels(size) + (line_->width_pixels / 2);
  }

  void add_curved(CandidateFilter& filter, const NameForm& form, const Track& track,
                  const LinePosition& position) const {
    Candidate candidate = form.candidate;
    const double size = candidate.size;
    const double half_path = (form.box.width() / 2) + size;
    candidate.path = points_along(track, position.along - half_path, position.along + half_path,
                                  1.3 * size, candidate.is_vertical);
    const Vec2 chord = candidate.path.back() - candidate.path.front();
    // A nearly vertical name reads upwards, or a wavering street would have names facing both ways.
    if (is_on_line_ && !candidate.is_vertical && chord.x < kNearlyVertical * chord.y)
      std::ranges::reverse(candidate.path);
    if (chord == Vec2()) return;
    const double gap = gap_of(filter, size);
    const bool is_upright = stands_upright(candidate.text);
    const auto is_bad = [&](const OrientedBox& box) {
      const double forwards = candidate.is_vertical ? box.ahead.y : box.ahead.x;
      return forwards < (is_upright ? 0.55 : -0.2) || (!is_on_line_ && own_.is_within(box, gap));
    };
    // Descenders are few, and often fall where the line is further off.
    const double inset = position.is_above ? (is_upright ? 1 : 0.3) * form.box.bottom
                                           : (is_upright ? -1 : -0.85) * form.box.top;
    for (int step = 0; step < (is_on_line_ ? 1 : 4); ++step) {
      const double height_em = ((position.reach + gap + 0.5 + inset) / size) + (0.12 * step);
      candidate.offset = rounded(position.is_above ? height_em : -height_em, 100);
      // All street names have the same baseline, whether or not they have descenders.
      if (is_on_line_)
        candidate.offset =
            is_upright ? rounded(form.box.middle().y / size, 100) : -kMiddleOfLettersEm;
      candidate.cost = position.cost + (kLiftCost * step);
      std::vector<OrientedBox> boxes = filter.boxes_of(candidate);
      if (std::ranges::any_of(boxes, is_bad)) continue;
      filter.add(candidate, std::move(boxes));
      break;
    }
  }

  void add_level(CandidateFilter& filter, const NameForm& form, const Track& track,
                 const LinePosition& position) const {
    Candidate candidate = form.candidate;
    candidate.cost = position.cost;
    const Pose pose = track.pose_at(position.along);
    const OrientedBox box = to_oriented(form.box);
    Vec2 middle = pose.at;
    if (!is_on_line_) {
      const Vec2 side = left_of(pose.ahead) * (position.is_above == (pose.ahead.x >= 0) ? -1 : 1);
      const double gap = gap_of(filter, candidate.size);
      middle = middle + (side * (box.reach(side) + position.reach + gap + 1));
      if (own_.is_within({middle, box.half}, gap)) return;
    }
    candidate.position = {rounded(middle.x - box.middle.x, 10),
                          rounded(middle.y - box.middle.y, 1)};
    filter.add(candidate, filter.boxes_of(candidate));
  }

  const MapObject* line_;
  std::vector<NameForm> forms_;
  double size_;
  double repeat_;
  bool is_on_line_;
  bool is_level_;
  LineIndex own_;  ///< All the lines with this name.
  /// The parts that already have candidates. A second carriageway or lap needs no name of its own.
  LineIndex named_chains_;
  LineIndex named_sections_;
};

}  // namespace

Polyline points_along(const Track& track, double from, double to, double step, bool is_vertical) {
  const int steps = static_cast<int>(std::clamp(std::round((to - from) / step), 3.0, 24.0));
  Polyline points;
  for (int i = 0; i <= steps; ++i)
    points.push_back(rounded_point(track.pose_at(std::lerp(from, to, 1.0 * i / steps)).at));
  const Vec2 way =
      track.pose_at(std::lerp(from, to, 0.9)).at - track.pose_at(std::lerp(from, to, 0.1)).at;
  if ((is_vertical ? way.y : way.x) < 0) std::ranges::reverse(points);
  return points;
}

std::vector<CandidateSet> line_candidates(const MapObject& line,
                                          const std::function<CandidateFilter()>& new_filter) {
  CandidateFilter first = new_filter();
  std::vector<NameForm> forms = forms_of(line, first);
  const double size = forms.front().candidate.size;
  const double width = forms.front().box.width();
  const double least_length = forms.back().box.width();
  const std::vector<Polyline> chains = chained(line.lines, kJoiningEm * size);
  if (chains.empty() || !(width > 0) || length_of(chains.front()) < least_length)
    return {std::move(first).finish("its line is shorter than its name")};

  const double wanted_repeat = line.overrides.repeat_pixels.value_or(
      size * (line.kind == Kind::street ? kStreetRepeatEm : kDefaultRepeatEm));
  Box area;
  for (const Polyline& chain : chains) area.include(bounds_of(chain));
  LineNamer namer(line, std::move(forms), chains, area,
                  wanted_repeat > 0 ? std::max(wanted_repeat, 2 * width) : 1e6);
  std::vector<CandidateSet> all;
  for (const Polyline& chain : chains) {
    if (length_of(chain) < least_length || all.size() >= kMaxRepeats) break;
    namer.add_chain(chain, new_filter, all);
  }
  return all;
}

}  // namespace isoglyph::placing
