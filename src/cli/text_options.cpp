#include "cli/text_options.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "formats/bend_json.hpp"
#include "formats/rich_text_json.hpp"
#include "host/files.hpp"
#include "text/layout.hpp"

namespace isoglyph::cli {
namespace {

auto from_json(const std::string& flag, const std::string& text, const auto& read) {
  return read(JsonDocument(to_source_text(flag, text)).root({flag, {}, warn}));
}

std::optional<TextPath> read_path_flag(Values& values) {
  const std::string text = values.utf8();
  if (text.find_first_of("[{") == std::string::npos) return TextPath{{.data = text}};
  return from_json(values.flag(), text, read_path);
}

double read_size(Values& values) {
  const std::optional<double> pixels = parse_length_pixels(values.text());
  if (!pixels) values.reject("a number, or a length such as 9pt or 3mm");
  return *pixels;
}

std::optional<TextBox> read_new_box(const JsonValue& value) {
  std::optional<TextBox> box;
  read_box(value, box);
  return box;
}

}  // namespace

OptionGroup LabelFlags::options() {
  const auto change = [this](auto read, auto apply) {
    return [this, read, apply](Values& v) {
      changes_.emplace_back([value = std::invoke(read, v), apply](Label& l) { apply(l, value); });
    };
  };
  const auto number = [&](double Style::* member) {
    return change(&Values::real, [member](Label& l, double value) { l.style.*member = value; });
  };
  const auto read_direction = [](Values& v) {
    using enum Style::Direction;
    return v.choice<Style::Direction>({{"auto", automatic}, {"ltr", ltr}, {"rtl", rtl}});
  };
  const auto read_side = [](Values& v) {
    using enum Label::Align;
    return v.choice<Label::Align>({{"left", left},
                                   {"center|centre", center},
                                   {"right", right},
                                   {"start", start},
                                   {"end", end},
                                   {"justify", justify}});
  };
  return {
      "Text",
      {{"font", "FONT",
        "A file, an installed family, or a baked atlas's JSON. Repeat it for fallbacks. Add "
        "?wght=700 to set axes.",
        [this](Values& v) { fonts_.push_back(v.text()); }},
       {"face", "N", "The face of the collection that was named last, from 0.",
        [this](Values& v) {
          if (fonts_.empty()) fail("{} goes after the font that it is for", v.flag());
          fonts_.back() +=
              fmt::format("{}face={}", without_settings(fonts_.back()) == fonts_.back() ? '?' : '&',
                          read_face(v));
        }},
       {"nofallback", "", "Use no installed font but those that are named.",
        [this](Values&) {
          changes_.emplace_back([](Label& l) { l.style.system_fallback = false; });
        }},
       {"style", "STYLE", "A preset, a style file, or a style as JSON text.",
        [this](Values& v) { style_ = v.text(); }},
       {"size", "S", "Pixels per em, or a length such as 9pt or 3mm. Default: 32.",
        change(read_size, [](Label& l, double size) { l.style.size = size; })},
       {"features", "LIST", "OpenType features, as in smcp,-liga,salt=2.",
        change(&Values::utf8,
               [](Label& l, const std::string& list) {
                 for (const std::string_view one : split(list, ','))
                   l.style.features.emplace_back(one);
               })},
       {"language", "TAG", "Such as tr or zh-Hant.",
        change(&Values::utf8, [](Label& l, const std::string& tag) { l.style.language = tag; })},
       {"direction", "WAY", "auto (the default), ltr or rtl.",
        change(read_direction, [](Label& l, auto way) { l.style.direction = way; })},
       {"spacing", "EM", "Space to add between letters.", number(&Style::spacing)},
       {"lineheight", "EM", "From one baseline to the next. Default: the font's.",
        number(&Style::line_height)},
       {"wrapwidth", "PIXELS", "Break lines so that they fit this width.",
        change(&Values::positive_real, [](Label& l, double w) { l.wrap_width = w; })},
       {"align", "SIDE", "left (the default), center, right, start, end or justify.",
        change(read_side, [](Label& l, auto side) { l.align = side; })},
       {"box", "JSON",
        R"(As in a scene, such as '{"width": 300, "maxLines": 2, "overflow": "ellipsis"}'.)",
        change([](Values& v) { return from_json(v.flag(), v.utf8(), read_new_box); },
               [](Label& l, const auto& box) { l.box = box; })},
       {"markup", "", "Read the text as BBCode, such as [b]bold[/b].",
        [this](Values&) { changes_.emplace_back([](Label& l) { l.markup = true; }); }},
       {"vertical", "", "Set the text in columns, from right to left.",
        [this](Values&) {
          changes_.emplace_back([](Label& l) { l.writing_mode = Label::WritingMode::vertical; });
        }},
       {"rotation", "DEGREES", "Clockwise.",
        change(&Values::real, [](Label& l, double angle) { l.rotation = angle; })},
       {"curvature", "K", "One over the radius in em. Positive arches, and negative sags.",
        change(&Values::real, [](Label& l, double k) { l.curvature = k; })},
       {"path", "PATH", "SVG path data in pixels, or JSON as in a scene.",
        change(read_path_flag, [](Label& l, const auto& path) { l.path = path; })},
       {"warp", "JSON", R"(As in a scene, such as '{"arc": 60}'.)",
        change([](Values& v) { return from_json(v.flag(), v.utf8(), read_warp); },
               [](Label& l, const auto& warp) { l.warp = warp; })}}};
}

void LabelFlags::require_none() const {
  if (style_ || !fonts_.empty() || !changes_.empty())
    fail("the flags for text go with --text; a scene has its own styles");
}

Label LabelFlags::make_label(const std::string& text) const {
  Label label{
      .text = to_source_text("the text", text == "-" ? read_standard_input(kMaxLabelBytes) : text)
                  .text};
  // A file's last line end starts no line.
  for (const char end : {'\n', '\r'}) {
    if (text == "-" && label.text.ends_with(end)) label.text.pop_back();
  }
  if (style_) label.style = load_style(*style_, warn);
  if (!fonts_.empty()) label.style.font = fonts_;
  for (const auto& change : changes_) change(label);
  return label;
}

}  // namespace isoglyph::cli
