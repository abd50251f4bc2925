#include "live/looks.hpp"

#include "base/bytes.hpp"
#include "base/paths.hpp"
#include "base/services.hpp"
#include "place/candidate_filter.hpp"
#include "place/line_positions.hpp"
#include "place/object_labels.hpp"

namespace isoglyph::live {
namespace {

using placing::Kind;
using placing::MapObject;

constexpr std::string_view kDotFile = "isoglyph-dot.svg";
constexpr std::string_view kRingFile = "isoglyph-ring.svg";
/// A larger dot is a ring, unless it is a capital's.
constexpr double kLargestSolidDotPixels = 2.5;

/// A number that comes from a property is rounded, so that features still share looks.
void round_lengths(MapObject& object) {
  constexpr double kStepsInPixel = 4;
  placing::Overrides& own = object.overrides;
  for (std::optional<double>* length : {&own.size, &own.symbol_radius, &own.gap_pixels}) {
    if (*length) *length = rounded(**length, kStepsInPixel);
  }
  object.symbol_radius = own.symbol_radius.value_or(object.symbol_radius);
  object.width_pixels = rounded(object.width_pixels, 1);
}

std::string key_of(const MapObject& object) {
  const placing::Overrides& own = object.overrides;
  std::string key =
      placing::style_name_of(object) + '\n' + own.language + '\n' + path_text(own.icon) + '\n';
  const Vec2 shift = own.shift_pixels.value_or(Vec2{1e9, 0});
  for (const double number :
       {own.size.value_or(-1), own.symbol_radius.value_or(-1), own.repeat_pixels.value_or(-1),
        own.max_spacing_em.value_or(-1), own.gap_pixels.value_or(0), shift.x, shift.y,
        object.symbol_radius, object.size_factor, object.width_pixels})
    append_native(key, number);
  append_words(key, static_cast<int>(object.kind), static_cast<int>(object.standing),
               own.uppercase.has_value(), own.uppercase.value_or(false), own.is_level,
               own.is_inside, own.size_by_zoom.stops.size());
  for (const Vec2 stop : own.size_by_zoom.stops) append_native(key, stop);
  if (own.shield && object.kind == Kind::shield)
    append_native(key += path_text(own.shield->icon), own.shield->color);
  return key;
}

}  // namespace

void add_dot_files(const Host& host) {
  Services& services = Services::of(host);
  if (services.holds(to_path(kDotFile))) return;
  const auto add = [&](std::string_view name, std::string_view hole) {
    services.add(
        to_path(name),
        Bytes(fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><path d="M0 10a10 10 0 0 1 20 0a10 10 0 0 1-20 0z{}"/></svg>)",
            hole)));
  };
  add(kRingFile, "M4 10a6 6 0 0 0 12 0a6 6 0 0 0-12 0z");
  add(kDotFile, "");
}

double Look::gap_at(double size) const {
  return placing::gap_pixels(ink_at(size), size) + object.overrides.gap_pixels.value_or(0);
}

double Look::symbol_radius() const {
  // A name touches a square icon sooner than a round symbol of the same width.
  return object.overrides.icon.empty() ? object.symbol_radius
                                       : 1.1 * std::max(picture.half.x, picture.half.y);
}

Label Look::label_of(const std::string& text, double size) const {
  Label made = label;
  placing::set_text(made, text);
  made.style.size = size;
  return made;
}

Looks::Looks(const MapLabelOptions& options, Host host)
    : host_(std::move(host)),
      rules_(placing::load_rules(options.rules, options.on_warning, {}, host_)),
      draws_dots_(options.dots),
      measurer_(host_) {
  if (draws_dots_) add_dot_files(host_);
}

placing::LabelMeasurer& Looks::measurer() {
  measurer_.clear_cache();
  return measurer_;
}

LabelLook Looks::shared_look_of(const MapObject& object) const {
  // A user's style must not depend on the rank of the town that happens to use it first.
  MapObject plain = object;
  if (object.kind == Kind::town && object.overrides.style) plain.default_style = "town";
  auto [keys, role] = placing::map_style_of(plain, rules_);
  if (!role.empty() && !rules_.font.is_null()) {
    keys["font"] = rules_.font;
  } else if (!role.empty() && Services::of(host_).families == nullptr) {
    keys["font"] = placing::family_for_role(role, host_);
  }
  return {.style = keys.dump(),
          .folder = path_text(rules_.folder),
          .is_bold = role.ends_with("bold"),
          .is_italic = role == "italic"};
}

const Look& Looks::look_of(const MapObject& object) {
  MapObject own{.kind = object.kind,
                .overrides = object.overrides,
                .default_style = object.default_style,
                .symbol_radius = object.symbol_radius,
                .size_factor = object.size_factor,
                .width_pixels = object.width_pixels,
                .standing = object.standing};
  round_lengths(own);
  std::string key = key_of(own);
  if (const auto known = by_key_.find(key); known != by_key_.end()) return *known->second;

  LabelLook shared = shared_look_of(own);
  const Label as_placed = placing::label_for(own, style_of(shared, host_));
  shared.language = own.overrides.language;
  shared.spacing = as_placed.style.spacing;
  if (!as_placed.spans.empty()) shared.highlight = as_placed.spans[0].highlight;
  shared.sizes = own.overrides.size_by_zoom;
  if (shared.sizes.stops.empty()) {
    const double size = as_placed.style.size;
    shared.sizes.stops = {
        {0, own.kind == Kind::street ? placing::street_name_size(own, size) : size}};
  }
  Look look{static_cast<std::uint32_t>(looks_.size()), mixed(0, key), std::move(own), shared,
            blank_label(shared, host_)};
  look.largest_size = std::ranges::max(shared.sizes.stops, {}, &Vec2::y).y;
  look.ink_pixels = placing::ink_margin_pixels(look.label_of("", 0).style);
  look.ink_em = placing::ink_margin_pixels(look.label_of("", 1).style) - look.ink_pixels;
  if (look.object.geometry() == placing::Geometry::point)
    look.picture = picture_for(look, look.label);
  return *(by_key_[std::move(key)] = &looks_.emplace_back(std::move(look)));
}

Picture Looks::picture_for(const Look& look, const Label& name) {
  MapObject object = look.object;
  if (object.geometry() == placing::Geometry::point && object.overrides.icon.empty() &&
      draws_dots_ && object.symbol_radius > 0) {
    const bool is_ring =
        object.symbol_radius > kLargestSolidDotPixels && object.kind != Kind::capital;
    object.overrides.icon = to_path(is_ring ? kRingFile : kDotFile);
    object.overrides.symbol_radius = object.symbol_radius;
  }
  const std::optional<placing::IconLabel> icon = placing::icon_label_for(object, name, measurer());
  if (!icon) return {};
  const Label& label = icon->label;
  const double margin = placing::ink_margin_pixels(label.style);
  return {path_text(label.spans[0].icon.value_or(Icon()).file), label.style.size,
          Vec2{label.x, label.y} - icon->box.middle, icon->box.half - Vec2{margin, margin},
          label.spans[0].fill};
}

}  // namespace isoglyph::live
