#include "isoglyph/text_geometry.hpp"

#include <algorithm>
#include <cmath>

#include "label/text_geometry_state.hpp"

namespace isoglyph {
namespace {

using TextState = TextGeometry::State;
using CaretCell = TextState::Cell;
using CaretStop = TextState::Stop;

/// The cluster that holds a byte. For the text's end, it is the number of clusters.
std::size_t cluster_at(const TextState& state, std::size_t byte) {
  const auto after = std::ranges::upper_bound(state.cluster_starts, byte);
  return static_cast<std::size_t>(
             std::max<std::ptrdiff_t>(after - state.cluster_starts.begin(), 1)) -
         1;
}

/// Moves the caret to the start of its cluster, and into the text that is laid out.
Caret settled(const TextState& state, Caret caret) {
  const std::size_t byte = std::min<std::size_t>(caret.byte, state.lines.back().end);
  return {state.cluster_starts[cluster_at(state, byte)], caret.is_upstream};
}

/// Where a caret stands, and the cell that it stands beside, if its line has any.
std::pair<CaretStop, const CaretCell*> locate(const TextState& state, Caret caret) {
  caret = settled(state, caret);
  const auto begin_of = [](const TextState::Line& line) { return line.measures.begin; };
  const auto after = std::ranges::upper_bound(state.lines, caret.byte, {}, begin_of);
  auto number =
      static_cast<std::size_t>(std::max<std::ptrdiff_t>(after - state.lines.begin(), 1)) - 1;
  if (caret.is_upstream && number > 0 && state.lines[number - 1].is_wrapped &&
      state.lines[number - 1].end == caret.byte)
    --number;
  const TextState::Line& line = state.lines[number];
  const bool is_upstream =
      caret.byte >= line.end || (caret.is_upstream && caret.byte > line.measures.begin);
  const std::size_t cluster = cluster_at(state, caret.byte) - (is_upstream ? 1 : 0);
  constexpr std::size_t kNoCell = std::numeric_limits<std::uint32_t>::max();
  std::size_t cell = kNoCell;
  if (cluster < state.cell_of_cluster.size())
    cell = state.cell_of_cluster[cluster].value_or(kNoCell);
  if (cell - line.first_cell >= line.cell_count) return {{number, 0}, nullptr};
  const CaretCell& own = state.cells[cell];
  return {{number, cell - line.first_cell + (own.is_rtl != is_upstream ? 1 : 0)}, &own};
}

double x_of(const TextState& state, CaretStop stop) {
  const std::span<const CaretCell> cells = state.cells_of(stop.line);
  if (cells.empty()) return state.lines[stop.line].measures.left;
  return stop.edge < cells.size() ? cells[stop.edge].left : cells.back().right;
}

/// The caret at one side of a cell. It is upstream only if that changes where it is drawn.
Caret caret_beside(const TextState& state, std::size_t line, std::size_t cell, bool is_right) {
  const std::span<const CaretCell> cells = state.cells_of(line);
  if (cells.empty()) return {state.lines[line].measures.begin};
  if (is_right == cells[cell].is_rtl) return {cells[cell].begin};
  const CaretStop downstream = locate(state, {cells[cell].end}).first;
  return {cells[cell].end, downstream.line != line || downstream.edge != cell + (is_right ? 1 : 0)};
}

/// The caret that is nearest to a place on a line.
Caret caret_on_line(const TextState& state, std::size_t number, double x) {
  const TextState::Line& line = state.lines[number];
  // Past the end of a wrapped line, the caret stays before the spaces that hang there.
  if (line.is_wrapped && line.end > line.measures.end) {
    const double end = line.measures.left + (line.measures.is_rtl ? 0 : line.measures.width);
    x = line.measures.is_rtl ? std::max(x, end) : std::min(x, end);
  }
  const std::span<const CaretCell> cells = state.cells_of(number);
  if (cells.empty()) return {line.measures.begin};
  const auto found = std::ranges::partition_point(
      cells.first(cells.size() - 1), [&](const CaretCell& one) { return one.right < x; });
  return caret_beside(state, number, static_cast<std::size_t>(found - cells.begin()),
                      2 * x > found->left + found->right);
}

/// A point's place on the line that is nearest to it.
struct Hit {
  std::size_t line = 0;
  double x = 0;
  bool is_on_line = false;  ///< It is between the line's ascender and its descender.
};

Hit hit_straight(const TextState& state, Vec2 pixel) {
  const Vec2 at = inverse(state.to_pixels)(pixel);
  const auto top_of = [](const Layout::Line& line) { return line.baseline + line.ascender; };
  const auto bottom_of = [](const Layout::Line& line) { return line.baseline + line.descender; };
  const auto found = std::partition_point(
      state.lines.begin(), state.lines.end() - 1, [&](const TextState::Line& line) {
        return 2 * at.y < bottom_of(line.measures) + top_of((&line)[1].measures);
      });
  return {static_cast<std::size_t>(found - state.lines.begin()), at.x,
          at.y >= bottom_of(found->measures) && at.y <= top_of(found->measures)};
}

Hit hit_bent(const TextState& state, Vec2 pixel) {
  Hit best;
  double least = std::numeric_limits<double>::infinity();
  const auto consider = [&](std::size_t line, double left, double right) {
    const TextGeometry::Quad quad = state.quad_of(line, left, right);
    const auto corner = [&](std::size_t i) { return Vec2{quad.at(i).x, quad.at(i).y}; };
    const Vec2 from = (corner(0) + corner(3)) * 0.5;
    const Vec2 along = ((corner(1) + corner(2)) * 0.5) - from;
    // On a bend, a cell's sides are not parallel. Interpolate by the point's distances from them.
    const double from_left = cross(unit(corner(0) - corner(3)), pixel - corner(3));
    const double from_right = cross(unit(corner(1) - corner(2)), pixel - corner(2));
    const double share = from_left != from_right ? from_left / (from_left - from_right) : 0;
    const double distance = length(pixel - (from + (along * std::clamp(share, 0.0, 1.0))));
    if (!(distance < least)) return;
    least = distance;
    best = {line, std::lerp(left, right, std::clamp(share, -0.01, 1.01)),
            2 * distance <= length(corner(0) - corner(3))};
  };
  for (std::size_t line = 0; line < state.lines.size(); ++line) {
    const double start = state.lines[line].measures.left;
    if (state.lines[line].cell_count == 0) consider(line, start, start);
    for (const CaretCell& cell : state.cells_of(line)) consider(line, cell.left, cell.right);
  }
  return best;
}

Hit hit_at(const TextState& state, double x, double y) {
  return state.bends.empty() ? hit_straight(state, {x, y}) : hit_bent(state, {x, y});
}

/// Moves one cluster left or right. Past the end of a line, the paragraph's direction decides
/// whether the caret goes to the next line or the previous one.
Caret step_aside(const TextState& state, Caret caret, bool is_right) {
  const auto [number, edge] = locate(state, caret).first;
  const TextState::Line& line = state.lines[number];
  const bool is_inside = is_right ? edge < line.cell_count : edge > 0;
  if (is_inside) {
    const Caret next = caret_beside(state, number, is_right ? edge : edge - 1, is_right);
    // After the space at which a line wraps, the caret is at the start of the next line.
    if (!line.is_wrapped || next.byte != line.end || line.end == line.measures.end) return next;
  }
  const bool is_onwards = is_right != line.measures.is_rtl;
  if (is_onwards ? number + 1 == state.lines.size() : number == 0) return settled(state, caret);
  const std::size_t other = is_onwards ? number + 1 : number - 1;
  const TextState::Line& next = state.lines[other];
  const bool enters_right = next.measures.is_rtl == is_onwards;
  // The two ends of a wrap are the same byte offset, so this step must also pass a cluster.
  const bool passes_cluster = !is_inside && state.lines[std::min(number, other)].is_wrapped;
  return caret_beside(state, other, enters_right && next.cell_count > 0 ? next.cell_count - 1 : 0,
                      enters_right != passes_cluster);
}

/// To the far side of the next word in that direction.
Caret step_over_word(const TextState& state, Caret caret, bool is_right) {
  // The steps are limited, because paragraphs of opposite directions could pass the caret back and
  // forth for ever.
  for (std::size_t steps = state.cluster_starts.size(); steps > 0; --steps) {
    const Caret next = step_aside(state, caret, is_right);
    if (std::exchange(caret, next) == next) break;
    const auto [stop, cell] = locate(state, caret);
    const std::span<const CaretCell> cells = state.cells_of(stop.line);
    if (is_right ? stop.edge == 0 : stop.edge == cells.size()) continue;
    const CaretCell& passed = cells[is_right ? stop.edge - 1 : stop.edge];
    const bool is_onwards = is_right != passed.is_rtl;
    if (std::ranges::binary_search(is_onwards ? state.word_ends : state.word_starts,
                                   is_onwards ? passed.end : passed.begin))
      break;
  }
  return caret;
}

/// The next of `places` before or after the caret, or else that end of the text.
Caret step_in_text(const TextState& state, const std::vector<std::uint32_t>& places, Caret caret,
                   bool is_onwards) {
  const std::size_t byte = state.cluster_starts[cluster_at(state, caret.byte)];
  if (is_onwards) {
    const auto next = std::ranges::upper_bound(places, byte);
    return {next != places.end() ? *next : state.text.size()};
  }
  const auto next = std::ranges::lower_bound(places, byte);
  return {next != places.begin() ? next[-1] : 0U};
}

}  // namespace

const std::string& TextGeometry::text() const { return state_->text; }
std::span<const TextGeometry::Link> TextGeometry::links() const { return state_->links; }
std::span<const TextGeometry::IconBox> TextGeometry::icons() const { return state_->icons; }

Caret TextGeometry::caret_at(double x, double y) const {
  const Hit hit = hit_at(*state_, x, y);
  return caret_on_line(*state_, hit.line, hit.x);
}

TextGeometry::CaretShape TextGeometry::shape_of(Caret caret) const {
  const auto [stop, cell] = locate(*state_, caret);
  const double x = x_of(*state_, stop);
  const Quad quad = state_->quad_of(stop.line, x, x);
  return {quad[0], quad[3], stop.line, x * state_->pixels_per_em,
          cell != nullptr ? cell->is_rtl : state_->lines[stop.line].measures.is_rtl};
}

Caret TextGeometry::move(Caret caret, CaretMove step, std::optional<double> goal) const {
  using enum CaretMove;
  const State& state = *state_;
  if (step == left || step == right) return step_aside(state, caret, step == right);
  if (step == word_left || step == word_right)
    return step_over_word(state, caret, step == word_right);
  if (step == previous || step == next)
    return step_in_text(state, state.cluster_starts, caret, step == next);
  if (step == previous_word) return step_in_text(state, state.word_starts, caret, false);
  if (step == next_word) return step_in_text(state, state.word_ends, caret, true);

  const CaretStop stop = locate(state, caret).first;
  const State::Line& line = state.lines[stop.line];
  if (step == line_start || (step == up && stop.line == 0)) return {line.measures.begin};
  if (step == line_end || (step == down && stop.line + 1 == state.lines.size())) {
    const std::uint32_t end = line.is_wrapped ? line.measures.end : line.end;
    return {end, line.is_wrapped && end == line.end};
  }
  return caret_on_line(state, step == up ? stop.line - 1 : stop.line + 1,
                       goal ? *goal / state.pixels_per_em : x_of(state, stop));
}

std::vector<TextGeometry::Quad> TextGeometry::quads_of(std::size_t begin, std::size_t end) const {
  // The width at which a selected empty line is drawn.
  constexpr double kLineEndEm = 0.25;
  const State& state = *state_;
  if (begin > end) std::swap(begin, end);
  begin = settled(state, {begin}).byte;
  end = settled(state, {end}).byte;
  const auto is_in_range = [&](const CaretCell& cell) {
    return cell.begin >= begin && cell.begin < end;
  };
  std::vector<Quad> quads;
  for (std::size_t number = locate(state, {begin}).first.line;
       number < state.lines.size() && state.lines[number].measures.begin < end; ++number) {
    const std::span<const CaretCell> cells = state.cells_of(number);
    for (auto next = cells.begin();
         (next = std::find_if(next, cells.end(), is_in_range)) != cells.end();) {
      const double left = next->left;
      next = state.bends.empty() ? std::find_if_not(next, cells.end(), is_in_range) : next + 1;
      if (next[-1].right > left) quads.push_back(state.quad_of(number, left, next[-1].right));
    }
    const Layout::Line& line = state.lines[number].measures;
    if (cells.empty() && line.begin >= begin) {
      const double left = line.left - (line.is_rtl ? kLineEndEm : 0);
      quads.push_back(state.quad_of(number, left, left + kLineEndEm));
    }
  }
  return quads;
}

const TextGeometry::Link* TextGeometry::link_at(double x, double y) const {
  if (const std::optional<Bounds<Em>>& clip = state_->clip) {
    const Vec2 at = inverse(state_->frame)({x, y});
    if (at.x < clip->left || at.x > clip->right || -at.y < clip->bottom || -at.y > clip->top)
      return nullptr;
  }
  const Hit hit = hit_at(*state_, x, y);
  const Layout::Line& line = state_->lines[hit.line].measures;
  if (!hit.is_on_line || !(hit.x >= line.left) || hit.x > line.left + line.width) return nullptr;
  const std::span<const CaretCell> cells = state_->cells_of(hit.line);
  const auto cell =
      std::ranges::partition_point(cells, [&](const CaretCell& one) { return one.right < hit.x; });
  if (cell == cells.end() || cell->left > hit.x) return nullptr;
  const auto link = std::ranges::upper_bound(state_->links, cell->begin, {}, &Link::end);
  return link != state_->links.end() && link->begin <= cell->begin ? &*link : nullptr;
}

}  // namespace isoglyph
