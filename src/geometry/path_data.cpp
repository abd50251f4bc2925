#include "geometry/path_data.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <fast_float/fast_float.h>

#include "base/error.hpp"
#include "base/numbers.hpp"

namespace isoglyph {
namespace {

constexpr std::string_view kCommands = "MLHVCSQTAZmlhvcsqtaz";
constexpr std::array<std::size_t, 10> kArgumentCounts = {2, 2, 1, 1, 6, 4, 4, 2, 7, 0};

using Arguments = std::array<double, 7>;

bool read_arguments(NumberScanner& scanner, std::size_t kind, Arguments& out) {
  for (std::size_t i = 0; i < kArgumentCounts.at(kind); ++i) {
    // An arc's two flags are single digits, which minifiers run into what follows.
    if (kCommands[kind] == 'A' && (i == 3 || i == 4)) {
      const bool set = scanner.accept("1");
      if (!set && !scanner.accept("0")) return false;
      scanner.accept(",");
      out.at(i) = set ? 1 : 0;
    } else if (const std::optional<double> value = scanner.list_item()) {
      out.at(i) = *value;
    } else {
      return false;
    }
  }
  return true;
}

class Pen {
 public:
  [[nodiscard]] std::size_t point_count() const { return outline_.points.size(); }

  void draw(char command, bool relative, const Arguments& a) {
    const Point<Design> origin = relative ? at_ : Point<Design>{};
    const auto point = [&](std::size_t i) { return origin + Vec2{a.at(i), a.at(i + 1)}; };
    if (last_ == 'Z' && command != 'M') outline_.move_to(start_);
    if (last_ == 'Z' || command == 'M') closed_.push_back(false);
    closed_.back() = command == 'Z';
    switch (command) {
      case 'M': outline_.move_to(start_ = point(0)); break;
      case 'L': outline_.line_to(point(0)); break;
      case 'H': outline_.line_to({origin.x + a[0], at_.y}); break;
      case 'V': outline_.line_to({at_.x, origin.y + a[0]}); break;
      case 'C': outline_.cubic_to(point(0), point(2), point(4)); break;
      case 'S': outline_.cubic_to(mirrored_control("CS"), point(0), point(2)); break;
      case 'Q': outline_.quadratic_to(point(0), point(2)); break;
      case 'T': outline_.quadratic_to(mirrored_control("QT"), point(0)); break;
      case 'A': arc_to(outline_, {{a[0], a[1]}, a[2], a[3] != 0, a[4] != 0}, point(5)); break;
      default: outline_.line_to(start_); break;
    }
    at_ = outline_.points.back();
    last_ = command;
  }

  PathData finish(std::optional<std::size_t> error_offset) && {
    return {std::move(outline_), std::move(closed_), error_offset};
  }

 private:
  [[nodiscard]] Point<Design> mirrored_control(std::string_view after) const {
    if (after.find(last_) == std::string_view::npos) return at_;
    return at_ + (at_ - outline_.points[outline_.points.size() - 2]);
  }

  Outline outline_;
  std::vector<bool> closed_;
  Point<Design> start_, at_;
  char last_ = 'M';
};

}  // namespace

void require_few_points(std::size_t count) {
  if (count > kMaxShapePoints)
    fail(ErrorCode::over_limit, "the shape has over the limit of {} points; simplify it",
         kMaxShapePoints);
}

std::string_view NumberScanner::rest() {
  at_ = std::min(text_.find_first_not_of(" \t\r\n\f", at_), text_.size());
  return text_.substr(at_);
}

bool NumberScanner::accept(std::string_view word) {
  const bool found = rest().starts_with(word);
  at_ += found ? word.size() : 0;
  return found;
}

std::optional<double> NumberScanner::number() {
  const std::string_view digits =
      rest().substr(rest().starts_with('+') && !rest().starts_with("+-") ? 1 : 0);
  double value = 0;
  const auto [end, error] =
      fast_float::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), value);
  if (error != std::errc() || !std::isfinite(value)) return std::nullopt;
  at_ = static_cast<std::size_t>(end - text_.data());
  return value;
}

std::optional<double> NumberScanner::list_item() {
  const std::optional<double> value = number();
  if (value) accept(",");
  return value;
}

void arc_to(Outline& outline, EllipticArc arc, Point<Design> end) {
  const Point<Design> start = outline.points.back();
  const double rotation = arc.rotation_degrees * kDegree;
  Vec2 major = Vec2{std::cos(rotation), std::sin(rotation)} * std::abs(arc.radii.x);
  Vec2 minor = Vec2{-std::sin(rotation), std::cos(rotation)} * std::abs(arc.radii.y);
  // Work where the ellipse is a unit circle. One that is too small to span the chord grows.
  const Vec2 half = (end - start) * 0.5;
  Vec2 chord{dot(half, major) / dot(major, major), dot(half, minor) / dot(minor, minor)};
  if (!std::isnormal(length(chord))) {
    outline.line_to(end);
    return;
  }
  const double growth = std::max(length(chord), 1.0);
  major = major * growth;
  minor = minor * growth;
  chord = chord * (1 / growth);

  const double sine = std::min(length(chord), 1.0);
  const Vec2 center =
      unit(left_of(chord)) * (std::sqrt(1 - (sine * sine)) * (arc.large == arc.sweep ? -1 : 1));
  const double short_way = 2 * std::asin(sine);
  const double turn =
      (arc.large ? (2 * std::numbers::pi) - short_way : short_way) * (arc.sweep ? 1 : -1);
  const int pieces =
      std::max(1, static_cast<int>(std::ceil((std::abs(turn) * 2 / std::numbers::pi) - 1e-6)));
  const double step = turn / pieces;
  const double handle = 4 * std::tan(step / 4) / 3;
  const auto place = [&](Vec2 v) {
    return start + half + (major * (center.x + v.x)) + (minor * (center.y + v.y));
  };
  Vec2 from = (chord + center) * -1;
  for (int piece = 1; piece <= pieces; ++piece) {
    const Vec2 to = (from * std::cos(step)) + (left_of(from) * std::sin(step));
    outline.cubic_to(place(from + (left_of(from) * handle)), place(to - (left_of(to) * handle)),
                     piece == pieces ? end : place(to));
    from = to;
  }
}

PathData parse_path_data(std::string_view text) {
  NumberScanner scanner(text);
  Pen pen;
  std::size_t command = std::string_view::npos;
  while (!scanner.rest().empty()) {
    const std::size_t named = kCommands.find(scanner.rest().front());
    const std::size_t last_kind = command % kArgumentCounts.size();
    const bool first = command == std::string_view::npos;
    if (named != std::string_view::npos && (!first || named % kArgumentCounts.size() == 0)) {
      command = named;
      scanner.accept(kCommands.substr(named, 1));
    } else if (first || kCommands[last_kind] == 'Z') {
      return std::move(pen).finish(scanner.offset());
    } else if (kCommands[last_kind] == 'M') {
      ++command;  // More points after a move are lines.
    }
    const std::size_t kind = command % kArgumentCounts.size();
    Arguments arguments{};
    if (!read_arguments(scanner, kind, arguments)) return std::move(pen).finish(scanner.offset());
    pen.draw(kCommands[kind], command != kind, arguments);
    require_few_points(pen.point_count());
  }
  return std::move(pen).finish(std::nullopt);
}

}  // namespace isoglyph
