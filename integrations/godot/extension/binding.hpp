#pragma once

#include <map>
#include <memory>
#include <vector>

#include "isoglyph/text_geometry.h"
#include "variant.hpp"

// The class IsoglyphNative gives the addon's scripts one of the engine's batches. The class is not
// for users, and only translates calls. The scripts are in addons/isoglyph/internal/live.

namespace isoglyph::godot {

/// The quads of one label, as they were last reported to a script.
struct LabelQuads {
  float first_piece = 0;
  float count = 0;
  float features = 0;
  std::array<float, 4> box{};  ///< Left, top, right and bottom, in em.

  friend bool operator==(const LabelQuads&, const LabelQuads&) = default;
};

struct Geometry {
  std::unique_ptr<isoglyph_text_geometry, decltype(&isoglyph_text_geometry_destroy)> handle;
  /// The byte at which each character starts, and then the text's size. Godot counts characters.
  std::vector<std::size_t> character_starts;
};

/// A label whose position and opacity a script keeps in arrays, and the values last read from them.
struct Seat {
  isoglyph_label_id label = 0;
  std::array<float, 4> values{0, 0, 0, 1};
};

/// The state of one IsoglyphNative.
struct Binding {
  std::unique_ptr<isoglyph_batch, decltype(&isoglyph_batch_destroy)> batch{nullptr,
                                                                           isoglyph_batch_destroy};
  const isoglyph_batch_list* list = nullptr;
  /// The setters' changes, which are handed over together before anything reads the labels.
  std::vector<isoglyph_label_change> changes;
  std::vector<Seat> seats;
  std::map<isoglyph_label_id, LabelQuads> watched;
  std::map<std::int64_t, Geometry> geometries;
  std::int64_t last_geometry = 0;
};

using Arguments = std::span<const Variant* const>;

struct Method {
  const char* name;
  std::size_t argument_count;
  Variant (*call)(Binding& binding, Arguments arguments);
};

std::span<const Method> host_methods();
std::span<const Method> label_methods();
std::span<const Method> frame_methods();
std::span<const Method> geometry_methods();

/// All batches share this host, and so share their fonts.
isoglyph_host* shared_host();
/// Releases the fonts, whose bytes belong to Godot, while Godot is still running.
void close_shared_host();

/// Applies the queued changes, and returns the batch.
isoglyph_batch* current_batch(Binding& binding);
/// Returns a Geometry with no handle for a label that cannot be laid out.
Geometry geometry_of(Binding& binding, isoglyph_label_id label);
std::vector<std::size_t> character_starts_of(std::string_view text);

inline std::uint64_t handle_of(const Variant* argument) {
  return static_cast<std::uint64_t>(argument->integer());
}

}  // namespace isoglyph::godot
