#include <algorithm>

#include "api/c_handles.hpp"
#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "host/saving.hpp"
#include "style/limits.hpp"
#include "text/layout.hpp"

using namespace isoglyph;

namespace {

Label changed(isoglyph_context& context, Label label, const char* json) {
  change_label(to_source_text("the label", given(json)), context.on_warning, context.styles, label,
               context.host);
  return label;
}

}  // namespace

isoglyph_context* isoglyph_create_with_host(const isoglyph_host* host, int max_atlas_pages,
                                            int threads,
                                            void (*on_warning)(const char* message, void* user),
                                            void* user) {
  try {
    const Host own = host != nullptr ? host->host : Host();
    TypesetterOptions options{.on_warning = to_on_warning(on_warning, user), .host = own};
    if (max_atlas_pages != 0) options.max_atlas_pages = max_atlas_pages;
    return new isoglyph_context{
        {own, options.on_warning, threads, Typesetter(options), CpuRenderer(threads, own)}};
  } catch (const std::exception&) {
    return nullptr;
  }
}

isoglyph_context* isoglyph_create(int max_atlas_pages, int threads,
                                  void (*on_warning)(const char* message, void* user), void* user) {
  return isoglyph_create_with_host(nullptr, max_atlas_pages, threads, on_warning, user);
}

void isoglyph_destroy(isoglyph_context* context) { delete context; }

const char* isoglyph_error(const isoglyph_context* context) {
  return context != nullptr ? context->error.c_str() : "the context is null";
}

int isoglyph_error_code(const isoglyph_context* context) {
  static_assert(ISOGLYPH_ERROR_INVALID_ARGUMENT == static_cast<int>(ErrorCode::invalid_argument) &&
                ISOGLYPH_ERROR_UNSUPPORTED == static_cast<int>(ErrorCode::unsupported));
  return context != nullptr ? context->error_code : ISOGLYPH_ERROR_INVALID_ARGUMENT;
}

int isoglyph_load_scene(isoglyph_context* context, const char* path) {
  return guarded(context, [&] {
    NamedStyles styles;
    context->scene = load_scene(context->host, given(path), context->on_warning, styles);
    context->styles = std::move(styles);
  });
}

int isoglyph_set_label(isoglyph_context* context, size_t index, const char* json) {
  return guarded(context, [&] {
    Label label = changed(*context, {}, json);
    if (index == context->scene.labels.size()) context->scene.labels.emplace_back();
    context->label(index) = std::move(label);
  });
}

int isoglyph_change_label(isoglyph_context* context, size_t index, const char* json) {
  return guarded(context,
                 [&] { context->label(index) = changed(*context, context->label(index), json); });
}

int isoglyph_set_text(isoglyph_context* context, size_t index, const char* text) {
  return guarded(context, [&] {
    check_text(given(text));
    context->label(index).text = text;
    context->label(index).spans.clear();
  });
}

int isoglyph_move(isoglyph_context* context, size_t index, double x, double y, double rotation) {
  return guarded(context, [&] {
    Label& label = context->label(index);
    check_place(x, y, rotation);
    std::tie(label.x, label.y, label.rotation) = std::tuple(x, y, rotation);
  });
}

int isoglyph_remove(isoglyph_context* context, size_t index) {
  return guarded(context, [&] {
    std::vector<Label>& labels = context->scene.labels;
    labels.erase(labels.begin() + (&context->label(index) - labels.data()));
  });
}

size_t isoglyph_label_count(const isoglyph_context* context) {
  return context != nullptr ? context->scene.labels.size() : 0;
}

int isoglyph_lay_out(isoglyph_context* context, size_t index, isoglyph_layout* layout) {
  return guarded(context, [&] {
    *given(layout) = context->layout.take(context->typesetter.lay_out(context->label(index)));
  });
}

int isoglyph_save_png(isoglyph_context* context, const char* path, double scale) {
  return guarded(context, [&] {
    const Bitmap picture = render(context->scene, {.scale = scale,
                                                   .threads = context->threads,
                                                   .on_warning = context->on_warning,
                                                   .host = context->host});
    with_threads(context->host, context->threads,
                 [&] { write_png(picture, to_path(given(path))); });
  });
}

