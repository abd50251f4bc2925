#include "label/markup_tags.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "base/text.hpp"
#include "style/color_text.hpp"
#include "style/limits.hpp"
#include "text/formats.hpp"

namespace isoglyph {
namespace {

using Span = Label::Span;

constexpr const char* kBadColor = "it needs a colour, such as red or #ff8800";
constexpr const char* kNotRegistered = "the label's tags have nothing of that name and kind";

/// Lays the members that `top` gives over `span`.
void overlay(const Span& top, Span& span) {
  const auto take = [&](auto Span::* member) {
    if (top.*member) span.*member = top.*member;
  };
  const auto take_text = [&](auto Span::* member) {
    if (!(top.*member).empty()) span.*member = top.*member;
  };
  const auto add = [&](auto Span::* member) {
    (span.*member).insert((span.*member).end(), (top.*member).begin(), (top.*member).end());
  };
  if (top.paint) span.fill.reset();
  if (top.size) span.scale = 1;
  (take(&Span::fill), take(&Span::size), take(&Span::weight), take(&Span::italic));
  (take(&Span::oblique), take(&Span::thickness), take(&Span::spacing), take(&Span::paint));
  (take(&Span::outlines), take(&Span::glow), take(&Span::shadow), take(&Span::highlight));
  (take(&Span::underline), take(&Span::strikethrough), take(&Span::icon), take(&Span::align));
  (take_text(&Span::font), take_text(&Span::language), take_text(&Span::link));
  (take_text(&Span::ruby), add(&Span::features), add(&Span::animations));
  if (top.baseline != Span::Baseline::normal) span.baseline = top.baseline;
  span.scale = std::clamp(span.scale * top.scale, 1 / kMostSpanScale, kMostSpanScale);
  span.opacity *= top.opacity;
}

/// Keeps the outlines' widths on the screen, as far as the limit allows, when their em grows by
/// `growth`.
void keep_widths(std::vector<Style::Outline>& outlines, double growth) {
  double total = 0;
  for (const Style::Outline& one : outlines) total += one.width;
  for (Style::Outline& one : outlines)
    one.width = std::min(one.width / std::max(growth, total / kMaxWidthEm), kMaxWidthEm);
}

/// One opening tag, and the span that it changes.
struct TagReader {
  MarkupTag* tag;
  const Label* label;
  Span* span;
  TagMistake mistake{};

  /// The option of that name, or with no name the tag's own value.
  [[nodiscard]] std::optional<std::string_view> text(std::string_view key = {}) const {
    if (key.empty()) return tag->value.empty() ? std::nullopt : std::optional(tag->value);
    for (MarkupTag::Option& option : tag->options) {
      if (option.name != key) continue;
      option.is_read = true;
      return option.value;
    }
    return std::nullopt;
  }

  double number_in(std::string_view given, double least, double most) {
    const std::optional<double> number = parse_real(given);
    if (number && *number >= least && *number <= most) return *number;
    mistake = fmt::format("it needs a number from {:g} to {:g}", least, most);
    return most;
  }
  double number(double least, double most) { return number_in(tag->value, least, most); }
  float option(std::string_view key, double usual, double least = -1000, double most = 1000) {
    const std::optional<std::string_view> given = text(key);
    return static_cast<float>(given ? number_in(*given, least, most) : usual);
  }

  /// Godot also takes "ff8800", and names such as "light_blue" and "web_green".
  Color color(std::string_view key = {}) {
    std::string css(text(key).value_or(""));
    if (css.starts_with("web_")) css.erase(0, 4);
    std::erase(css, '_');
    std::optional<Color> found = find_color(css);
    if (!found) found = find_color('#' + css);
    if (!found) mistake = kBadColor;
    return found.value_or(Color());
  }

  [[nodiscard]] const Span* registered(std::string_view name) const {
    if (!label->tags) return nullptr;
    const auto found = label->tags->find(name);
    return found != label->tags->end() ? &found->second : nullptr;
  }

  /// One pixel in the span's em.
  [[nodiscard]] double pixel() const {
    return 1 / (label->style.size * em_of(*span, label->style));
  }
  /// One pixel in the label's em, which is that of animations.
  [[nodiscard]] float label_pixel() const { return static_cast<float>(1 / label->style.size); }

  void set_size(double pixels) const {
    const double before = em_of(*span, label->style);
    span->size = pixels;
    span->scale = 1;
    if (span->outlines) keep_widths(*span->outlines, em_of(*span, label->style) / before);
  }

