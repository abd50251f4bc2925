#include <algorithm>
#include <cstring>

#include "api/c_handles.hpp"
#include "formats/style_json.hpp"
#include "isoglyph/label_batch.h"
#include "render/table.hpp"

using namespace isoglyph;

namespace {

void require_handle(bool works, std::string_view kind, std::uint64_t handle) {
  if (!works)
    fail(ErrorCode::not_found, "there is no {} {}; it may have been removed", kind, handle);
}

template <class Item>
void for_each_item(const Item* items, std::size_t count, std::size_t item_size, const auto& take) {
  require_size_of<Item>("item_size", item_size);
  for (std::size_t i = 0; i < count; ++i)
    take(*reinterpret_cast<const Item*>(reinterpret_cast<const char*>(given(items)) +
                                        (i * item_size)));
}

Color to_color(const float* parts) { return {parts[0], parts[1], parts[2], parts[3]}; }

void change_transform(LabelBatch& batch, const isoglyph_label_change& change) {
  LabelTransform transform = batch.transform(LabelId{change.label});
  if ((change.fields & ISOGLYPH_CHANGE_POSITION) != 0)
    transform.position = std::to_array(change.position);
  if ((change.fields & ISOGLYPH_CHANGE_SCALE) != 0) transform.scale = change.scale;
  if ((change.fields & ISOGLYPH_CHANGE_ROTATION) != 0) transform.rotation = change.rotation;
  if ((change.fields & ISOGLYPH_CHANGE_AXES) != 0) {
    transform.right = std::to_array(change.right);
    transform.down = std::to_array(change.down);
  }
  batch.set_transform(LabelId{change.label}, transform);
}

std::optional<LabelClip> clip_of(const isoglyph_label_change& change) {
  if (change.clip_space == ISOGLYPH_CLIP_NONE) return std::nullopt;
  if (change.clip_space != ISOGLYPH_CLIP_WORLD && change.clip_space != ISOGLYPH_CLIP_LABEL)
    fail("{} is no clip space", change.clip_space);
  return LabelClip{
      change.clip[0], change.clip[1], change.clip[2], change.clip[3],
      change.clip_space == ISOGLYPH_CLIP_WORLD ? LabelClip::Space::world : LabelClip::Space::label};
}

std::string_view text_of(const isoglyph_label_change& change) {
  if (change.text_size == 0) return {};
  const char* text = given(change.text);
  return {text,
          change.text_size == ISOGLYPH_ZERO_TERMINATED ? std::strlen(text) : change.text_size};
}

void apply_change(LabelBatch& batch, const isoglyph_label_change& change) {
  const LabelId id{change.label};
  const auto has = [&](std::uint32_t fields) { return (change.fields & fields) != 0; };
  if (change.fields >= 2 * ISOGLYPH_CHANGE_TEXT) fail("fields has a bit that is unknown");
  require_handle(batch.contains(id), "label", change.label);
  if (has(ISOGLYPH_CHANGE_POSITION | ISOGLYPH_CHANGE_SCALE | ISOGLYPH_CHANGE_ROTATION |
          ISOGLYPH_CHANGE_AXES))
    change_transform(batch, change);
  if (has(ISOGLYPH_CHANGE_OPACITY)) batch.set_opacity(id, change.opacity);
  if (has(ISOGLYPH_CHANGE_TINT)) batch.set_tint(id, to_color(change.tint));
  if (has(ISOGLYPH_CHANGE_VISIBLE)) batch.set_visible(id, change.visible != 0);
  if (has(ISOGLYPH_CHANGE_Z_INDEX)) batch.set_z_index(id, change.z_index);
  if (has(ISOGLYPH_CHANGE_REVEAL)) batch.set_reveal(id, change.reveal);
  if (has(ISOGLYPH_CHANGE_TEXT)) batch.set_text(id, text_of(change));
  if (has(ISOGLYPH_CHANGE_FACING))
    batch.set_facing(id, to_enum("facing", change.facing, LabelFacing::screen));
  if (has(ISOGLYPH_CHANGE_CLIP)) batch.set_clip(id, clip_of(change));
  if (has(ISOGLYPH_CHANGE_STYLE))
    require_handle(batch.set_style(id, StyleId{change.style}), "style", change.style);
}

BatchCamera camera_of(const isoglyph_batch_frame& frame) {
  BatchCamera camera{{}, frame.width, frame.height, frame.clip_y_is_down != 0};
  if (frame.matrix != nullptr) {
    std::copy_n(frame.matrix, camera.matrix.size(), camera.matrix.begin());
    return camera;
  }
  return pixel_camera(frame.width, frame.height, camera.clip_y_is_down);
}

isoglyph_batch_list to_c_list(const BatchList& list, isoglyph_batch& batch) {
  batch.layers.clear();
  for (const BatchList::Pass& pass : list.passes) {
    for (const std::string& layer : pass.without) batch.layers.push_back(layer.c_str());
  }
  batch.passes.clear();
  const char* const* layers = batch.layers.data();
  for (const BatchList::Pass& pass : list.passes) {
    batch.passes.push_back({pass.shader,
                            pass.quad_count,
                            {},
                            pass.map_features,
                            static_cast<std::uint32_t>(pass.without.size()),
                            layers,
                            pass.features});
    std::ranges::copy(pass.uniforms, batch.passes.back().uniforms);
    layers += pass.without.size();
  }
  batch.pass_pointers.clear();
  for (const isoglyph_batch_pass& pass : batch.passes) batch.pass_pointers.push_back(&pass);
  batch.skipped.clear();
  for (const auto& [label, code, message] : list.skipped) {
    batch.skipped.push_back(
        {static_cast<isoglyph_label_id>(label), static_cast<int>(code), message.c_str()});
  }
  return {batch.pass_pointers.data(),
          batch.passes.size(),
          reinterpret_cast<const float*>(list.table.data()),
          DrawList::kTableWidth,
          table_rows_of(list.table),
          list.atlas,
          list.atlas_width,
          list.atlas_height,
          list.atlas_rows_used,
          list.waiting,
          list.revision,
          list.dirty_since,
          list.batch,
          reinterpret_cast<const int*>(list.dirty_table.data()),
          list.dirty_table.size(),
          reinterpret_cast<const int*>(list.dirty_atlas.data()),
          list.dirty_atlas.size(),
          batch.skipped.data(),
          batch.skipped.size()};
}

}  // namespace

