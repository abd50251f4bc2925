#include "formats/rich_text_json.hpp"

#include <algorithm>

#include "base/paths.hpp"
#include "formats/style_json.hpp"
#include "style/limits.hpp"
#include "style/overshoot.hpp"

namespace isoglyph {
namespace {

using Value = const JsonValue&;

double read_weight(Value value) {
  if (!value.is_text()) return value.number();
  return value.choice({"normal", "bold"}) == 0 ? 400 : 700;
}

Icon read_icon(Value value) {
  Icon icon;
  const auto read_file = [&](Value v) {
    icon.file = v.existing_file();
    icon.name = v.text();
  };
  if (!value.is_object()) {
    read_file(value);
    return icon;
  }
  value.read({{"file", read_file, "image src path svg"},
              {"width", [&](Value v) { icon.width = v.number(); }},
              {"height", [&](Value v) { icon.height = v.number(); }},
              {"name", [&](Value v) { icon.name = v.text(); }, "id"}});
  return icon;
}

LetterAnimation read_animation(Value value) {
  using A = LetterAnimation;
  constexpr std::array kUsual = {A::wave(),  A::shake(),   A::fade(),    A::tornado(),
                                 A::pulse(), A::rainbow(), A::fade_out()};
  A animation =
      kUsual.at((value.is_object() ? value["kind"] : value)
                    .choice({"wave", "shake", "fadeIn", "tornado", "pulse", "rainbow", "fadeOut"}));
  const auto into_float = [](float& target) {
    return [&target](Value v) { target = static_cast<float>(v.number()); };
  };
  if (value.is_object()) {
    value.read({{"kind", {}},
                {"amount", into_float(animation.amount)},
                {"speed", into_float(animation.speed)},
                {"length", into_float(animation.length)}});
  }
  return animation;
}

/// The keys that only spans have.
std::vector<JsonValue::Key> keys_of_span(Label::Span& span) {
  using enum Label::Span::Baseline;
  const auto baseline = [&](Label::Span::Baseline own) {
    return [&span, own](Value v) {
      if (v.boolean() || span.baseline == own) span.baseline = v.boolean() ? own : normal;
    };
  };
  return {
      {"scale", [&](Value v) { span.scale = v.number(); }},
      {"weight", [&](Value v) { span.weight = read_weight(v); }, "bold fontweight"},
      {"italic", [&](Value v) { span.italic = v.boolean(); }, "slant fontstyle"},
      {"underline", [&](Value v) { span.underline = v.boolean(); }},
      {"strikethrough", [&](Value v) { span.strikethrough = v.boolean(); }, "strike linethrough"},
      {"highlight", [&](Value v) { span.highlight = read_color(v); }, "background bgcolor"},
      {"superscript", baseline(superscript), "sup"},
      {"subscript", baseline(subscript), "sub"},
      {"link", [&](Value v) { span.link = v.text(); }, "url href"},
      {"ruby", [&](Value v) { span.ruby = v.text(); }, "furigana rt"},
      {"icon", [&](Value v) { span.icon = read_icon(v); }, "image img"},
      {"align", [&](Value v) { span.align = read_align(v); }},
      {"animation", [&](Value v) {
         span.animations.clear();
         for (Value item : v.one_or_many()) span.animations.push_back(read_animation(item));
       }}};
}

/// Lays an object's keys over `span`. An effect changes only the keys that it has, of the span's
/// effect or else of `style`'s. `keys` are the others that the object may have.
void read_span(Value value, Style style, Label::Span& span, std::vector<JsonValue::Key> keys) {
  constexpr std::array<std::string_view, 13> kShared = {
      "preset",    "font", "size",     "features", "language", "spacing", "oblique",
      "thickness", "fill", "outlines", "glow",     "shadow",   "opacity"};
  style.glow = span.glow.value_or(style.glow);
  style.shadow = span.shadow.value_or(style.shadow);
  for (JsonValue::Key& key : keys_of_style(style)) {
    if (std::ranges::count(kShared, key.name) > 0) keys.push_back(std::move(key));
  }
  for (JsonValue::Key& key : keys_of_span(span)) keys.push_back(std::move(key));
  value.read(keys);
  if (value.file().clamps_overshoot) clamp_overshoot(style);

  const auto take = [&](std::string_view key, auto& member, const auto& read) {
    if (value.has(key)) member = read;
  };
  const auto take_paint = [&](std::string_view key, auto& member, const auto& read) {
    take(value.has("preset") ? "preset" : key, member, read);
  };
  take("font", span.font, style.font);
  take("size", span.size, style.size);
  take("features", span.features, style.features);
  take("language", span.language, style.language);
  take("spacing", span.spacing, style.spacing);
  take("oblique", span.oblique, style.oblique);
  take("opacity", span.opacity, style.opacity);
  take_paint("thickness", span.thickness, style.thickness);
  take_paint("outlines", span.outlines, style.outlines);
  take_paint("glow", span.glow, style.glow);
  take_paint("shadow", span.shadow, style.shadow);
  const Style::Fill& fill = style.fill;
  const bool is_color = fill.gradient.empty() && fill.by_edge.empty() && fill.texture.empty();
  take_paint("fill", span.fill, is_color ? std::optional(fill.color) : std::nullopt);
  take_paint("fill", span.paint, is_color ? std::nullopt : std::optional(fill));
  value.blaming([&] { check_span(span); });
}

Label::Span find_tag(Value name, const Label& label) {
  std::vector<std::string_view> names;
  if (label.tags) {
    if (const auto found = label.tags->find(name.text()); found != label.tags->end())
      return found->second;
    for (const auto& [known, span] : *label.tags) names.push_back(known);
  }
  name.fail_here(
      fmt::format("there is no style or tag \"{}\"{}", name.text(),
                  names.empty() ? "; add it to the scene's styles" : suggest(name.text(), names)));
}

}  // namespace

Label::Align read_align(Value value) {
  return static_cast<Label::Align>(value.choice(kAlignNames));
}

void read_text(Value value, Label& label) {
  label.text.clear();
  label.spans.clear();
  if (!value.is_list()) {
    label.text = value.text();
    return;
  }
  std::size_t copied_bytes = 0;
  for (Value item : value.items()) {
    if (!item.is_object()) {
      label.text += item.text();
      continue;
    }
    Label::Span span = item.has("style") ? find_tag(item["style"], label) : Label::Span();
    read_span(item, label.style, span, {{"text", {}}, {"style", {}}});
    item.blaming([&] { count_span_copy(span, copied_bytes); });
    span.begin = label.text.size();
    label.text += span.icon && !item.has("text") ? "\uFFFC" : item["text"].text();
    span.end = label.text.size();
    label.spans.push_back(std::move(span));
  }
}

void read_tags(Value value, std::shared_ptr<const Label::Tags>& tags) {
  const auto all = std::make_shared<Label::Tags>(tags ? *tags : Label::Tags());
  for (const auto& [name, tag] : value.members()) {
    Label::Span& span = (*all)[name] = {};
    read_span(tag, {}, span, {});
    // Markup knows an icon by its tag's name.
    if (span.icon && !(tag["icon"].is_object() && tag["icon"].has("name"))) span.icon->name = name;
  }
  tags = all;
}

void read_styles_as_tags(Value value, std::shared_ptr<const Label::Tags>& tags) {
  JsonFile quiet = value.file();
  quiet.on_warning = {};
  const auto all = std::make_shared<Label::Tags>();
  for (const auto& [name, style] : value.members()) {
    Label::Span span;
    try {
      read_span({style.raw(), quiet}, {}, span, {});
    } catch (const Error&) {
      continue;  // A key that styles pass over, such as "weight", may have a value that spans
                 // refuse.
    }
    (*all)[name] = std::move(span);
  }
  tags = all;
}

void read_box(Value value, std::optional<TextBox>& given) {
  if (value.is_null()) {
    given.reset();
    return;
  }
  TextBox& box = given ? *given : given.emplace();
  constexpr int kMostLines = 1'000'000'000;
  value.read({{"width", [&](Value v) { box.width = v.number(); }},
              {"height", [&](Value v) { box.height = v.number(); }},
              {"overflow",
               [&](Value v) {
                 box.overflow = static_cast<TextBox::Overflow>(
                     v.choice({"visible", "clip", "ellipsis", "shrink"}));
               }},
              {"verticalAlign",
               [&](Value v) {
                 box.vertical_align =
                     static_cast<TextBox::VerticalAlign>(v.choice({"top", "middle", "bottom"}));
               },
               "valign align"},
              {"maxLines", [&](Value v) { box.max_lines = v.integer(0, kMostLines); }, "lines"},
              {"minSize", [&](Value v) { box.min_size = v.length_pixels(); }},
              {"wrap", [&](Value v) { box.wraps = v.boolean(); }}});
}

std::vector<TabStop> read_tabs(Value value) {
  std::vector<TabStop> stops;
  for (Value item : value.one_or_many()) {
    TabStop& stop = stops.emplace_back();
    stop.at = (item.is_object() ? item["at"] : item).number();
    if (!item.is_object()) continue;
    item.read({{"at", {}}, {"align", [&](Value v) {
                              stop.align = static_cast<TabStop::Align>(
                                  v.choice({"start", "center", "end", "decimal"}));
                            }}});
  }
  return stops;
}

}  // namespace isoglyph
