#include "cli/atlas_options.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/godot_import.hpp"
#include "cli/shared_options.hpp"
#include "formats/artery.hpp"
#include "style/field_plan.hpp"

namespace isoglyph::cli {
namespace {

/// The settings, and the flags whose meaning depends on others that may follow.
struct Flags : AtlasSettings {
  std::optional<ImageFormat> given_format;
  std::optional<BmFontFormat> given_bmfont_format;
  bool has_style = false;
  bool has_type = false;
  bool has_range = false;
  bool has_miter_limit = false;
};

AxisFlags read_axes(Values& values) {
  const std::string word = to_lower(values.text());
  const auto is = [&](std::initializer_list<std::string_view> whole,
                      std::initializer_list<std::string_view> starts) {
    return std::ranges::count(whole, word) > 0 ||
           std::ranges::any_of(starts,
                               [&](std::string_view start) { return word.starts_with(start); });
  };
  if (is({"off", "0", "false"}, {"disable", "n"})) return {false, false};
  if (is({"on", "1", "true", "hv"}, {"enable", "y"})) return {true, true};
  if (is({}, {"h"})) return {true, false};
  if (is({"baseline", "default"}, {"v"})) return {false, true};
  values.reject("one of off, on, horizontal, vertical");
}

void add_icon_flag(Values& values, AtlasInput& input) {
  const std::optional<std::uint32_t> code_point = parse_code_point(values.text());
  if (!code_point || *code_point == 0 || (*code_point >= 0xD800 && *code_point <= 0xDFFF)) {
    values.reject("a code point such as 0xE000");
  }
  if (std::ranges::count(input.icons, *code_point, &Icon::code_point) > 0) {
    fail("two icons have the code point {}", describe_character(*code_point));
  }
  input.icons.push_back({*code_point, values.file()});
}

bool picks_glyphs(const AtlasInput& input) {
  return input.font || input.face || input.set || !input.icons.empty();
}

void start_next_input(std::vector<AtlasInput>& inputs) {
  const AtlasInput& last = inputs.back();
  const bool named = inputs.size() > 1 && !last.name.empty();
  if (!picks_glyphs(last) && !last.scale && !named) {
    fail("-and goes between two inputs; put a font, a set or a scale before it");
  }
  inputs.emplace_back();
}

OptionGroup input_options(std::vector<AtlasInput>& inputs) {
  const auto set = [&inputs](IdKind kind, SetSource::From from) {
    return [&inputs, kind, from](Values& v) {
      inputs.back().set = {kind, from, from == SetSource::From::whole_font ? "" : v.text()};
    };
  };
  using enum SetSource::From;
  using enum IdKind;
  return {
      "Input",
      {{"font|varfont", "FONT",
        "A TTF, OTF, TTC, WOFF or WOFF2 file, or an installed family. Add ?wght=700&slnt=-10 to "
        "set axes, by tag or by name. Default: the system's sans-serif.",
        [&](Values& v) {
          AtlasInput& input = inputs.back();
          if (input.font) input.earlier_fonts.push_back(*input.font);
          input.font = parse_font_request(v.text());
        }},
       {"face", "N", "The face of a collection, from 0.",
        [&](Values& v) { inputs.back().face = read_face(v); }},
       {"chars", "SET",
        R"(Characters, as in '"abc", 0x20AC, [0x400, 0x4FF]'. Default: printable ASCII.)",
        set(code_point, text)},
       {"charset", "FILE", "The same, from a UTF-8 file.", set(code_point, file)},
       {"glyphs", "SET", "Glyph indices, as in '0, [10, 99]'.", set(glyph_index, text)},
       {"glyphset", "FILE", "The same, from a file.", set(glyph_index, file)},
       {"allglyphs", "", "Every glyph, by index.", set(glyph_index, whole_font)},
       {"icon", "CODE FILE",
        "Add an SVG icon as the glyph of a code point, such as 0xE000. May be repeated.",
        [&](Values& v) { add_icon_flag(v, inputs.back()); }},
       {"fontscale", "K", "Scale this font's glyphs and metrics.",
        [&](Values& v) { inputs.back().scale = v.positive_real(); }},
       {"fontname", "NAME", "This font's name in the metadata.",
        [&](Values& v) { inputs.back().name = v.utf8(); }},
       {"and", "",
        "Start another input. One with no font, set or scale takes that of the input before it, or "
        "failing that of the one after.",
        [&](Values&) { start_next_input(inputs); }}}};
}

OptionGroup text_options(Flags& s) {
  return {"Texts",
          {{"text", "FILE...",
            "Bake the glyphs that each line of these files needs once it is shaped, and write the "
            "shaped lines to the JSON. "
            "Several fonts are then fallbacks, in their order.",
            [&](Values& v) {
              while (!v.empty()) s.texts.push_back(v.file());
            }},
           {"style", "STYLE",
            "A preset, a style file or JSON text. It gives the fonts, the features, and the type, "
            "size and range that it needs, "
            "unless flags do.",
            [&](Values& v) {
              s.style = load_style(v.text(), warn);
              s.has_style = true;
            }}}};
}

OptionGroup output_options(Flags& s) {
  const auto file = [](std::optional<std::filesystem::path>& path) {
    return [&path](Values& v) { path = v.output_file(); };
  };
  return {"Output",
          {{"imageout|o", "FILE", "The atlas. Several pages are FILE.0.png, FILE.1.png and so on.",
            file(s.image)},
           {"format", "FORMAT", kFormatHelp, [&](Values& v) { s.given_format = read_format(v); }},
           {"json", "FILE", "The layout, metrics and kerning.", file(s.json)},
           {"csv", "FILE", "The layout alone, a glyph to a line.", file(s.csv)},
           {"arfont", "FILE", "The image and the layout in one Artery Font file.", file(s.artery)},
           {"bmfont", "FILE",
            "A BMFont descriptor, with its PNG pages beside it unless -imageout is given.",
            file(s.bmfont)},
           {"bmformat", "FORMAT",
            "xml, json or text. Default: json for .json, text for .txt, else xml.",
            [&](Values& v) {
              s.given_bmfont_format = v.choice<BmFontFormat>({{"xml", BmFontFormat::xml},
                                                              {"json", BmFontFormat::json},
                                                              {"text|txt", BmFontFormat::text}});
            }},
           godot_import_option(s.godot_import),
           {"preview", "FILE", "A PNG of sample text, drawn from the atlas at several sizes.",
            file(s.preview)},
           {"shadronpreview", "FILE TEXT", "Not supported: use -preview.",
            [](Values& v) {
              fail("{} is not supported; --preview FILE.png draws sample text from the atlas",
                   v.flag());
            },
            Strictness::lenient},
           {"check", "", "Rebuild each glyph from the atlas, and list the damaged ones.",
            set_to(s.check, true)},
           {"yorigin", "SIDE", "Where y starts in the layout: bottom (the default) or top.",
            [&](Values& v) {
              s.metadata.y_origin =
                  v.choice<YOrigin>({{"bottom", YOrigin::bottom}, {"top", YOrigin::top}});
            }},
           {"kerning", "", "Write kerning, which is the default.", set_to(s.kerning, true)},
           {"nokerning", "", "Leave it out.", set_to(s.kerning, false)},
           {"allkerning", "", "List every pair, even past 50000.", [&](Values&) {
              s.kerning = true;
              s.metadata.max_kerning_pairs = std::numeric_limits<std::size_t>::max();
            }}}};
}

OptionGroup field_options(Flags& s) {
  const auto range = [&s](Range (*read)(Values&), Unit unit) {
    return [&s, read, unit](Values& v) {
      s.arrangement.box.range = {read(v), unit};
      s.has_range = true;
    };
  };
  return {
      "Field",
      {{"type", "TYPE", "hardmask, softmask, sdf, psdf, msdf (the default) or mtsdf.",
        [&](Values& v) {
          s.arrangement.type = static_cast<FieldType>(v.choice_index(kFieldTypeNames));
          s.has_type = true;
        }},
       {"pxrange", "R", "The width of the range of distances, in pixels. Default: 2.",
        range(read_symmetric_range, Unit::pixel)},
       {"emrange", "R", "The same, in em.", range(read_symmetric_range, Unit::em)},
       {"apxrange", "OUTER INNER", "The two ends of the range, in pixels; outside is negative.",
        range(read_asymmetric_range, Unit::pixel)},
       {"aemrange", "OUTER INNER", "The same, in em.", range(read_asymmetric_range, Unit::em)},
       {"miterlimit", "M", "Leave room for mitres of up to M times the outer range. Default: 1.",
        [&](Values& v) {
          s.arrangement.box.miter_limit = v.real_at_least(0);
          s.has_miter_limit = true;
        }},
       fit_option(s.field.fits_edge),
       angle_option(s.field),
       error_correction_option(s.field, Strictness::strict),
       threads_option(s.threads)}};
}

OptionGroup size_options(ArrangeOptions& a) {
  const auto refuse_if = [](bool clashes) {
    if (clashes)
      fail("-pagesize gives the pages' size, so drop -dimensions, -square, -pots and the like");
  };
  const auto dimensions = [&a, refuse_if](bool paged) {
    return [&a, paged, refuse_if](Values& v) {
      refuse_if(a.paged && !paged);
      a.dimensions = read_extent(v, kMaxAtlasSide);
      a.paged = paged;
    };
  };
  const auto constraint = [&a, refuse_if](Constraint value) {
    return [&a, value, refuse_if](Values&) {
      refuse_if(a.paged);
      a.constraint = value;
      a.dimensions.reset();
    };
  };
  return {
      "Size",
      {{"size", "S", "Pixels per em.", [&](Values& v) { a.texels_per_em = v.positive_real(); }},
       {"minsize", "S",
        "At least this size, and larger if the atlas has room. Default, with no -dimensions: 32.",
        [&](Values& v) { a.least_texels_per_em = v.positive_real(); }},
       {"dimensions", "W H", "The atlas's size. Default: the smallest that fits.",
        dimensions(false)},
       {"pagesize", "W H", "Use as many pages of this size as it takes.", dimensions(true)},
       {"square4", "", "A square whose side is a multiple of 4. The default, but for a grid.",
        constraint(Constraint::square4)},
       {"square2", "", "A square whose side is even.", constraint(Constraint::square2)},
       {"square", "", "Any square.", constraint(Constraint::square)},
       {"pots", "", "A square whose side is a power of two.", constraint(Constraint::pots)},
       {"potr", "", "A rectangle whose sides are powers of two.", constraint(Constraint::potr)}}};
}

OptionGroup box_options(BoxOptions& box) {
  const auto even = [](Measured<Padding>& padding, Unit unit) {
    return [&padding, unit](Values& v) { padding = {Padding{1, 1, 1, 1}.scaled(v.real()), unit}; };
  };
  const auto sides = [](Measured<Padding>& padding, Unit unit) {
    return
        [&padding, unit](Values& v) { padding = {{v.real(), v.real(), v.real(), v.real()}, unit}; };
  };
  return {"Boxes",
          {{"pxalign", "AXES",
            "Put each glyph's origin on a texel's corner: off, on, horizontal or vertical (the "
            "default).",
            [&](Values& v) { box.align = read_axes(v); }},
           {"pxpadding", "P", "Enlarge each glyph's box and quad by P pixels.",
            even(box.inner_padding, Unit::pixel)},
           {"empadding", "P", "The same, in em.", even(box.inner_padding, Unit::em)},
           {"apxpadding", "L B R T", "The same in pixels, for each side.",
            sides(box.inner_padding, Unit::pixel)},
           {"aempadding", "L B R T", "The same in em, for each side.",
            sides(box.inner_padding, Unit::em)},
           {"outerpxpadding", "P", "Enlarge the box but not the quad, by P pixels.",
            even(box.outer_padding, Unit::pixel)},
           {"outerempadding", "P", "The same, in em.", even(box.outer_padding, Unit::em)},
           {"aouterpxpadding", "L B R T", "The same in pixels, for each side.",
            sides(box.outer_padding, Unit::pixel)},
           {"aouterempadding", "L B R T", "The same in em, for each side.",
            sides(box.outer_padding, Unit::em)}}};
}

OptionGroup grid_options(std::optional<GridOptions>& options) {
  const auto grid = [&options]() -> GridOptions& { return options ? *options : options.emplace(); };
  return {
      "Grid",
      {{"uniformgrid", "", "Put the glyphs in equal cells. The next four flags imply it.",
        [grid](Values&) { grid(); }},
       {"uniformcols", "N", "The number of columns.",
        [grid](Values& v) { grid().columns = v.integer(1, kMaxAtlasSide); }},
       {"uniformcell", "W H", "The size of a cell.",
        [grid](Values& v) { grid().cell = read_extent(v, kMaxAtlasSide); }},
       {"uniformcellconstraint", "SHAPE",
        "none (the default), square, square2, square4, pots or potr.",
        [grid](Values& v) {
          using enum Constraint;
          grid().cell_constraint = v.choice<Constraint>({{"none|rect", none},
                                                         {"square", square},
                                                         {"square2", square2},
                                                         {"square4", square4},
                                                         {"pots", pots},
                                                         {"potr", potr}});
        }},
       {"uniformorigin", "AXES",
        "Put the origin at one place in every cell: off, on, horizontal or vertical (the default).",
        [grid](Values& v) { grid().fixed_origin = read_axes(v); }}}};
}

/// What an input lacks comes from the one before it, or failing that from the one after.
void share_between(std::vector<AtlasInput>& inputs) {
  const auto fill = [](auto&& in_order) {
    const AtlasInput* from = nullptr;
    for (AtlasInput& input : in_order) {
      if (from != nullptr) {
        if (!input.font && !input.face) input.face = from->face;
        if (!input.font) input.font = from->font;
        if (!input.set) input.set = from->set;
        if (!input.scale) input.scale = from->scale;
      }
      from = &input;
    }
  };
  const bool repeats =
      inputs.size() > 1 && !picks_glyphs(inputs.back()) && inputs.back().name.empty();
  fill(inputs);
  fill(std::views::reverse(inputs));
  // A script that puts -and after each font leaves one at the end.
  if (repeats && inputs.back().scale == inputs.end()[-2].scale) inputs.pop_back();
}

/// With texts, each font of a list becomes an input. Without, the last `-font` wins.
void spread_fallbacks(Flags& s) {
  if (s.has_style && std::ranges::none_of(s.inputs, [](const AtlasInput& input) {
        return input.font.has_value();
      })) {
    AtlasInput& first = s.inputs.front();
    for (const std::string& name :
         std::span(s.style.font).first(s.texts.empty() ? 1 : s.style.font.size())) {
      if (first.font) first.earlier_fonts.push_back(*first.font);
      first.font = parse_font_request(name);
    }
  }
  std::vector<AtlasInput> all;
  for (AtlasInput& input : s.inputs) {
    for (const FontRequest& font :
         s.texts.empty() ? std::vector<FontRequest>() : input.earlier_fonts)
      all.push_back({.font = font});
    all.push_back(std::move(input));
  }
  s.inputs = std::move(all);
}

void settle_style(Flags& s) {
  ArrangeOptions& a = s.arrangement;
  const bool is_searched =
      !a.texels_per_em && (a.least_texels_per_em || (a.dimensions && !a.paged));
  const AtlasNeeds needs = atlas_needs(s.style, a.texels_per_em);
  if (!is_searched) a.texels_per_em = needs.texels_per_em;
  if (!s.has_type) a.type = needs.type;
  if (!s.has_miter_limit) a.box.miter_limit = needs.miter_limit;
  if (s.has_range) return;
  const Range range{-needs.range_texels / 2, needs.range_texels / 2};
  a.box.range = is_searched ? Measured<Range>{range.divided(needs.texels_per_em), Unit::em}
                            : Measured<Range>{range, Unit::pixel};
}

bool is_whole(double value) { return std::abs(value - std::round(value)) < 1e-9; }

/// BMFont counts in whole texels and knows only symmetric ranges. Sets what is needed for that, or
/// fails if the options ask for something else.
void prepare_for_bmfont(ArrangeOptions& options) {
  if (is_mask(options.type)) fail("BMFont needs a distance field; use -type msdf, sdf or psdf");
  if (options.texels_per_em && !is_whole(*options.texels_per_em)) {
    fail("BMFont needs a whole -size, not {:g}", *options.texels_per_em);
  }
  if (options.box.range.unit == Unit::em && !options.texels_per_em) {
    fail("BMFont needs a range of whole pixels; use -pxrange, or give -size too");
  }
  const Range range = options.box.range.in_texels(options.texels_per_em.value_or(1));
  if (range.middle() != 0 || range.width() < 1 || !is_whole(range.width())) {
    fail("BMFont needs a symmetric range of whole pixels, not {:g} to {:g}; use -pxrange 4, say",
         range.outer, range.inner);
  }
  options.box.align = {true, true};
  options.whole_boxes = true;
}

void settle_formats(Flags& s) {
  if (s.bmfont) {
    const std::string extension = to_lower(s.bmfont->extension().string());
    if (extension == ".json") s.bmfont_format = BmFontFormat::json;
    if (extension == ".txt") s.bmfont_format = BmFontFormat::text;
    s.bmfont_format = s.given_bmfont_format.value_or(s.bmfont_format);
    if (!s.image) s.image = std::filesystem::path(*s.bmfont).replace_extension(".png");
    prepare_for_bmfont(s.arrangement);
  }
  if (s.godot_import && !s.image) fail("-godotimport goes with -imageout");
  if (s.artery && !s.given_format) s.given_format = ImageFormat::png;
  s.format = s.image ? format_for(*s.image, s.given_format) : s.given_format.value_or(s.format);
  if (s.field.fits_edge && holds_floats(s.format))
    fail("-fit chooses bytes, and {} holds floats; drop one of the two", name_of(s.format));
  if (s.artery && !artery_can_hold(s.format)) {
    fail("an Artery Font file holds png, bin or binfloat, not {}", name_of(s.format));
  }
  if (s.bmfont && s.format != ImageFormat::png)
    fail("BMFont's pages are png, not {}", name_of(s.format));
}

}  // namespace

std::optional<AtlasSettings> parse_atlas_settings(const Invocation& invocation) {
  Flags s;
  const CommandLine command{
      "[-font FONT] -imageout ATLAS.png -json ATLAS.json [FLAGS]",
      "Bakes fonts and icons to an atlas of distance fields.",
      {input_options(s.inputs), text_options(s), output_options(s), field_options(s),
       size_options(s.arrangement), box_options(s.arrangement.box),
       grid_options(s.arrangement.grid),
       idle_options({{"preprocess|nopreprocess", "", "Overlapping contours are always merged.",
                      [](Values&) {}},
                     {"scanline|noscanline", "", "The sign always comes from the nonzero rule.",
                      [](Values&) {}}})}};
  if (invocation.words.empty()) {
    print_help(command, invocation.name);
    return std::nullopt;
  }
  if (!parse(command, invocation)) return std::nullopt;
  spread_fallbacks(s);
  share_between(s.inputs);
  if (s.has_style) settle_style(s);
  if (invocation.stands_in() && !s.inputs.front().font) fail("name a font with -font");
  if (const Range range = s.arrangement.box.range.value;
      range.outer > 0 && !is_mask(s.arrangement.type)) {
    warn(
        fmt::format("the range starts inside the glyphs, so their boxes cut them off; outside is "
                    "negative, as in -apxrange {:g} {:g}",
                    -range.outer, std::abs(range.inner)));
  }
  s.field.miter_limit = std::max(s.field.miter_limit, s.arrangement.box.miter_limit);
  settle_formats(s);
  return static_cast<AtlasSettings&&>(s);
}

}  // namespace isoglyph::cli
