// The functions on a batch that the npm package needs and the C interface lacks.

#include <cstddef>

#include "api/c_handles.hpp"
#include "base/recent_map.hpp"
#include "font/font_families.hpp"
#include "isoglyph/text_geometry.h"
#include "web.hpp"

using namespace isoglyph;

namespace {

/// Most labels differ only in their text and position, so the rest of their JSON is parsed once.
const Label& parsed_label(const isoglyph_batch& batch, const char* json) {
  constexpr std::size_t kLabelsKept = 64;
  static RecentMap<std::string, std::optional<Label>> labels(kLabelsKept);
  static NamedStyles presets;
  std::optional<Label>& known = labels.find_or_add(json).first;
  if (!known) {
    Label label;
    change_label({"the label", json}, batch.on_warning, presets, label, batch.host);
    known = std::move(label);
  }
  return *known;
}

/// Returns 1 if a font is still loading. Otherwise returns the result of `guarded`.
int unless_loading(isoglyph_batch* batch, const auto& work) {
  bool is_loading = false;
  const int status = guarded(batch, [&] {
    try {
      work();
    } catch (const FontIsLoading&) {
      is_loading = true;
    }
  });
  return is_loading ? 1 : status;
}

}  // namespace

/// Returns null if there is not enough memory.
WEB_EXPORT isoglyph_batch* web_batch_create(const isoglyph_host* host, int atlas_pages) {
  const isoglyph_batch_options options{.struct_size = sizeof options,
                                       .host = host,
                                       .atlas_pages = atlas_pages,
                                       .on_warning = warning_function()};
  return isoglyph_batch_create(&options);
}

/// Adds a label if `*id` is 0, and otherwise replaces that label. A `text` that is not null
/// replaces the text in the JSON. `x` and `y` are added to the label's position.
WEB_EXPORT int web_set_label(isoglyph_batch* batch, LabelId* id, const char* json, const char* text,
                             std::size_t text_size, double x, double y) {
  return guarded(batch, [&] {
    Label label = parsed_label(*batch, json);
    if (text != nullptr) label.text.assign(text, text_size);
    label.x += x;
    label.y += y;
    if (*id == LabelId::none) {
      *id = batch->labels.add(label);
    } else {
      batch->labels.set_label(*id, label);
    }
  });
}

WEB_EXPORT int web_check_label(isoglyph_batch* batch, const char* json) {
  return guarded(batch, [&] { parsed_label(*batch, json); });
}

/// Makes the fields of a label's text, in its style.
WEB_EXPORT int web_warm(isoglyph_batch* batch, const char* json, const char* text, double scale) {
  StyleId style = StyleId::none;
  const int status = unless_loading(batch, [&] {
    style = batch->labels.add_style(parsed_label(*batch, json).style);
    batch->labels.warm(text, style, scale);
  });
  batch->labels.remove_style(style);
  return status;
}

/// Lays a label out, which fetches its fonts.
WEB_EXPORT int web_measure(isoglyph_batch* batch, LabelId id) {
  return unless_loading(batch, [&] { batch->labels.lay_out(id); });
}

/// Returns the layout of a measured label, as numbers in the order that layout.ts reads them. The
/// numbers are valid until the next call on the batch.
WEB_EXPORT const double* web_layout(isoglyph_batch* batch, LabelId id) {
  static std::vector<double> numbers;
  numbers.clear();
  const auto add = [](auto... some) {
    for (const double one : {static_cast<double>(some)...}) numbers.push_back(one);
  };
  const Layout& all = batch->labels.lay_out(id);
  add(all.left, all.top, all.width, all.height, all.scale, all.overflows, all.glyphs.size(),
      all.lines.size(), all.fonts.size(), all.missing.size());
  for (const Layout::Glyph& g : all.glyphs)
    add(g.index, g.font, g.cluster, g.line, g.x, g.y, g.advance, g.angle, g.size);
  for (const Layout::Line& line : all.lines)
    add(line.left, line.baseline, line.width, line.ascender, line.descender, line.begin, line.end);
  for (const std::string& font : all.fonts) add(reinterpret_cast<std::uintptr_t>(font.c_str()));
  for (const char32_t character : all.missing) add(character);
  return numbers.data();
}

// The structs of the C interface, as the package reads and writes them.
WEB_SIZE(isoglyph_bytes, 16);
WEB_SIZE(isoglyph_label_change, 128);
WEB_OFFSET(isoglyph_label_change, fields, 8);
WEB_OFFSET(isoglyph_label_change, position, 12);
WEB_OFFSET(isoglyph_label_change, scale, 24);
WEB_OFFSET(isoglyph_label_change, rotation, 28);
WEB_OFFSET(isoglyph_label_change, opacity, 32);
WEB_OFFSET(isoglyph_label_change, right, 36);
WEB_OFFSET(isoglyph_label_change, tint, 60);
WEB_OFFSET(isoglyph_label_change, visible, 76);
WEB_OFFSET(isoglyph_label_change, clip, 88);
WEB_OFFSET(isoglyph_label_change, reveal, 108);
WEB_OFFSET(isoglyph_label_change, text, 120);
WEB_SIZE(isoglyph_cluster_pose, 40);
WEB_SIZE(isoglyph_animation, 24);
WEB_SIZE(isoglyph_batch_frame, 40);
WEB_OFFSET(isoglyph_batch_frame, time_seconds, 24);
WEB_OFFSET(isoglyph_batch_pass, map_features, 136);
WEB_OFFSET(isoglyph_batch_list, atlas, 20);
WEB_OFFSET(isoglyph_batch_list, revision, 40);
WEB_OFFSET(isoglyph_batch_list, dirty_table, 64);
WEB_OFFSET(isoglyph_batch_list, skipped, 80);
WEB_SIZE(isoglyph_skipped_label, 16);
WEB_OFFSET(isoglyph_text_contents, icon_count, 20);
WEB_SIZE(isoglyph_link, 12);
WEB_SIZE(isoglyph_icon, 72);
WEB_OFFSET(isoglyph_caret_shape, line, 32);
WEB_OFFSET(isoglyph_caret_shape, is_rtl, 48);
