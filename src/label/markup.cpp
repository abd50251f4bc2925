#include "label/markup.hpp"

#include <algorithm>

#include <utf8.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "label/markup_tags.hpp"
#include "style/limits.hpp"
#include "text/layout.hpp"

namespace isoglyph {
namespace {

constexpr std::size_t kMostTagWarnings = 8;
constexpr std::size_t kEscapeBytes = 4;
/// A placeholder for a link whose target is its own text, until that text is known. It is invalid
/// UTF-8, so no real target equals it.
constexpr std::string_view kOwnText = "\xFF";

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

/// These tags have no options, and their value may be a text that `escape_markup` has made.
bool takes_any_text(std::string_view name) { return name == "url" || name == "ruby"; }

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() > 1 && text.front() == text.back() &&
                         (text.front() == '"' || text.front() == '\'');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

bool starts_with_escape(std::string_view text) {
  return text.starts_with("[lb]") || text.starts_with("[rb]");
}

std::string unescaped(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool is_escape = starts_with_escape(text);
    plain += is_escape && text[1] == 'r' ? ']' : text.front();
    text.remove_prefix(is_escape ? kEscapeBytes : 1);
  }
  return plain;
}

/// The length of the tag that `text` starts with, or 0 if its bracket opens none.
std::size_t length_of_tag(std::string_view text) {
  text = text.substr(0, kMaxTagBytes);
  std::size_t end = text.find_first_of("[]\n", 1);
  if (takes_any_text(text.substr(1, text.substr(0, end).find('=') - 1))) {
    while (end != std::string_view::npos && starts_with_escape(text.substr(end)))
      end = text.find_first_of("[]\n", end + kEscapeBytes);
  }
  return end != std::string_view::npos && text[end] == ']' ? end + 1 : 0;
}

MarkupTag split_tag(std::string_view inside) {
  MarkupTag tag;
  for (bool is_first = true; is_first || !(inside = trimmed(inside)).empty(); is_first = false) {
    const std::string_view key = inside.substr(0, inside.find_first_of(" ="));
    inside.remove_prefix(key.size());
    const bool has_value = inside.starts_with('=');
    if (has_value) inside.remove_prefix(1);
    if (is_first && takes_any_text(key) && has_value) return {key, unquoted(inside), {}};
    const std::string_view value = has_value ? take_value(inside) : std::string_view();
    if (is_first) {
      tag = {key, value, {}};
    } else {
      tag.options.push_back({key, value});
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
      const std::size_t length = length_of_tag(rest_);
      if (length == 0) {
        add_text(take(1));
      } else {
        read_tag(take(length));
      }
    }
    while (!open_.empty()) close_last();
    return std::move(out_);
  }

 private:
  struct OpenTag {
    std::string_view name;
    Label::Span span;
    bool is_paragraph = false;
    std::size_t first_span = 0;
  };

  std::string_view take(std::size_t bytes) {
    return std::exchange(rest_, rest_.substr(bytes)).substr(0, bytes);
  }

  void warn(std::string message) {
    if (out_.warnings.size() < kMostTagWarnings) out_.warnings.push_back(std::move(message));
  }

  void read_tag(std::string_view whole) {
    constexpr std::size_t kMostCharacters = 40;
    const std::string_view inside = whole.substr(1, whole.size() - 2);
    const bool closes = inside.starts_with('/');
    MarkupTag tag = closes ? MarkupTag{inside.substr(1), {}, {}} : split_tag(inside);
    const TagMistake mistake = closes ? close(tag.name) : open(tag);
    if (!mistake) {
      for (const MarkupTag::Option& option : tag.options) {
        if (!option.is_read)
          warn(fmt::format("passes over \"{}\" in the tag {}",
                           on_one_line(option.name, kMostCharacters),
                           on_one_line(whole, kMostCharacters)));
      }
      return;
    }
    add_text(whole);
    // A tag that could not be opened needs no second warning where it is closed.
    if (out_.warnings.size() == kMostTagWarnings ||
        (closes && std::ranges::count(wrong_names_, tag.name) > 0))
      return;
    if (!closes) wrong_names_.push_back(tag.name);
    warn(
        fmt::format("shows the tag {} as text: {}", on_one_line(whole, kMostCharacters), *mistake));
  }

  void add_span(const Label::Span& span) {
    if (out_.spans.size() == kMaxMarkupSpans) {
      fail(ErrorCode::over_limit, "the markup has over {} spans; cut it into several labels",
           kMaxMarkupSpans);
    }
    count_span_copy(span, copied_bytes_);
    out_.spans.push_back(span);
    out_.spans.back().begin = out_.text.size();
    // Ruby goes over the first span of its text, and is not repeated.
    if (span.ruby.empty()) return;
    for (OpenTag& tag : open_) tag.span.ruby.clear();
  }

  /// A paragraph tag adds a line end before and after its text, unless the text has one there.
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

  TagMistake open_image(MarkupTag& tag, Label::Span& span) {
    constexpr std::string_view kClosing = "[/img]";
    const std::size_t length = rest_.substr(0, kMaxTagBytes).find(kClosing);
    if (length == std::string_view::npos) return "it needs an icon's name, and then [/img]";
    if (TagMistake mistake = apply_image_tag(tag, trimmed(rest_.substr(0, length)), *label_, span))
      return mistake;
    take(length + kClosing.size());
    add_icon(span);
    return {};
  }

  TagMistake open(MarkupTag& tag) {
    if (const char32_t character = character_of(tag); character != 0) {
      add_text(to_utf8(character));
      return {};
    }
    Label::Span span = open_.empty() ? Label::Span() : open_.back().span;
    if (tag.name == "img") return open_image(tag, span);
    if (tag.name == "url" && tag.value.empty()) tag.value = kOwnText;
    const std::optional<Label::Align> align = span.align;
    TagMistake mistake = apply_tag(tag, *label_, span);
    // A tag that holds no text, or that is wrong, has taken the time of a copy all the same.
    count_span_copy(span, tried_bytes_);
    if (mistake) return mistake;
    if (takes_any_text(tag.name))
      (tag.name == "url" ? span.link : span.ruby) = unescaped(tag.value);
    if (span.icon) {
      if (span.link == kOwnText && tag.name == "url") span.link.clear();
      if (span.icon->name.empty()) span.icon->name = tag.name == "style" ? tag.value : tag.name;
      add_icon(span);
      return {};
    }
    if (open_.size() == kMaxTagDepth) return "tags are nested too deeply";
    const bool is_paragraph = span.align != align || tag.name == "p";
    ends_paragraph_ = ends_paragraph_ || is_paragraph;
    open_.push_back({tag.name, std::move(span), is_paragraph, out_.spans.size()});
    has_span_ = false;
    return {};
  }

  TagMistake close(std::string_view name) {
    if (open_.empty() || open_.back().name != name)
      return "it does not close the tag that was opened last";
    close_last();
    return {};
  }

  void close_last() {
    const OpenTag& tag = open_.back();
    if (tag.name == "url") name_links(std::span(out_.spans).subspan(tag.first_span));
    ends_paragraph_ = ends_paragraph_ || tag.is_paragraph;
    open_.pop_back();
    has_span_ = false;
  }

  /// Gives the spans of a `[url]` their own text as a target, or as much of it as a tag could hold.
  void name_links(std::span<Label::Span> spans) const {
    if (spans.empty()) return;
    std::string_view text =
        std::string_view(out_.text).substr(spans.front().begin).substr(0, kMaxTagBytes);
    text = {text.begin(), utf8::find_invalid(text.begin(), text.end())};
    for (Label::Span& span : spans) {
      if (span.link == kOwnText) span.link = text;
    }
  }

  const Label* label_;
  std::string_view rest_;
  ParsedMarkup out_;
  std::vector<OpenTag> open_;
  std::vector<std::string_view> wrong_names_;
  std::size_t copied_bytes_ = 0;
  std::size_t tried_bytes_ = 0;
  bool has_span_ = false;  ///< The last span belongs to the innermost tag, and can take more text.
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