  /// The outlines that the text has so far, in the span's em. There is at least one.
  [[nodiscard]] std::vector<Style::Outline>& outlines() const {
    if (!span->outlines)
      keep_widths(span->outlines.emplace(label->style.outlines), em_of(*span, label->style));
    if (span->outlines->empty()) span->outlines->push_back({0, {0, 0, 0, 1}, Style::Join::round});
    return *span->outlines;
  }
};

void read_font(TagReader& r) {
  const std::optional<std::string_view> name = r.text() ? r.text() : r.text("name");
  if (const Span* font = name ? r.registered(*name) : nullptr;
      font != nullptr && !font->font.empty()) {
    r.span->font = font->font;
  } else if (name || !r.text("size")) {
    r.mistake = kNotRegistered;
  }
  if (r.text("size")) r.set_size(r.option("size", 0, 1, kMaxSizePixels));
}

void read_paragraph(TagReader& r) {
  using enum Label::Align;
  const std::optional<std::string_view> side = r.text("align");
  r.span->align = r.span->align.value_or(r.label->align);
  if (!side) return;
  const std::array<std::pair<std::string_view, Label::Align>, 4> sides{
      {{"left", left}, {"center", center}, {"right", right}, {"fill", justify}}};
  const auto found = std::ranges::find_if(sides, [&](const auto& one) {
    return *side == one.first || *side == one.first.substr(0, 1);
  });
  if (found == sides.end()) r.mistake = "align is left, center, right or fill";
  if (found != sides.end()) r.span->align = found->second;
}

void read_features(TagReader& r) {
  r.span->features.clear();
  for (const std::string_view one : split(r.tag->value, ',')) {
    hb_feature_t parsed;
    if (hb_feature_from_string(one.data(), static_cast<int>(one.size()), &parsed) == 0)
      r.mistake = "it needs features, as in smcp,liga=0";
    r.span->features.emplace_back(one);
  }
}

void read_language(TagReader& r) {
  if (r.tag->value.empty() || !is_language_tag(r.tag->value))
    r.mistake = "it needs a language, such as tr";
  r.span->language = r.tag->value;
}

/// Godot's outline reaches a quarter of its size from the letters.
void read_outline_size(TagReader& r) {
  const double width = r.number(0, 4 * kMaxWidthEm / r.pixel()) / 4 * r.pixel();
  std::vector<Style::Outline>& outlines = r.outlines();
  outlines.resize(1);
  outlines.front().width = width;
}

// The animations' options have Godot's units: radians a second, and pixels or tenths of them.
constexpr auto kTurn = static_cast<float>(2 * std::numbers::pi);

void add_animation(TagReader& r, LetterAnimation animation) {
  if (std::abs(animation.amount) > kMostShiftEm) r.mistake = "it moves the letters too far";
  // Godot's option "connected" is accepted and ignored, because joined letters always move
  // together.
  static_cast<void>(r.text("connected"));
  r.span->animations.push_back(animation);
}

struct BuiltInTag {
  std::string_view name;
  void (*read)(TagReader&);
};

using A = LetterAnimation;
constexpr auto kBuiltInTags = std::to_array<BuiltInTag>({
    {"b", [](TagReader& r) { r.span->weight = 700; }},
    {"i", [](TagReader& r) { r.span->italic = true; }},
    {"u", [](TagReader& r) { r.span->underline = true; }},
    {"s", [](TagReader& r) { r.span->strikethrough = true; }},
    {"sup", [](TagReader& r) { r.span->baseline = Span::Baseline::superscript; }},
    {"sub", [](TagReader& r) { r.span->baseline = Span::Baseline::subscript; }},
    {"color", [](TagReader& r) { r.span->fill = r.color(); }},
    {"bgcolor", [](TagReader& r) { r.span->highlight = r.color(); }},
    {"opacity", [](TagReader& r) { r.span->opacity *= r.number(0, 1); }},
    {"font", read_font},
    {"code",
     [](TagReader& r) { r.mistake = R"(add a tag "code" that has a font to the label's tags)"; }},
    {"font_size", [](TagReader& r) { r.set_size(r.number(1, kMaxSizePixels)); }},
    {"weight", [](TagReader& r) { r.span->weight = r.number(1, 1000); }},
    {"spacing", [](TagReader& r) { r.span->spacing = r.number(-1, kMaxSpacingEm); }},
    {"opentype_features", read_features},
    {"lang", read_language},
    {"outline_size", read_outline_size},
    {"outline_color", [](TagReader& r) { r.outlines().front().color = r.color(); }},
    {"glow",
     [](TagReader& r) { r.span->glow = {r.option("width", 0.3, 0, kMaxWidthEm), r.color()}; }},
    {"url",
     [](TagReader& r) {
       r.span->link = r.tag->value;
       r.span->underline = true;
     }},
    {"ruby",
     [](TagReader& r) {
       if (!r.text()) r.mistake = "it needs the text to show, as in [ruby=かな]";
       r.span->ruby = r.tag->value;
     }},
    {"left", [](TagReader& r) { r.span->align = Label::Align::left; }},
    {"center", [](TagReader& r) { r.span->align = Label::Align::center; }},
    {"right", [](TagReader& r) { r.span->align = Label::Align::right; }},
    {"fill", [](TagReader& r) { r.span->align = Label::Align::justify; }},
    {"p", read_paragraph},
    {"wave",
     [](TagReader& r) {
       add_animation(
           r, A::wave(r.option("amp", 20) / 10 * r.label_pixel(), r.option("freq", 5) / kTurn));
     }},
    {"tornado",
     [](TagReader& r) {
       add_animation(
           r, A::tornado(r.option("radius", 10) * r.label_pixel(), r.option("freq", 1) / kTurn));
     }},
    {"shake",
     [](TagReader& r) {
       add_animation(r,
                     A::shake(r.option("level", 5) / 10 * r.label_pixel(), r.option("rate", 20)));
     }},
    {"pulse",
     [](TagReader& r) {
       const auto depth = static_cast<float>(r.text("color") ? 1 - r.color("color").alpha : 0.75);
       add_animation(r, A::pulse(depth, r.option("freq", 1)));
     }},
    {"rainbow",
     [](TagReader& r) {
       add_animation(r, A::rainbow(r.option("sat", 0.8, 0, 1), r.option("freq", 1)));
     }},
    {"fade",
     [](TagReader& r) {
       add_animation(r, A::fade_out(r.option("start", 0, 0), r.option("length", 10, 0)));
     }},
    {"fade_in",
     [](TagReader& r) {
       add_animation(r, A::fade(r.option("length", 4, 0), r.option("rise", 0, -10, 10)));
     }},
});

}  // namespace

TagMistake apply_tag(MarkupTag& tag, const Label& label, Label::Span& span) {
  TagReader reader{&tag, &label, &span};
  if (const Span* own = reader.registered(tag.name == "style" ? tag.value : tag.name)) {
    const double before = em_of(span, label.style);
    overlay(*own, span);
    if (span.outlines && !own->outlines)
      keep_widths(*span.outlines, em_of(span, label.style) / before);
    // A tag of this name changes how links look, but they stay links.
    if (tag.name == "url") span.link = tag.value;
    return {};
  }
  if (tag.name == "style") return kNotRegistered;
  if (tag.name == "char") return "it needs a character's code in hexadecimal, as in [char=20AC]";
  const auto found = std::ranges::find(kBuiltInTags, tag.name, &BuiltInTag::name);
  if (found == kBuiltInTags.end()) return "there is no such tag; write [lb] for a bracket";
  found->read(reader);
  return reader.mistake;
}

TagMistake apply_image_tag(MarkupTag& tag, std::string_view name, const Label& label,
                           Label::Span& span) {
  TagReader reader{&tag, &label, &span};
  const Span* own = reader.registered(name);
  if (own == nullptr || !own->icon) return kNotRegistered;
  overlay(*own, span);
  // Godot's [img=top] and the like are passed over with a warning: an icon is always centred here.
  if (!tag.value.empty() && tag.value.front() >= 'a')
    tag.options.push_back({std::exchange(tag.value, {}), {}});
  // The size is in pixels, as in [img=32], [img=32x24] or [img width=32 height=24].
  const std::vector<std::string_view> sides = split(tag.value, 'x');
  const auto side = [&](std::size_t number, std::string_view key) {
    const std::optional<std::string_view> given =
        number < sides.size() ? sides[number] : reader.text(key);
    return given ? reader.number_in(*given, 0, kMaxIconEm / reader.pixel()) * reader.pixel() : 0;
  };
  const double width = side(0, "width");
  const double height = side(1, "height");
  Icon& icon = span.icon.emplace(*own->icon);
  if (width > 0 || height > 0) std::tie(icon.width, icon.height) = std::pair(width, height);
  if (icon.name.empty()) icon.name = name;
  return reader.mistake;
}

char32_t character_of(const MarkupTag& tag) {
  constexpr auto kNamed = std::to_array<std::pair<std::string_view, char32_t>>({{"lb", '['},
                                                                                {"rb", ']'},
                                                                                {"br", 0x2028},
                                                                                {"shy", 0xAD},
                                                                                {"alm", 0x61C},
                                                                                {"zwnj", 0x200C},
                                                                                {"zwj", 0x200D},
                                                                                {"lrm", 0x200E},
                                                                                {"rlm", 0x200F},
                                                                                {"lre", 0x202A},
                                                                                {"rle", 0x202B},
                                                                                {"pdf", 0x202C},
                                                                                {"lro", 0x202D},
                                                                                {"rlo", 0x202E},
                                                                                {"wj", 0x2060},
                                                                                {"lri", 0x2066},
                                                                                {"rli", 0x2067},
                                                                                {"fsi", 0x2068},
                                                                                {"pdi", 0x2069}});
  for (const auto& [name, character] : kNamed) {
    if (name == tag.name) return character;
  }
  if (tag.name != "char") return 0;
  const std::uint32_t code = parse_whole_number("0x" + std::string(tag.value)).value_or(0);
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code <= kLastCodePoint && !is_surrogate ? code : 0;
}

}  // namespace isoglyph