isoglyph_batch* isoglyph_batch_create(const isoglyph_batch_options* options) {
  try {
    isoglyph_batch_options own{};
    if (options != nullptr) {
      // Programs that were compiled before `one_pass` was added pass a shorter struct.
      if (options->struct_size < offsetof(isoglyph_batch_options, one_pass)) return nullptr;
      std::memcpy(&own, options, std::min(options->struct_size, sizeof own));
    }
    const Host host = own.host != nullptr ? own.host->host : Host();
    BatchOptions all{.use_executor = own.use_executor != 0,
                     .on_warning = to_on_warning(own.on_warning, own.user),
                     .host = host,
                     .one_pass = own.one_pass != 0};
    if (own.atlas_pages != 0) all.atlas_pages = own.atlas_pages;
    return new isoglyph_batch{{host, all.on_warning, LabelBatch(all)}};
  } catch (const std::exception&) {
    return nullptr;
  }
}

void isoglyph_batch_destroy(isoglyph_batch* batch) { delete batch; }

const char* isoglyph_batch_error(const isoglyph_batch* batch) {
  return batch != nullptr ? batch->error.c_str() : "the batch is null";
}

int isoglyph_batch_error_code(const isoglyph_batch* batch) {
  return batch != nullptr ? batch->error_code : ISOGLYPH_ERROR_INVALID_ARGUMENT;
}