int isoglyph_prepare(isoglyph_context* context, double scale, double time_seconds) {
  return guarded(context, [&] {
    context->list = nullptr;
    context->list = &context->typesetter.prepare(context->scene.labels, {scale, time_seconds});
    context->scale = scale;
  });
}

// NOLINTNEXTLINE(readability-non-const-parameter): the renderer writes through it.
int isoglyph_draw_cpu(isoglyph_context* context, uint8_t* pixels, int width, int height,
                      ptrdiff_t stride_bytes) {
  return guarded(context, [&] {
    context->cpu.draw(context->prepared(), {pixels, width, height, stride_bytes, context->scale});
  });
}

int isoglyph_draw_gl(isoglyph_context* context, const float* matrix) {
  const isoglyph_gl_map none{};
  return isoglyph_draw_gl_on_map(context, matrix, &none);
}

int isoglyph_draw_gl_on_map(isoglyph_context* context, const float* matrix,
                            const isoglyph_gl_map* map) {
  return guarded(context, [&] {
    Matrix copy;
    std::copy_n(given(matrix), copy.size(), copy.begin());
    const GlMap own = to_gl_map(*given(map));
    if (!context->gl) context->gl.emplace();
    context->gl->draw(context->prepared(), copy, own);
  });
}

int isoglyph_get_draw_list(isoglyph_context* context, int es, isoglyph_draw_list* list) {
  return guarded(context, [&] {
    const DrawList& own = context->prepared();
    const GlslVersion version = es != 0 ? GlslVersion::es_300 : GlslVersion::core_330;
    context->passes.clear();
    for (const DrawList::Pass& pass : own.passes) {
      Shaders& shaders = context->shaders[{pass.features, version}];
      if (shaders.vertex.empty())
        shaders = glsl_shaders(pass.features | DrawList::kPerspective, version);
      context->passes.push_back({pass.first_vertex, pass.vertex_count, pass.features,
                                 shaders.vertex.c_str(), shaders.fragment.c_str()});
    }
    static_assert(sizeof(DrawList::Vertex) == 7 * sizeof(float) &&
                  sizeof(DrawList::Rect) == 4 * sizeof(int));
    *given(list) = {context->passes.data(),
                    context->passes.size(),
                    reinterpret_cast<const float*>(own.vertices.data()),
                    own.vertices.size(),
                    reinterpret_cast<const float*>(own.table.data()),
                    DrawList::kTableWidth,
                    static_cast<int>(own.table.size() / DrawList::kTableWidth),
                    own.atlas,
                    own.atlas_width,
                    own.atlas_height,
                    own.revision,
                    reinterpret_cast<const int*>(own.dirty.data()),
                    own.dirty.size()};
  });
}

double isoglyph_glyph_angle(const isoglyph_context* context, size_t glyph) {
  return context != nullptr && glyph < context->layout.angles.size() ? context->layout.angles[glyph]
                                                                     : 0;
}

double isoglyph_glyph_size(const isoglyph_context* context, size_t glyph) {
  return context != nullptr && glyph < context->layout.sizes.size() ? context->layout.sizes[glyph]
                                                                    : 1;
}

size_t isoglyph_escape_markup(const char* text, char* escaped, size_t capacity) {
  std::size_t size = 0;
  // Each piece fits in a string's own small buffer, so nothing here allocates or throws.
  for (const char* next = text; next != nullptr && *next != 0; ++next) {
    const std::string piece = escape_markup({next, 1});
    if (size + piece.size() < capacity && escaped != nullptr)
      piece.copy(escaped + size, piece.size());
    size += piece.size();
  }
  if (capacity > 0 && escaped != nullptr) escaped[size < capacity ? size : 0] = 0;
  return size;
}

const char* isoglyph_pass_without(const isoglyph_context* context, size_t pass, size_t layer) {
  static_assert(ISOGLYPH_READS_MAP == DrawList::kReadsMap && ISOGLYPH_BLUR == DrawList::kBlur &&
                ISOGLYPH_KNOCKOUT == DrawList::kKnockout);
  if (context == nullptr || context->list == nullptr || pass >= context->list->passes.size())
    return nullptr;
  const std::span<const std::string> layers = context->list->passes[pass].without;
  return layer < layers.size() ? layers[layer].c_str() : nullptr;
}
