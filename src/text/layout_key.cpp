#include "text/layout_key.hpp"

#include <array>

#include "base/bytes.hpp"
#include "text/layout.hpp"

namespace isoglyph {
namespace {

/// Stands for an empty optional. No valid value equals it.
constexpr double kNotGiven = -1e30;

void append_text(std::string& key, std::string_view text) {
  append_native(key, static_cast<std::uint32_t>(text.size()));
  key += text;
}

void append_texts(std::string& key, const std::vector<std::string>& texts) {
  append_native(key, static_cast<std::uint32_t>(texts.size()));
  for (const std::string& text : texts) append_text(key, text);
}

void append_span(std::string& key, const Label::Span& span, const Style& style) {
  const auto number_of = [](const auto& given) {
    return given ? 1 + static_cast<unsigned>(*given) : 0U;
  };
  const bool has_texts =
      !span.font.empty() || !span.features.empty() || !span.language.empty() || !span.ruby.empty();
  const unsigned choices = number_of(span.italic) | (number_of(span.align) << 8U) |
                           (static_cast<unsigned>(span.baseline) << 16U) | (has_texts ? 4U : 0U) |
                           (span.icon ? 8U : 0U);
  append_native(key, std::array{static_cast<double>(span.begin), static_cast<double>(span.end),
                                em_of(span, style), span.weight.value_or(kNotGiven),
                                span.spacing.value_or(kNotGiven), static_cast<double>(choices)});
  if (has_texts) {
    append_texts(key, span.font);
    append_texts(key, span.features);
    append_text(key, span.language);
    append_text(key, span.ruby);
  }
  if (span.icon) {
    const auto& file = span.icon->file.native();
    append_text(key, {reinterpret_cast<const char*>(file.data()), file.size() * sizeof(file[0])});
    append_native(key, std::array{span.icon->width, span.icon->height});
  }
}

}  // namespace

void append_shaping_key(const Label& label, std::string& key) {
  const Style& style = label.style;
  append_text(key, label.text);
  append_texts(key, style.font);
  append_texts(key, style.features);
  append_text(key, style.language);
  const auto count = [](const auto& list) { return static_cast<double>(list.size()); };
  const int choices = static_cast<int>(style.direction) + (style.system_fallback ? 4 : 0) +
                      (is_vertical(label) ? 8 : 0);
  append_native(key, std::array{style.spacing, style.line_height, count(label.spans),
                                count(label.tabs), static_cast<double>(choices)});
  for (const Label::Span& span : label.spans) append_span(key, span, style);
  for (const TabStop& stop : label.tabs)
    append_native(key, std::array{stop.at / style.size, static_cast<double>(stop.align)});
}

void append_layout_key(const Label& label, std::string& key) {
  append_shaping_key(label, key);
  const Vec2 room = room_of(label);
  const int choices =
      static_cast<int>(label.align) + (label.balance ? 8 : 0) + (label.box ? 16 : 0);
  append_native(key, std::array{room.x, room.y, static_cast<double>(choices)});
  if (const auto& box = label.box) {
    append_native(key,
                  std::array{box->min_size / label.style.size, static_cast<double>(box->max_lines),
                             static_cast<double>(box->overflow),
                             static_cast<double>(box->vertical_align), box->wraps ? 1.0 : 0.0});
  }
}

}  // namespace isoglyph