int isoglyph_batch_add_style(isoglyph_batch* batch, const char* source, isoglyph_style_id* style) {
  return guarded(batch, [&] {
    isoglyph_style_id& result = *given(style);
    result = static_cast<isoglyph_style_id>(
        batch->labels.add_style(load_running_style(batch->host, given(source), batch->on_warning)));
  });
}

int isoglyph_batch_replace_style(isoglyph_batch* batch, isoglyph_style_id style,
                                 const char* source) {
  return guarded(batch, [&] {
    const Style loaded = load_running_style(batch->host, given(source), batch->on_warning);
    require_handle(batch->labels.replace_style(StyleId{style}, loaded), "style", style);
  });
}

int isoglyph_batch_remove_style(isoglyph_batch* batch, isoglyph_style_id style) {
  return guarded(
      batch, [&] { require_handle(batch->labels.remove_style(StyleId{style}), "style", style); });
}

int isoglyph_batch_warm(isoglyph_batch* batch, const char* text, isoglyph_style_id style,
                        double scale) {
  return guarded(batch, [&] { batch->labels.warm(given(text), StyleId{style}, scale); });
}

int isoglyph_batch_add(isoglyph_batch* batch, const char* text, isoglyph_style_id style, int align,
                       isoglyph_label_id* label) {
  return guarded(batch, [&] {
    isoglyph_label_id& result = *given(label);
    result = static_cast<isoglyph_label_id>(batch->labels.add(
        given(text), StyleId{style}, to_enum("alignment", align, Label::Align::justify)));
  });
}

int isoglyph_batch_set_label(isoglyph_batch* batch, isoglyph_label_id label, const char* json,
                             isoglyph_style_id style) {
  return guarded(batch, [&] {
    Label read;
    NamedStyles presets;
    change_label(to_source_text("the label", given(json)), batch->on_warning, presets, read,
                 batch->host);
    require_handle(batch->labels.contains(LabelId{label}), "label", label);
    require_handle(batch->labels.set_label(LabelId{label}, read, StyleId{style}), "style", style);
  });
}

int isoglyph_batch_set_box_size(isoglyph_batch* batch, isoglyph_label_id label, double width,
                                double height) {
  return guarded(batch, [&] {
    require_handle(batch->labels.set_box_size(LabelId{label}, width, height), "label", label);
  });
}

int isoglyph_batch_remove(isoglyph_batch* batch, isoglyph_label_id label) {
  return guarded(batch,
                 [&] { require_handle(batch->labels.remove(LabelId{label}), "label", label); });
}

int isoglyph_batch_change(isoglyph_batch* batch, const isoglyph_label_change* changes, size_t count,
                          size_t item_size) {
  return guarded(batch, [&] {
    std::optional<Error> first_mistake;
    std::size_t number = 0;
    for_each_item(changes, count, item_size, [&](const isoglyph_label_change& change) {
      try {
        apply_change(batch->labels, change);
      } catch (const Error& error) {
        if (!first_mistake)
          first_mistake.emplace(error.code(), fmt::format("changes[{}]: {}", number, error.what()));
      }
      ++number;
    });
    if (first_mistake) throw Error(*first_mistake);
  });
}

int isoglyph_batch_set_poses(isoglyph_batch* batch, isoglyph_label_id label,
                             const isoglyph_cluster_pose* poses, size_t count, size_t item_size) {
  return guarded(batch, [&] {
    batch->poses.clear();
    for_each_item(poses, count, item_size, [&](const isoglyph_cluster_pose& pose) {
      batch->poses.push_back({pose.x, pose.y, pose.scale, pose.rotation, pose.opacity});
      if (pose.has_fill != 0) batch->poses.back().fill = to_color(pose.fill);
    });
    require_handle(batch->labels.set_poses(LabelId{label}, batch->poses), "label", label);
  });
}

