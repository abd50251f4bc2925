#include "label/markup.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "label/markup_tags.hpp"
#include "text/layout.hpp"

namespace isoglyph {
namespace {

constexpr std::size_t kMostTagWarnings = 8;

/// Takes a value off the front of `text`. It is in quotes, or else runs up to the next option.
std::string_view take_value(std::string_view& text) {
  const bool is_quoted = text.starts_with('"') || text.starts_with('\'');
  if (const std::size_t close = is_quoted ? text.find(text.front(), 1) : 0;
      is_quoted && close != std::string_view::npos)
    return std::exchange(text, text.substr(close + 1)).substr(1, close - 1);
  // A value may have spaces, as "rgb(0 0 0)" does, but the next option ends it.
  const std::size_t next_equals = text.find('=', std::min(text.find(' '), text.size()));
  const std::size_t end =
      next_equals == std::string_view::npos ? text.size() : text.rfind(' ', next_equals);
  return trimmed(std::exchange(text, text.substr(end)).substr(0, end));
}

MarkupTag split_tag(std::string_view inside) {
  MarkupTag tag;
  for (bool is_first = true; is_first || !(inside = trimmed(inside)).empty(); is_first = false) {
    const std::string_view key = inside.substr(0, inside.find_first_of(" ="));
    inside.remove_prefix(key.size());
    const bool has_value = inside.starts_with('=');
    if (has_value) inside.remove_prefix(1);
    const std::string_view value = has_value ? take_value(inside) : std::string_view();
    if (is_first) {
      tag = {key, value, {}};
    } else {
      tag.options.emplace_back(key, value);
    }
  }
  return tag;
}

class MarkupParser {
 public:
  explicit MarkupParser(const Label& label) : label_(&label), rest_(label.text) {}

  ParsedMarkup parse() {
    while (!rest_.empty()) {
      add_text(take(std::min(rest_.find('['), rest_.size())));
      if (rest_.empty()) break;
      const std::size_t end = rest_.substr(0, kMaxTagBytes).find_first_of("[]\n", 1);
      if (end == std::string_view::npos || rest_[end] != ']') {
        add_text(take(1));
        continue;
      }
      const std::string_view whole = take(end + 1);
      const std::string_view inside = whole.substr(1, end - 1);
      if (const TagMistake mistake =
              inside.starts_with('/') ? close(inside.substr(1)) : open(split_tag(inside)))
        show_wrong_tag(whole, mistake);
    }
    return std::move(out_);
  }

 private:
  struct OpenTag {
    std::string_view name;
    Label::Span span;
    bool is_paragraph = false;
  };

  std::string_view take(std::size_t bytes) {
    return std::exchange(rest_, rest_.substr(bytes)).substr(0, bytes);
  }

  void show_wrong_tag(std::string_view whole, TagMistake mistake) {
    constexpr std::size_t kMostCharacters = 40;
    if (out_.warnings.size() < kMostTagWarnings) {
      out_.warnings.push_back(fmt::format("shows the tag {} as text: {}",
                                          on_one_line(whole, kMostCharacters), mistake));
    }
    add_text(whole);
  }

  void add_span(const Label::Span& span) {
    if (out_.spans.size() == kMaxMarkupSpans) {
      fail(ErrorCode::over_limit, "the markup has over {} spans; cut it into several labels",
           kMaxMarkupSpans);
    }
    out_.spans.push_back(span);
    out_.spans.back().begin = out_.text.size();
    // Ruby goes over the first span of its text, and is not repeated.
    if (span.ruby.empty()) return;
    for (OpenTag& tag : open_) tag.span.ruby.clear();
  }

  /// A paragraph's tag ends the line before it and its own last line, unless the text does.
  void end_paragraph_before(std::string_view text) {
    const bool has_line_end = out_.text.empty() || out_.text.ends_with('\n') ||
                              text.starts_with('\n') || text.starts_with('\r');
    if (std::exchange(ends_paragraph_, false) && !has_line_end) out_.text += '\n';
  }

  void add_text(std::string_view text) {
    if (text.empty()) return;
    end_paragraph_before(text);
    if (!open_.empty() && !std::exchange(has_span_, true)) add_span(open_.back().span);
    out_.text += text;
    if (!open_.empty()) out_.spans.back().end = out_.text.size();
  }

  void add_icon(const Label::Span& span) {
    end_paragraph_before({});
    add_span(span);
    out_.text += "\uFFFC";
    out_.spans.back().end = out_.text.size();
    has_span_ = false;
  }

  /// The text up to `closing`, if that comes soon.
  [[nodiscard]] std::optional<std::string_view> text_before(std::string_view closing) const {
    const std::size_t end = rest_.substr(0, kMaxTagBytes).find(closing);
    return end != std::string_view::npos ? std::optional(rest_.substr(0, end)) : std::nullopt;
  }

  TagMistake open_image(const MarkupTag& tag, Label::Span& span) {
    constexpr std::string_view kClosing = "[/img]";
    const std::optional<std::string_view> name = text_before(kClosing);
    if (!name) return "it needs an icon's name, and then [/img]";
    if (const TagMistake mistake = apply_image_tag(tag, trimmed(*name), *label_, span))
      return mistake;
    take(name->size() + kClosing.size());
    add_icon(span);
    return nullptr;
  }

  TagMistake open(MarkupTag tag) {
    if (const char32_t character = character_of(tag); character != 0) {
      add_text(to_utf8(character));
      return nullptr;
    }
    Label::Span span = open_.empty() ? Label::Span() : open_.back().span;
    if (tag.name == "img") return open_image(tag, span);
    if (tag.name == "url" && tag.value.empty()) tag.value = text_before("[/url]").value_or("");
    const std::optional<Label::Align> align = span.align;
    if (const TagMistake mistake = apply_tag(tag, *label_, span)) return mistake;
    if (span.icon) {
      if (span.icon->name.empty()) span.icon->name = tag.name == "style" ? tag.value : tag.name;
      add_icon(span);
      return nullptr;
    }
    if (open_.size() == kMaxTagDepth) return "tags are nested too deeply";
    const bool is_paragraph = span.align != align || tag.name == "p";
    ends_paragraph_ = ends_paragraph_ || is_paragraph;
    open_.push_back({tag.name, std::move(span), is_paragraph});
    has_span_ = false;
    return nullptr;
  }

  TagMistake close(std::string_view name) {
    if (open_.empty() || open_.back().name != name)
      return "it does not close the tag that was opened last";
    ends_paragraph_ = ends_paragraph_ || open_.back().is_paragraph;
    open_.pop_back();
    has_span_ = false;
    return nullptr;
  }

  const Label* label_;
  std::string_view rest_;
  ParsedMarkup out_;
  std::vector<OpenTag> open_;
  bool has_span_ = false;  ///< The last span is that of the innermost tag, and can take more text.
  bool ends_paragraph_ = false;
};

}  // namespace

ParsedMarkup parse_markup(const Label& label) {
  check_text(label.text);
  return MarkupParser(label).parse();
}

Label without_markup(Label label) {
  if (!std::exchange(label.markup, false)) return label;
  ParsedMarkup parsed = parse_markup(label);
  label.text = std::move(parsed.text);
  label.spans = std::move(parsed.spans);
  return label;
}

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    if (byte == '[' || byte == ']') {
      escaped += byte == '[' ? "[lb]" : "[rb]";
    } else {
      escaped += byte;
    }
  }
  return escaped;
}

}  // namespace isoglyph
