#include "place/sieve.hpp"

namespace isoglyph::placing {
namespace {

constexpr double kPaperAboveEm = 0.05;
/// Names that are closer on one line read as one.
constexpr double kPaperBesideEm = 0.2;
/// By how much a label must be nearer to its own symbol than to another.
constexpr double kClearlyNearerPixels = 1.5;
constexpr double kCostOfHiding = 0.1;

/// By the tests in their order.
constexpr std::array<std::string_view, 4> kRefusals{
    "it would seem to name something else", "it would leave the map",
    "labels that stay are in its way", kNotClearOfSymbols};

/// A few symbols to a cell.
Vec2 cell_for(const Box& area, std::size_t count) {
  const double side = std::clamp(
      std::sqrt(area.width() * area.height() / (static_cast<double>(count) + 1)), 12.0, 64.0);
  return {side, side};
}

}  // namespace

Obstacles::Obstacles(const Box& area, std::vector<Symbol> symbols, std::span<const Tile> labels,
                     Ground ground)
    : area_(area),
      symbols_(area, cell_for(area, symbols.size())),
      labels_(area, {64, 64}),
      ground_(std::move(ground)) {
  // In a crowd, the first that is looked at will then most often settle the matter.
  std::ranges::stable_sort(symbols, std::greater(), &Symbol::priority);
  for (const Symbol& symbol : symbols) symbols_.add(box_at(symbol.at).grown(symbol.radius), symbol);
  for (const Tile& tile : labels) labels_.add(tile.bounds(), tile);
}

bool Obstacles::has_label_on(const Tile& tile) const {
  return labels_.any(tile.bounds(), [&](const Tile& other) { return overlap(tile, other); });
}

std::vector<Tile> with_margins(std::vector<Tile> tiles, const Style& style) {
  // Spaced letters need more, to be found among the rest.
  const double ink =
      ink_margin_pixels(style) + (0.12 * style.size * std::clamp(style.spacing, 0.0, 1.0));
  for (Tile& tile : tiles)
    tile.half = tile.half + Vec2{ink, ink} + (Vec2{kPaperBesideEm, kPaperAboveEm} * style.size);
  return tiles;
}

Sieve::Sieve(const Obstacles& obstacles, Lettering& lettering, Label label, double priority,
             std::optional<Symbol> own)
    : obstacles_(&obstacles),
      lettering_(&lettering),
      label_(std::move(label)),
      usual_{label_.text, label_.style.size, label_.style.spacing},
      priority_(priority),
      own_(own),
      fill_luminance_(luminance_of(label_.style.fill)) {
  lettering.forget();
}

double Sieve::gap_pixels(double size) {
  label_.style.size = size;
  return std::max(ink_margin_pixels(label_.style) - 0.5, 0.15 * size);
}

Box Sieve::box_of(const Spot& spot) {
  apply(spot, label_);
  return lettering_->box_of(label_);
}

std::vector<Tile> Sieve::tiles_of(const Spot& spot) {
  apply(spot, label_);
  return lettering_->tiles_of(label_);
}

bool Sieve::clears_symbols(std::span<const Tile> tiles, std::vector<std::uint32_t>& hidden) const {
  double to_own = own_ ? std::numeric_limits<double>::infinity() : 0;
  for (const Tile& tile : tiles) to_own = own_ ? std::min(to_own, distance(tile, own_->at)) : 0;
  const double margin = ink_margin_pixels(label_.style) - 0.75;
  const auto least_distance = [&](const Symbol& other) {
    if (!own_) return other.radius + margin;
    // By their centres and by their edges. Points in one place share a symbol.
    const double nearer = std::min(kClearlyNearerPixels, length(other.at - own_->at) / 2) - 1e-6;
    return std::max(other.radius + margin,
                    to_own + nearer + std::max(other.radius - own_->radius, 0.0));
  };
  const auto is_fatal = [&](const Symbol& other) {
    if (other.priority < priority_) hidden.push_back(other.subject);
    return other.priority >= priority_;
  };
  for (const Tile& tile : tiles) {
    if (obstacles_->any_symbol(tile.bounds().grown(std::max(margin, to_own + kClearlyNearerPixels)),
                               [&](const Symbol& other) {
                                 return (!own_ || other.subject != own_->subject) &&
                                        distance(tile, other.at) < least_distance(other) &&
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
  std::ranges::sort(hidden);
  hidden.erase(std::ranges::unique(hidden).begin(), hidden.end());
  return true;
}

void Sieve::offer(Spot spot, std::vector<Tile> tiles) {
  if (tiles.empty()) return;
  label_.style.size = spot.size;
  label_.style.spacing = spot.spacing;
  Options::Option option{{}, with_margins(tiles, label_.style)};
  const auto refuse = [&](int tests_passed) {
    most_tests_passed_ = std::max(most_tests_passed_, tests_passed);
  };
  const Box room = area().grown(-ink_margin_pixels(label_.style));
  if (judge_) spot.cost += judge_(tiles);
  if (!std::isfinite(spot.cost)) {
    refuse(0);
  } else if (!std::ranges::all_of(tiles,
                                  [&](const Tile& tile) { return room.holds(tile.bounds()); })) {
    refuse(1);
  } else if (std::ranges::any_of(
                 option.tiles, [&](const Tile& tile) { return obstacles_->has_label_on(tile); })) {
    refuse(2);
  } else if (!clears_symbols(tiles, option.hidden)) {
    refuse(3);
  } else {
    spot.cost += obstacles_->ground().cost_of(tiles, fill_luminance_) +
                 (kCostOfHiding * static_cast<double>(option.hidden.size()) /
                  std::sqrt(static_cast<double>(tiles.size())));
    option.spot = std::move(spot);
    options_.list.push_back(std::move(option));
  }
}

Options Sieve::finish(std::string_view why_none) && {
  std::ranges::stable_sort(options_.list, {},
                           [](const Options::Option& option) { return option.spot.cost; });
  options_.why_none = most_tests_passed_ < 0
                          ? why_none
                          : kRefusals.at(static_cast<std::size_t>(most_tests_passed_));
  return std::move(options_);
}

}  // namespace isoglyph::placing
