// Carets, selections and links. Every method but the first takes a geometry's number as its first
// argument. The methods count characters, as Godot does, while the engine counts bytes.

#include <algorithm>
#include <cmath>

#include "binding.hpp"

namespace isoglyph::godot {
namespace {

const Geometry& given_geometry(const Binding& binding, Arguments arguments) {
  return binding.geometries.at(arguments[0]->integer());
}

std::size_t to_byte(const Geometry& geometry, const Variant* character) {
  const std::vector<std::size_t>& starts = geometry.character_starts;
  return starts[static_cast<std::size_t>(
      std::clamp<std::int64_t>(character->integer(), 0, std::ssize(starts) - 1))];
}

std::int64_t to_character(const Geometry& geometry, std::size_t byte) {
  return std::ranges::lower_bound(geometry.character_starts, byte) -
         geometry.character_starts.begin();
}

Variant to_variant(const Geometry& geometry, isoglyph_caret caret) {
  const std::array<std::int64_t, 2> numbers{to_character(geometry, caret.byte), caret.is_upstream};
  return Variant(std::span<const std::int64_t>(numbers));
}

/// Reads a caret from the second and third arguments.
isoglyph_caret given_caret(const Geometry& geometry, Arguments arguments) {
  return {to_byte(geometry, arguments[1]), arguments[2]->boolean() ? 1 : 0};
}

isoglyph_caret_shape shape_of(const Geometry& geometry, isoglyph_caret caret) {
  isoglyph_caret_shape shape{};
  isoglyph_shape_of_caret(geometry.handle.get(), &caret, &shape);
  return shape;
}

void append(std::vector<float>& numbers, std::initializer_list<double> more) {
  for (const double number : more) numbers.push_back(static_cast<float>(number));
}

/// Takes a label. Returns the number of its geometry, or 0 if it cannot be laid out.
Variant add_geometry(Binding& binding, Arguments arguments) {
  Geometry geometry = geometry_of(binding, handle_of(arguments[0]));
  if (!geometry.handle) return Variant(std::int64_t{0});
  binding.geometries.emplace(++binding.last_geometry, std::move(geometry));
  return Variant(binding.last_geometry);
}

Variant remove_geometry(Binding& binding, Arguments arguments) {
  binding.geometries.erase(arguments[0]->integer());
  return {};
}

const isoglyph_text_contents& contents_of(const Binding& binding, Arguments arguments) {
  return *isoglyph_contents_of(given_geometry(binding, arguments).handle.get());
}

Variant get_text(Binding& binding, Arguments arguments) {
  const isoglyph_text_contents& contents = contents_of(binding, arguments);
  return Variant(std::string_view(contents.text, contents.text_size));
}

/// Returns how much the text was shrunk, whether it overflows, and its number of links.
Variant get_summary(Binding& binding, Arguments arguments) {
  const isoglyph_text_contents& contents = contents_of(binding, arguments);
  std::vector<float> numbers;
  append(numbers,
         {contents.scale, 1.0 * contents.overflows, static_cast<double>(contents.link_count)});
  return Variant(std::span<const float>(numbers));
}

/// Takes a point. Returns a caret: its character, and whether it is upstream.
Variant get_caret_at(Binding& binding, Arguments arguments) {
  const Geometry& geometry = given_geometry(binding, arguments);
  const std::span<const float> point = arguments[1]->components();
  isoglyph_caret caret{};
  isoglyph_caret_at(geometry.handle.get(), point[0], point[1], &caret);
  return to_variant(geometry, caret);
}

/// Takes a caret. Returns its top, its bottom, its line, and how far along that it is.
Variant get_caret_shape(Binding& binding, Arguments arguments) {
  const Geometry& geometry = given_geometry(binding, arguments);
  const auto [top, bottom, line, along, is_rtl] =
      shape_of(geometry, given_caret(geometry, arguments));
  std::vector<float> numbers;
  append(numbers, {top.x, top.y, bottom.x, bottom.y, static_cast<double>(line), along});
  return Variant(std::span<const float>(numbers));
}

/// Takes a caret, a step, and a goal or NAN. Returns a caret.
Variant move_caret(Binding& binding, Arguments arguments) {
  const Geometry& geometry = given_geometry(binding, arguments);
  isoglyph_caret caret = given_caret(geometry, arguments);
  const double goal = arguments[4]->number();
  isoglyph_move_caret(geometry.handle.get(), &caret, static_cast<int>(arguments[3]->integer()),
                      std::isnan(goal) ? nullptr : &goal);
  return to_variant(geometry, caret);
}

/// Takes two characters. Returns the four corners of each quad that covers the text between them.
Variant get_range_corners(Binding& binding, Arguments arguments) {
  const Geometry& geometry = given_geometry(binding, arguments);
  const std::size_t begin = to_byte(geometry, arguments[1]);
  const std::size_t end = to_byte(geometry, arguments[2]);
  std::size_t count = 0;
  isoglyph_quads_of(geometry.handle.get(), begin, end, nullptr, 0, &count);
  std::vector<isoglyph_quad> quads(count);
  isoglyph_quads_of(geometry.handle.get(), begin, end, quads.data(), count, &count);
  std::vector<float> numbers;
  for (const isoglyph_quad& quad : quads) {
    for (const isoglyph_point corner : quad.corners) append(numbers, {corner.x, corner.y});
  }
  return Variant(std::span<const float>(numbers));
}

/// Takes a point. Returns the target of the link there, or an empty String.
Variant get_link_at(Binding& binding, Arguments arguments) {
  const std::span<const float> point = arguments[1]->components();
  const isoglyph_link* link =
      isoglyph_link_at(given_geometry(binding, arguments).handle.get(), point[0], point[1]);
  return Variant(std::string_view(link != nullptr ? link->target : ""));
}

/// Returns each cluster's first character, its line, and how far along that line its middle is.
Variant get_clusters(Binding& binding, Arguments arguments) {
  const Geometry& geometry = given_geometry(binding, arguments);
  std::vector<float> numbers;
  for (isoglyph_caret begin{}, end{};; begin = {end.byte, 0}) {
    isoglyph_move_caret(geometry.handle.get(), &end, ISOGLYPH_CARET_NEXT, nullptr);
    if (end.byte <= begin.byte) break;
    const isoglyph_caret_shape before = shape_of(geometry, begin);
    const isoglyph_caret_shape after = shape_of(geometry, {end.byte, 1});
    append(numbers, {static_cast<double>(to_character(geometry, begin.byte)),
                     static_cast<double>(before.line),
                     after.line == before.line ? (before.along + after.along) / 2 : before.along});
  }
  return Variant(std::span<const float>(numbers));
}

constexpr std::array kGeometryMethods{
    Method{"add_geometry", 1, add_geometry}, Method{"remove_geometry", 1, remove_geometry},
    Method{"get_text", 1, get_text},         Method{"get_summary", 1, get_summary},
    Method{"get_caret_at", 2, get_caret_at}, Method{"get_caret_shape", 3, get_caret_shape},
    Method{"move_caret", 5, move_caret},     Method{"get_range_corners", 3, get_range_corners},
    Method{"get_link_at", 2, get_link_at},   Method{"get_clusters", 1, get_clusters}};

}  // namespace

std::span<const Method> geometry_methods() { return kGeometryMethods; }

std::vector<std::size_t> character_starts_of(std::string_view text) {
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((static_cast<unsigned char>(text[i]) & 0xC0U) != 0x80U) starts.push_back(i);
  }
  starts.push_back(text.size());
  return starts;
}

Geometry geometry_of(Binding& binding, isoglyph_label_id label) {
  isoglyph_text_geometry* handle = nullptr;
  std::string_view text;
  if (isoglyph_batch_get_text_geometry(current_batch(binding), label, &handle) == 0)
    text = {isoglyph_contents_of(handle)->text, isoglyph_contents_of(handle)->text_size};
  return {{handle, isoglyph_text_geometry_destroy}, character_starts_of(text)};
}

}  // namespace isoglyph::godot
