// A batch's styles and labels. A method that can fail returns the reason as a String.

#include <algorithm>
#include <cmath>
#include <limits>

#include "binding.hpp"

namespace isoglyph::godot {
namespace {

Variant reason_unless_ok(Binding& binding, int status) {
  return Variant(std::string_view(status == 0 ? "" : isoglyph_batch_error(binding.batch.get())));
}

/// Takes the number of the atlas's pages. Returns whether that is in range.
Variant start(Binding& binding, Arguments arguments) {
  const isoglyph_batch_options options{
      .struct_size = sizeof options,
      .host = shared_host(),
      .atlas_pages = static_cast<int>(arguments[0]->integer()),
      .on_warning = [](const char* message, void* /*user*/) { warn(message); },
      .one_pass = 1};
  binding = {};
  binding.batch.reset(isoglyph_batch_create(&options));
  return Variant(binding.batch != nullptr);
}

/// Takes a style's handle, or 0 for a new style, and its JSON. Returns the handle, or the reason.
Variant set_style(Binding& binding, Arguments arguments) {
  isoglyph_style_id style = handle_of(arguments[0]);
  const std::string json = arguments[1]->text();
  const int status = style == 0
                         ? isoglyph_batch_add_style(binding.batch.get(), json.c_str(), &style)
                         : isoglyph_batch_replace_style(binding.batch.get(), style, json.c_str());
  return status == 0 ? Variant(static_cast<std::int64_t>(style))
                     : reason_unless_ok(binding, status);
}

Variant remove_style(Binding& binding, Arguments arguments) {
  isoglyph_batch_remove_style(current_batch(binding), handle_of(arguments[0]));
  return {};
}

/// Takes a text, a style's handle or 0, and an alignment. Returns the label's handle.
Variant add_label(Binding& binding, Arguments arguments) {
  isoglyph_label_id label = 0;
  isoglyph_batch_add(binding.batch.get(), arguments[0]->text().c_str(), handle_of(arguments[1]),
                     static_cast<int>(arguments[2]->integer()), &label);
  return Variant(static_cast<std::int64_t>(label));
}

/// Takes a label, its JSON, and a style's handle or 0.
Variant set_label(Binding& binding, Arguments arguments) {
  return reason_unless_ok(
      binding, isoglyph_batch_set_label(current_batch(binding), handle_of(arguments[0]),
                                        arguments[1]->text().c_str(), handle_of(arguments[2])));
}

Variant remove_label(Binding& binding, Arguments arguments) {
  isoglyph_batch_remove(current_batch(binding), handle_of(arguments[0]));
  binding.watched.erase(handle_of(arguments[0]));
  return {};
}

/// Returns the queued change to write these fields to. Consecutive changes to one label share an
/// entry.
isoglyph_label_change& change_of(Binding& binding, isoglyph_label_id handle, std::uint32_t fields) {
  constexpr std::size_t kMostChanges = 256;
  if (binding.changes.empty() || binding.changes.back().label != handle) {
    if (binding.changes.size() == kMostChanges) current_batch(binding);
    binding.changes.push_back({.label = handle});
  }
  binding.changes.back().fields |= fields;
  return binding.changes.back();
}

/// Takes an index in the arrays of `take_places`, and a new label, or 0 to leave the index unused.
Variant seat_label(Binding& binding, Arguments arguments) {
  const std::size_t index = handle_of(arguments[0]);
  if (index >= binding.seats.size()) binding.seats.resize(index + 1);
  binding.seats[index] = {handle_of(arguments[1])};
  return {};
}

/// Takes the positions and the opacities of all the seated labels. For a script, writing to an
/// array takes a fraction of the time that a call does.
Variant take_places(Binding& binding, Arguments arguments) {
  const std::span<const float> positions = arguments[0]->floats();
  const std::span<const float> opacities = arguments[1]->floats();
  for (std::size_t i = 0; i < std::min(binding.seats.size(), opacities.size()); ++i) {
    const std::size_t axes = std::min<std::size_t>(positions.size() / opacities.size(), 3);
    std::array<float, 4> values{0, 0, 0, opacities[i]};
    std::ranges::copy(positions.subspan(axes * i, axes), values.begin());
    Seat& seat = binding.seats[i];
    if (seat.label == 0 || std::exchange(seat.values, values) == values) continue;
    isoglyph_label_change& change =
        change_of(binding, seat.label, ISOGLYPH_CHANGE_POSITION | ISOGLYPH_CHANGE_OPACITY);
    std::copy_n(values.begin(), 3, change.position);
    change.opacity = values[3];
  }
  return {};
}

// Each of the setters below takes a label, and then its values.

Variant set_text(Binding& binding, Arguments arguments) {
  const std::string text = arguments[1]->text();
  const isoglyph_label_change change{.label = handle_of(arguments[0]),
                                     .fields = ISOGLYPH_CHANGE_TEXT,
                                     .text = text.data(),
                                     .text_size = text.size()};
  isoglyph_batch_change(binding.batch.get(), &change, 1, sizeof change);
  return {};
}

Variant set_tint(Binding& binding, Arguments arguments) {
  const std::span<const float> color = arguments[1]->components();
  if (color.size() != 4) throw WrongType();
  std::ranges::copy(color, change_of(binding, handle_of(arguments[0]), ISOGLYPH_CHANGE_TINT).tint);
  return {};
}

template <std::uint32_t kField, float isoglyph_label_change::* kMember>
Variant set_number(Binding& binding, Arguments arguments) {
  const auto value = static_cast<float>(arguments[1]->number());
  change_of(binding, handle_of(arguments[0]), kField).*kMember = value;
  return {};
}

Variant set_visible(Binding& binding, Arguments arguments) {
  const bool is_visible = arguments[1]->boolean();
  change_of(binding, handle_of(arguments[0]), ISOGLYPH_CHANGE_VISIBLE).visible = is_visible ? 1 : 0;
  return {};
}

Variant set_z_index(Binding& binding, Arguments arguments) {
  const auto z_index = static_cast<std::int32_t>(arguments[1]->integer());
  change_of(binding, handle_of(arguments[0]), ISOGLYPH_CHANGE_Z_INDEX).z_index = z_index;
  return {};
}

/// Takes the facing, and the length of a label's pixel in a world whose y is up.
Variant set_plane(Binding& binding, Arguments arguments) {
  const auto facing = static_cast<std::int32_t>(arguments[1]->integer());
  const auto pixel = static_cast<float>(arguments[2]->number());
  isoglyph_label_change& change =
      change_of(binding, handle_of(arguments[0]), ISOGLYPH_CHANGE_FACING | ISOGLYPH_CHANGE_AXES);
  change.facing = facing;
  change.right[0] = pixel;
  change.down[1] = -pixel;
  return {};
}

/// Takes a number of characters, without those of tags, or -1 for all of them.
Variant set_visible_characters(Binding& binding, Arguments arguments) {
  float reveal = std::numeric_limits<float>::infinity();
  if (const std::int64_t characters = arguments[1]->integer(); characters >= 0) {
    const std::vector<std::size_t> starts =
        geometry_of(binding, handle_of(arguments[0])).character_starts;
    std::size_t clusters = 0;
    isoglyph_batch_cluster_count(
        binding.batch.get(), handle_of(arguments[0]),
        starts[std::min(static_cast<std::size_t>(characters), starts.size() - 1)], &clusters);
    reveal = static_cast<float>(clusters);
  }
  change_of(binding, handle_of(arguments[0]), ISOGLYPH_CHANGE_REVEAL).reveal = reveal;
  return {};
}

/// Takes nine floats for each cluster: x, y, scale, degrees, opacity, and a fill unless its alpha
/// is negative.
Variant set_poses(Binding& binding, Arguments arguments) {
  constexpr std::size_t kFloats = 9;
  std::vector<isoglyph_cluster_pose> poses;
  for (std::span<const float> n = arguments[1]->floats(); n.size() >= kFloats;
       n = n.subspan(kFloats))
    poses.push_back({n[0], n[1], n[2], n[3], n[4], n[8] >= 0 ? 1 : 0, {n[5], n[6], n[7], n[8]}});
  isoglyph_batch_set_poses(binding.batch.get(), handle_of(arguments[0]), poses.data(), poses.size(),
                           sizeof(isoglyph_cluster_pose));
  return {};
}

/// Returns the reason, or in em with y down: the left, top, width and height of the label's lines,
/// and then each line's baseline.
Variant measure(Binding& binding, Arguments arguments) {
  isoglyph_layout layout{};
  if (isoglyph_batch_lay_out(current_batch(binding), handle_of(arguments[0]), &layout) != 0)
    return reason_unless_ok(binding, -1);
  std::vector<float> numbers;
  for (const double side : {layout.left, -layout.top, layout.width, layout.height})
    numbers.push_back(static_cast<float>(side));
  for (const isoglyph_line& line : std::span(layout.lines, layout.line_count))
    numbers.push_back(static_cast<float>(-line.baseline));
  return Variant(std::span<const float>(numbers));
}

constexpr std::array kLabelMethods{
    Method{"start", 1, start},
    Method{"set_style", 2, set_style},
    Method{"remove_style", 1, remove_style},
    Method{"add_label", 3, add_label},
    Method{"set_label", 3, set_label},
    Method{"remove_label", 1, remove_label},
    Method{"set_text", 2, set_text},
    Method{"seat_label", 2, seat_label},
    Method{"take_places", 2, take_places},
    Method{"set_tint", 2, set_tint},
    Method{"set_scale", 2, set_number<ISOGLYPH_CHANGE_SCALE, &isoglyph_label_change::scale>},
    Method{"set_degrees", 2,
           set_number<ISOGLYPH_CHANGE_ROTATION, &isoglyph_label_change::rotation>},
    Method{"set_visible", 2, set_visible},
    Method{"set_z_index", 2, set_z_index},
    Method{"set_plane", 3, set_plane},
    Method{"set_visible_characters", 2, set_visible_characters},
    Method{"set_poses", 2, set_poses},
    Method{"measure", 1, measure}};

}  // namespace

std::span<const Method> label_methods() { return kLabelMethods; }

isoglyph_batch* current_batch(Binding& binding) {
  // A change to a label that has been removed fails alone, and is meant to do nothing.
  isoglyph_batch_change(binding.batch.get(), binding.changes.data(), binding.changes.size(),
                        sizeof(isoglyph_label_change));
  binding.changes.clear();
  return binding.batch.get();
}

}  // namespace isoglyph::godot