int isoglyph_batch_set_animations(isoglyph_batch* batch, isoglyph_label_id label,
                                  const isoglyph_animation* animations, size_t count,
                                  size_t item_size) {
  return guarded(batch, [&] {
    batch->animations.clear();
    for_each_item(animations, count, item_size, [&](const isoglyph_animation& one) {
      batch->animations.push_back(
          {to_enum("kind of animation", one.kind, LetterAnimation::Kind::fade_out), one.amount,
           one.speed, one.length, one.first_cluster, one.cluster_count});
    });
    require_handle(batch->labels.set_animations(LabelId{label}, batch->animations), "label", label);
  });
}

int isoglyph_batch_lay_out(isoglyph_batch* batch, isoglyph_label_id label,
                           isoglyph_layout* layout) {
  return guarded(
      batch, [&] { *given(layout) = batch->layout.take(batch->labels.lay_out(LabelId{label})); });
}

int isoglyph_batch_cluster_count(isoglyph_batch* batch, isoglyph_label_id label, size_t bytes,
                                 size_t* count) {
  return guarded(batch,
                 [&] { *given(count) = batch->labels.cluster_count(LabelId{label}, bytes); });
}

int isoglyph_batch_update(isoglyph_batch* batch, const isoglyph_batch_frame* frame,
                          const isoglyph_batch_list** list) {
  return guarded(batch, [&] {
    require_size_of<isoglyph_batch_frame>("struct_size", given(frame)->struct_size);
    BatchFrame own{camera_of(*frame), frame->time_seconds,
                   to_enum("draw order", frame->order, DrawOrder::none)};
    if (frame->budget_seconds != 0) own.budget_seconds = frame->budget_seconds;
    batch->list = nullptr;
    batch->list = &batch->labels.update(own);
    if (list != nullptr) *list = &(batch->c_list = to_c_list(*batch->list, *batch));
  });
}

int isoglyph_batch_get_label_pass(isoglyph_batch* batch, isoglyph_label_id label,
                                  const isoglyph_batch_pass** pass) {
  return guarded(batch, [&] {
    require_handle(batch->labels.contains(LabelId{label}), "label", label);
    const BatchList::Pass own = batch->labels.pass_of(LabelId{label});
    batch->label_pass = {
        .shader = own.shader, .quad_count = own.quad_count, .features = own.features};
    std::ranges::copy(own.uniforms, batch->label_pass.uniforms);
    *given(pass) = &batch->label_pass;
  });
}

// NOLINTNEXTLINE(readability-non-const-parameter): the renderer writes through it.
int isoglyph_batch_draw_cpu(isoglyph_batch* batch, uint8_t* pixels, int width, int height,
                            ptrdiff_t stride_bytes) {
  return guarded(batch, [&] {
    if (!batch->cpu) batch->cpu.emplace(0, batch->host);
    batch->cpu->draw(batch->updated(), {pixels, width, height, stride_bytes});
  });
}

int isoglyph_batch_draw_gl(isoglyph_batch* batch, const isoglyph_gl_map* map) {
  return guarded(batch, [&] {
    batch->gl_renderer().draw(batch->updated(), map != nullptr ? to_gl_map(*map) : GlMap());
  });
}

int isoglyph_batch_compile_gl_shaders(isoglyph_batch* batch) {
  return guarded(batch, [&] { batch->gl_renderer().compile_batch_shaders(); });
}

uint32_t isoglyph_batch_shader_count(void) { return batch_shader_count(); }

int isoglyph_batch_get_shader(isoglyph_batch* batch, uint32_t shader, int glsl_version,
                              const char** vertex, const char** fragment) {
  return guarded(batch, [&] {
    batch->shaders =
        batch_shaders(shader, to_enum("version of GLSL", glsl_version, GlslVersion::vulkan_450));
    *given(vertex) = batch->shaders.vertex.c_str();
    *given(fragment) = batch->shaders.fragment.c_str();
  });
}
