#include "live/town_forms.hpp"

#include "label/frame.hpp"
#include "place/object_labels.hpp"
#include "place/point_candidates.hpp"
#include "place/spellings.hpp"

namespace isoglyph::live {
namespace {

using placing::kPositions;

/// Few letters are wider than this, or higher with their marks.
constexpr Vec2 kLargestLetterEm{1.15, 1.6};
/// The least clear space round a name, including its halo. It is wider at the ends, because two
/// names that are close on a line read as one.
constexpr double kEndPaddingEm = 0.25;
constexpr double kSidePaddingEm = 0.14;
/// Between a symbol and the margin of another's name.
constexpr double kSymbolMarginPixels = 0.5;

struct NamePosition {
  std::size_t form = 0;
  Vec2 away;      ///< A unit vector from the town to the nearest point of the name.
  Vec2 touching;  ///< That point of the name's box, in coordinates that run from -1 to 1.
  double cost = 0;
};

/// The positions of the name on one line come first.
std::span<const NamePosition> name_positions_of(const Look& look, std::size_t form_count) {
  static constexpr std::array<NamePosition, 2> kCentred{NamePosition{0, {}, {}},
                                                        NamePosition{1, {}, {}}};
  static const std::vector<NamePosition> kAround = [] {
    std::vector<NamePosition> positions;
    for (std::size_t i = 0; i < kPositions.size() + placing::kPositionsForTwoLines; ++i) {
      const placing::Position& position = kPositions.at(i % kPositions.size());
      positions.push_back(
          {i / kPositions.size(), heading(position.degrees), position.touching, position.cost});
    }
    return positions;
  }();
  if (look.object.overrides.shift_pixels) return std::span(kCentred).first(form_count);
  return std::span(kAround).first(form_count > 1 ? kAround.size() : form_count * kPositions.size());
}

const NamePosition& name_position_of(const Town& town, Placement placement) {
  const std::span<const NamePosition> positions = name_positions_of(*town.look, town.forms->size());
  return positions[placement < positions.size() ? placement : 0];
}

Vec2 nearest_point(const Look& look, const NamePosition& position, double size) {
  return look.object.overrides.shift_pixels.value_or(position.away *
                                                     (look.symbol_radius() + look.gap_at(size)));
}

Vec2 margin_of(const Look& look, double size) {
  const double ink = look.exact_ink_at(size);
  return {std::max(ink, kEndPaddingEm * size), std::max(ink, kSidePaddingEm * size)};
}

}  // namespace

const std::vector<TownForm>& forms_of(const Town& town, Looks& looks) {
  if (town.forms) return *town.forms;
  const Look& look = *town.look;
  std::vector<TownForm> forms;
  const auto ink_of = [&](const std::string& text) {
    return looks.measurer().box_of(look.label_of(text, 1));
  };
  const std::string text = placing::as_written(look.object, town.name, look.label.style);
  const Box ink = text.empty() ? Box() : ink_of(text);
  if (ink.width() > 0) {
    for (auto& [variant, cost] : placing::point_variants(text, ink.width()))
      forms.push_back({variant, forms.empty() ? ink : ink_of(variant), cost});
  } else if (!look.object.overrides.icon.empty()) {
    forms.push_back({"", placing::box_at({})});
  }
  town.forms = std::make_unique<const std::vector<TownForm>>(std::move(forms));
  return *town.forms;
}

std::size_t placement_count(const Town& town) {
  return name_positions_of(*town.look, town.forms->size()).size();
}

PlacedBox box_at_size(const Town& town, Placement placement, double size) {
  const NamePosition& position = name_position_of(town, placement);
  const TownForm& form = (*town.forms)[position.form];
  if (form.text.empty()) return {placing::box_at({}), position.cost};
  const Vec2 half = Vec2{form.ink_em.width(), form.ink_em.height()} * (size / 2);
  const Vec2 middle = nearest_point(*town.look, position, size) -
                      Vec2{position.touching.x * half.x, position.touching.y * half.y};
  return {placing::box_at(middle, half + margin_of(*town.look, size)), form.cost + position.cost};
}

PlacedBox box_at_level(const Town& town, Placement placement, int level) {
  const placing::SizeByZoom& sizes = town.look->shared.sizes;
  if (sizes.stops.size() == 1) return box_at_size(town, placement, sizes.stops[0].y);
  const double last_zoom = level + 2;
  double size = std::max(sizes.at(level), sizes.at(last_zoom));
  for (const Vec2 stop : sizes.stops) {
    if (stop.x > level)
      size = std::max(size, stop.y / std::exp2(std::max(stop.x - last_zoom, 0.0)));
  }
  PlacedBox placed = box_at_size(town, placement, size);
  // At a smaller size, the letters lie between this box and the town.
  placed.box.include(placing::box_at({}));
  return placed;
}

std::optional<Box> symbol_box_of(const Look& look) {
  const double radius = look.object.symbol_radius;
  const Vec2 half = look.picture.file.empty() ? Vec2{radius, radius} : look.picture.half;
  if (half.x == 0) return std::nullopt;
  return placing::box_at({}, half).grown(kSymbolMarginPixels);
}

Vec2 reach_of(const Town& town) {
  const Look& look = *town.look;
  Vec2 block_em;
  if (town.forms) {
    for (const TownForm& form : *town.forms)
      block_em = {std::max(block_em.x, form.ink_em.width()),
                  std::max(block_em.y, form.ink_em.height())};
  } else {
    block_em = {
        character_count(town.name) * (kLargestLetterEm.x + std::max(look.shared.spacing, 0.0)),
        kLargestLetterEm.y * (town.name.size() > 4 ? 2 : 1)};
  }
  const double size = look.largest_size;
  const Vec2 shift = look.object.overrides.shift_pixels.value_or(Vec2());
  const double away = look.symbol_radius() + look.gap_at(size) + kSymbolMarginPixels;
  return (block_em * size) + margin_of(look, size) +
         Vec2{away + std::abs(shift.x), away + std::abs(shift.y)};
}

LiveLabel town_label(const Town& town, Placement placement, Looks& looks) {
  const Look& look = *town.look;
  const std::vector<TownForm>& forms = forms_of(town, looks);
  LiveLabel live = label_of(town);
  live.anchor = town.at;
  live.picture = look.picture;
  if (forms.empty() || forms[0].text.empty()) return live;
  const NamePosition& position = name_position_of(town, placement);
  live.text = forms[position.form].text;
  Label label = look.label_of(live.text, 1);
  label.align = live.align = placing::align_for(position.touching.x);
  // The gap grows with the name's size. Approximate that as a fixed part and a part in em.
  const double least_size = std::ranges::min(look.shared.sizes.stops, {}, &Vec2::y).y;
  const Vec2 least = nearest_point(look, position, least_size);
  const Vec2 growth = (nearest_point(look, position, look.largest_size) - least) *
                      (1 / std::max(look.largest_size - least_size, 1e-9));
  live.offset_pixels = least - (growth * least_size);
  live.offset_em = growth - placing::to_oriented(looks.measurer().box_of(label))
                                .at(position.touching.x, position.touching.y);
  return live;
}

}  // namespace isoglyph::live
