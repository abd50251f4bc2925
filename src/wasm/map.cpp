// The two sides of a live map, for integrations/web/src/map. The selector runs in a worker, and the
// display in the page.

#include <cstddef>

#include "api/c_map.hpp"
#include "font/font_families.hpp"
#include "live/label_display.hpp"
#include "live/view_selector.hpp"
#include "map_wire.hpp"
#include "web.hpp"

using namespace isoglyph;

namespace {

/// A worker has one map.
struct Worker {
  std::optional<live::ViewSelector> selector;
  live::Wire<false> reply;
  std::string error;
  int error_code = 0;
};

Worker& worker() {
  static Worker one;
  return one;
}

void warn_page(const std::string& message) { page_warn(message.c_str()); }

/// Returns 1 if a font is still loading. In that case nothing has changed, and the caller must
/// repeat the call later.
int with_selector(const auto& work) {
  bool is_loading = false;
  const int status = guarded(&worker(), [&] {
    if (!worker().selector) fail("the map has not started");
    try {
      work(*worker().selector);
    } catch (const FontIsLoading&) {
      is_loading = true;
    }
  });
  return is_loading ? 1 : status;
}

}  // namespace

struct WebDisplay {
  isoglyph_batch* batch;
  live::LabelDisplay display;
  live::ViewRequest request{};
  CNames names{};
};

WEB_EXPORT const char* web_selector_error() { return worker().error.c_str(); }

WEB_EXPORT int web_selector_start(const isoglyph_host* host,
                                  const isoglyph_map_label_options* options) {
  return guarded(&worker(), [&] {
    worker().selector.emplace(to_map_options(*options, warn_page), host->host);
  });
}

/// `first_index` is the number of features in the earlier parts of the same data. A `tile_z` of -1
/// means that the data is not a tile.
WEB_EXPORT int web_selector_put(const char* layer, const char* geojson, std::size_t size,
                                bool replaces, std::size_t first_index, double min_zoom,
                                double max_zoom, int tile_z, int tile_x, int tile_y) {
  return with_selector([&](live::ViewSelector& selector) {
    live::PutOptions options{replaces, first_index, {min_zoom, max_zoom}};
    if (tile_z >= 0) options.tile = {tile_z, tile_x, tile_y};
    std::vector<std::string> warnings;
    selector.store().put(layer, std::string(geojson, size), options,
                         [&](const std::string& message) { warnings.push_back(message); });
    std::ranges::for_each(warnings, warn_page);
  });
}

WEB_EXPORT int web_selector_finish_replacing(const char* layer) {
  return with_selector(
      [&](live::ViewSelector& selector) { selector.store().finish_replacing(layer, warn_page); });
}

/// Removes one feature, or the whole layer if `id` is null.
WEB_EXPORT int web_selector_remove(const char* layer, const char* id) {
  return with_selector([&](live::ViewSelector& selector) {
    id != nullptr ? selector.store().remove(layer, id) : selector.store().remove_layer(layer);
  });
}

WEB_EXPORT int web_selector_pin(const char* layer, const char* id, bool is_pinned) {
  return with_selector([&](live::ViewSelector& selector) {
    if (!selector.set_pinned(layer, id, is_pinned) && is_pinned)
      warn_page(fmt::format(R"(the layer "{}" has no feature "{}" to pin)", layer, id));
  });
}

/// Writes the address and the size of the reply to `bytes`.
/// After a failure the reply is one that changes nothing.
WEB_EXPORT int web_selector_select(const live::ViewRequest* request, std::size_t* bytes) {
  std::optional<live::ViewReply> reply;
  const int status = with_selector(
      [&](live::ViewSelector& selector) { reply = selector.select(*request, live::kNoZoom); });
  live::Wire<false>& wire = worker().reply = {};
  wire(reply ? *reply : reply.emplace());
  bytes[0] = reinterpret_cast<std::uintptr_t>(wire.bytes.data());
  bytes[1] = wire.bytes.size();
  return status;
}

WEB_EXPORT int web_display_create(isoglyph_batch* batch, const isoglyph_map_label_options* options,
                                  WebDisplay** made) {
  return guarded(batch, [&] {
    *made = new WebDisplay{batch, {batch->labels, to_map_options(*options, {}), batch->host}};
  });
}

WEB_EXPORT void web_display_destroy(WebDisplay* map) { delete map; }

/// Returns 1 if no label is moving or fading. Sets `*request` to the request to send to the worker,
/// or to null. If `request` itself is null, no request is made yet.
WEB_EXPORT int web_display_update(WebDisplay* map, const isoglyph_map_frame* frame,
                                  const live::ViewRequest** request) {
  bool is_at_rest = false;
  const int status = guarded(map->batch, [&] {
    map->display.look(to_map_frame(*frame).camera, frame->time_seconds);
    if (const auto next = request != nullptr ? map->display.next_request() : std::nullopt)
      *request = &(map->request = *next);
    is_at_rest = map->display.show();
  });
  return is_at_rest ? 1 : status;
}

WEB_EXPORT std::size_t web_request_size() { return sizeof(live::ViewRequest); }
WEB_EXPORT bool web_display_is_animating(const WebDisplay* map) {
  return map->display.is_animating();
}
WEB_EXPORT void web_display_ask_again(WebDisplay* map) { map->display.ask_again(); }

WEB_EXPORT int web_display_receive(WebDisplay* map, const char* bytes) {
  return guarded(map->batch, [&] {
    live::ViewReply reply;
    live::Wire<true>{bytes}(reply);
    map->display.receive(std::move(reply));
  });
}

/// Returns the number of names, and writes the address of their list to `names`.
WEB_EXPORT std::size_t web_display_names(WebDisplay* map,
                                         const isoglyph_shown_name* const** names) {
  const auto all = map->names.take(map->display.names());
  *names = all.data();
  return all.size();
}

WEB_EXPORT const isoglyph_shown_name* web_display_name_at(WebDisplay* map, double x, double y) {
  return map->names.take(map->display.name_at({x, y}));
}

WEB_SIZE(isoglyph_map_label_options, 32);
WEB_SIZE(isoglyph_map_frame, 96);
WEB_OFFSET(isoglyph_map_frame, width, 48);
WEB_OFFSET(isoglyph_map_frame, time_seconds, 72);
WEB_OFFSET(isoglyph_map_frame, has_one_world, 88);
WEB_OFFSET(isoglyph_shown_name, x, 16);
WEB_OFFSET(isoglyph_shown_name, layer, 64);
