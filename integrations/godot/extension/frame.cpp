// One frame of a batch: its quads, and its two textures.
//
// Godot can replace only the whole of a texture, or one layer of an array of textures. So both
// textures are cut into layers of a few rows, and a frame sends only the layers that have changed.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "binding.hpp"

namespace isoglyph::godot {
namespace {

// Indices into a pass's uniforms. src/batch/batch_table.hpp describes them, and the pieces.
constexpr std::size_t kFirstQuadUniform = 22;
constexpr std::size_t kFirstPieceUniform = 29;
constexpr std::size_t kPieceFloats = 12;

const isoglyph_batch_list& list_of(const Binding& binding) {
  if (binding.list == nullptr) throw std::logic_error("there has been no update");
  return *binding.list;
}

/// Takes the matrix as a Projection, the viewport's size, the order, the time and the budget.
/// Returns the number of labels that wait for glyphs.
Variant update(Binding& binding, Arguments arguments) {
  const std::span<const float> matrix = arguments[0]->components();
  const std::span<const float> size = arguments[1]->components();
  if (matrix.size() != 16) throw WrongType();
  const isoglyph_batch_frame frame{.struct_size = sizeof frame,
                                   .matrix = matrix.data(),
                                   .width = size[0],
                                   .height = size[1],
                                   .order = static_cast<int>(arguments[2]->integer()),
                                   .time_seconds = arguments[3]->number(),
                                   .budget_seconds = arguments[4]->number()};
  binding.list = nullptr;
  if (isoglyph_batch_update(current_batch(binding), &frame, &binding.list) != 0)
    throw std::runtime_error(isoglyph_batch_error(binding.batch.get()));
  return Variant(std::int64_t{binding.list->waiting});
}

/// Returns the first cell of the order of the quads, their number, and their features.
Variant get_all_quads(Binding& binding, Arguments /*arguments*/) {
  // With one layer to a label, and in the painter's order or from far to near, there is one pass.
  const isoglyph_batch_list& list = list_of(binding);
  const isoglyph_batch_pass pass = list.pass_count > 0 ? *list.passes[0] : isoglyph_batch_pass{};
  const std::array<std::int64_t, 3> numbers{
      static_cast<std::int64_t>(pass.uniforms[kFirstQuadUniform]), pass.quad_count, pass.features};
  return Variant(std::span<const std::int64_t>(numbers));
}

LabelQuads quads_of(const Binding& binding, isoglyph_label_id label) {
  const isoglyph_batch_pass* pass = nullptr;
  if (isoglyph_batch_get_label_pass(binding.batch.get(), label, &pass) != 0 ||
      pass->quad_count == 0)
    return {};
  const float first_piece = pass->uniforms[kFirstPieceUniform];
  constexpr float kFar = std::numeric_limits<float>::max();
  std::array box{kFar, kFar, -kFar, -kFar};
  const float* piece = list_of(binding).table + (4 * static_cast<std::size_t>(first_piece));
  for (std::uint32_t i = 0; i < pass->quad_count; ++i, piece += kPieceFloats) {
    box = {std::min(box[0], piece[0]), std::min(box[1], piece[1]), std::max(box[2], piece[2]),
           std::max(box[3], piece[3])};
  }
  // Round the box outwards, so that animated letters seldom change it.
  const auto outwards = [](float em, float way) { return way * std::ceil(4 * way * em) / 4; };
  return {first_piece,
          static_cast<float>(pass->quad_count),
          static_cast<float>(pass->features),
          {outwards(box[0], -1), outwards(box[1], -1), outwards(box[2], 1), outwards(box[3], 1)}};
}

/// From now on, `take_changed_labels` lists this label when its quads change.
Variant watch(Binding& binding, Arguments arguments) {
  binding.watched[handle_of(arguments[0])] = {};
  return {};
}

Variant take_changed_labels(Binding& binding, Arguments /*arguments*/) {
  std::vector<std::int64_t> changed;
  for (auto& [label, known] : binding.watched) {
    const LabelQuads quads = quads_of(binding, label);
    if (std::exchange(known, quads) != quads) changed.push_back(static_cast<std::int64_t>(label));
  }
  return Variant(std::span<const std::int64_t>(changed));
}

/// Returns the members of a watched label's LabelQuads.
Variant get_label_quads(Binding& binding, Arguments arguments) {
  const auto& [first_piece, count, features, box] = binding.watched.at(handle_of(arguments[0]));
  const std::array numbers{first_piece, count, features, box[0], box[1], box[2], box[3]};
  return Variant(std::span<const float>(numbers));
}

/// Returns the bytes of a PackedInt32Array of indices for this many quads. Godot's front faces run
/// clockwise.
Variant make_indices(Binding& /*binding*/, Arguments arguments) {
  std::vector<std::int32_t> indices;
  for (std::int32_t quad = 0; quad < arguments[0]->integer(); ++quad) {
    for (const std::int32_t corner : {0, 1, 2, 2, 1, 3}) indices.push_back((4 * quad) + corner);
  }
  return Variant(std::span(reinterpret_cast<const std::uint8_t*>(indices.data()),
                           indices.size() * sizeof(std::int32_t)));
}

struct Texture {
  const void* texels = nullptr;
  std::size_t width = 0;
  std::size_t texel_bytes = 0;
  std::size_t rows = 0;
  std::span<const int> dirty;  ///< The x, y, width and height of each rectangle.
  /// Each layer starts this many rows after the layer before it, and has `layer_rows`.
  std::size_t step_rows = 0;
  std::size_t layer_rows = 0;
};

/// `argument` is true for the atlas, and false for the table. live_pixel.gdshaderinc reads them.
Texture texture_of(const Binding& binding, const Variant* argument) {
  const isoglyph_batch_list& list = list_of(binding);
  const auto size = [](int number) { return static_cast<std::size_t>(number); };
  // A filter reads two rows, so each layer of the atlas ends with the first row of the next.
  if (argument->boolean()) {
    return {list.atlas,
            size(list.atlas_width),
            4,
            size(list.atlas_rows_used),
            {list.dirty_atlas, 4 * list.dirty_atlas_count},
            128,
            129};
  }
  return {list.table,
          size(list.table_width),
          16,
          size(list.table_height),
          {list.dirty_table, 4 * list.dirty_table_count},
          2,
          2};
}

/// Takes the choice of texture, as `texture_of` does. Returns a layer's width and height, the
/// number of layers in use, and then the layers that the last update changed.
Variant get_layers(Binding& binding, Arguments arguments) {
  const Texture texture = texture_of(binding, arguments[0]);
  const std::size_t count = (texture.rows + texture.step_rows - 1) / texture.step_rows;
  const std::size_t overlap = texture.layer_rows - texture.step_rows;
  std::vector<bool> is_dirty(count);
  for (std::span<const int> rect = texture.dirty; !rect.empty(); rect = rect.subspan(4)) {
    const auto top = static_cast<std::size_t>(rect[1]);
    const std::size_t last = (top + static_cast<std::size_t>(rect[3]) - 1) / texture.step_rows;
    for (std::size_t i = (top - std::min(top, overlap)) / texture.step_rows; i <= last; ++i)
      is_dirty.at(i) = true;
  }
  std::vector<std::int64_t> numbers;
  for (const std::size_t size : {texture.width, texture.layer_rows, count})
    numbers.push_back(static_cast<std::int64_t>(size));
  for (std::size_t i = 0; i < count; ++i) {
    if (is_dirty[i]) numbers.push_back(static_cast<std::int64_t>(i));
  }
  return Variant(std::span<const std::int64_t>(numbers));
}

/// Takes the choice of texture, and a layer. Rows that are not in use are zeros.
Variant get_layer_bytes(Binding& binding, Arguments arguments) {
  const Texture texture = texture_of(binding, arguments[0]);
  const std::size_t row_bytes = texture.width * texture.texel_bytes;
  const std::size_t top =
      std::min<std::size_t>(handle_of(arguments[1]) * texture.step_rows, texture.rows);
  Variant bytes = Variant::byte_array(texture.layer_rows * row_bytes);
  std::memcpy(bytes.writable_bytes(), static_cast<const char*>(texture.texels) + (top * row_bytes),
              std::min(texture.layer_rows, texture.rows - top) * row_bytes);
  return bytes;
}

constexpr std::array kFrameMethods{Method{"update", 5, update},
                                   Method{"get_all_quads", 0, get_all_quads},
                                   Method{"watch", 1, watch},
                                   Method{"take_changed_labels", 0, take_changed_labels},
                                   Method{"get_label_quads", 1, get_label_quads},
                                   Method{"make_indices", 1, make_indices},
                                   Method{"get_layers", 1, get_layers},
                                   Method{"get_layer_bytes", 2, get_layer_bytes}};

}  // namespace

std::span<const Method> frame_methods() { return kFrameMethods; }

}  // namespace isoglyph::godot
