#include "cli/shape_options.hpp"

#include <algorithm>

#include "atlas/dimensions.hpp"
#include "base/text.hpp"
#include "cli/godot_import.hpp"
#include "cli/shared_options.hpp"

namespace isoglyph::cli {
namespace {

using From = ShapeInput::From;

ShapeInput read_glyph(Values& values) {
  ShapeInput input{From::glyph, values.text()};
  const std::string_view word = values.text();
  input.by_index = word.starts_with('g') || word.starts_with('G');
  const std::optional<std::uint32_t> id =
      input.by_index ? parse_whole_number(word.substr(1)) : parse_code_point(word);
  if (!id || (*id == 0 && !input.by_index)) {
    values.reject(R"(a code point (65, 0x41, U+0041 or "'A'") or a glyph index (g36))");
  }
  input.id = *id;
  return input;
}

OptionGroup input_options(ShapeSettings& s) {
  const auto from = [&s](From kind) {
    return
        [&s, kind](Values& v) { s.input = {kind, kind == From::standard_input ? "" : v.text()}; };
  };
  return {
      "Input",
      {{"font|varfont", "FONT CODE",
        R"(One glyph, by code point (65, 0x41, "'A'") or by index (g36). FONT is a file or an )"
        "installed family; add ?wght=700 to set axes.",
        [&](Values& v) { s.input = read_glyph(v); }},
       {"ligatures", "FONT",
        "Every ligature, each to a file that is named by its text, in the folder that -o gives. "
        "Implies -autoframe, unless there is a -translate.",
        from(From::ligatures)},
       face_option(s.face),
       {"svg", "FILE", "All that an SVG file fills or strokes.", from(From::svg)},
       {"defineshape", "TEXT", "A shape description, such as '{ 0,0; 0,2; (2,3); 3,0; # }'.",
        from(From::text)},
       {"shapedesc", "FILE", "The same, from a file.", from(From::file)},
       {"stdin", "", "The same, from standard input.", from(From::standard_input)},
       {"legacyfontscaling|legacy", "", "A glyph's unit is 64 font units. The default.",
        set_to(s.font_scaling, FontScaling::sixty_fourths)},
       {"emnormalize", "", "A glyph's unit is the em.", set_to(s.font_scaling, FontScaling::em)},
       {"noemnormalize", "", "A glyph's unit is the font unit.",
        set_to(s.font_scaling, FontScaling::font_units)}}};
}

OptionGroup output_options(ShapeSettings& s) {
  const auto render = [](std::optional<TestRender>& target) {
    return [&target](Values& v) {
      target = {v.output_file(), v.integer(1, kMaxAtlasSide), v.integer(1, kMaxAtlasSide)};
    };
  };
  return {"Output",
          {{"o|out|output|imageout", "FILE", "The field. Default: output.png.",
            [&](Values& v) {
              s.output = v.output_file();
              s.to_stdout = false;
            }},
           {"stdout", "", "Print the field as text instead.", set_to(s.to_stdout, true)},
           {"format", "FORMAT", kFormatHelp,
            [&](Values& v) {
              s.format = v.accept("auto") ? std::nullopt : std::optional(read_format(v));
            },
            Strictness::lenient},
           {"printmetrics", "", "Print the bounds, the advance and the framing.",
            set_to(s.print_metrics, true)},
           {"estimateerror", "", "Print the share of the image that a shader would fill wrongly.",
            set_to(s.estimate_error, true)},
           {"exportshape", "FILE", "Write the shape's description.",
            [&](Values& v) { s.export_shape = v.output_file(); }},
           {"exportsvg", "FILE", "Write the shape as SVG.",
            [&](Values& v) { s.export_svg = v.output_file(); }},
           godot_import_option(s.godot_import),
           {"testrender", "FILE W H", "Draw the shape from the field, as a PNG.",
            render(s.test_render)},
           {"testrendermulti", "FILE W H", "The same, with each channel by itself.",
            render(s.test_render_multi)}}};
}

OptionGroup framing_options(ShapeSettings& s) {
  FramingOptions& f = s.framing;
  const auto range = [&f](Range (*read)(Values&), bool in_pixels) {
    return [&f, read, in_pixels](Values& v) {
      f.range = read(v);
      f.range_in_pixels = in_pixels;
    };
  };
  return {
      "Framing",
      {{"dimensions|size", "W H", "The field's size in pixels. Default: 64 64.",
        [&](Values& v) {
          f.width = v.integer(1, kMaxFieldSide);
          f.height = v.integer(1, kMaxFieldSide);
        }},
       {"autoframe", "", "Centre the shape, and unless a scale is given, make it fill the image.",
        set_to(f.automatic, true)},
       {"scale", "S", "Pixels per unit of the shape. Default: 1.",
        [&](Values& v) { f.scale = Vec2{1, 1} * v.positive_real(); }},
       {"ascale", "X Y", "The same, for each axis.",
        [&](Values& v) { f.scale = Vec2{v.positive_real(), v.positive_real()}; }},
       {"translate", "X Y", "Move the shape, in its own units.",
        [&](Values& v) {
          f.translate = {v.real(), v.real()};
          s.translated = true;
        }},
       {"yflip", "", "Turn the picture upside down.", set_to(s.flip_y, true)},
       {"pxrange", "R", "The width of the range of distances, in pixels. Default: 2.",
        range(read_symmetric_range, true)},
       {"range|unitrange", "R", "The same, in the shape's units.",
        range(read_symmetric_range, false)},
       {"apxrange", "OUTER INNER", "The two ends of the range, in pixels; outside is negative.",
        range(read_asymmetric_range, true)},
       {"arange|aunitrange", "OUTER INNER", "The same, in the shape's units.",
        range(read_asymmetric_range, false)},
       {"distanceshift", "K", "Add K to every stored value.",
        [&](Values& v) { f.distance_shift = v.real(); }}}};
}

OptionGroup fill_options(ShapeSettings& s) {
  return {"Fill and edges",
          {{"fillrule", "RULE", "nonzero (the default), evenodd, positive or negative.",
            [&](Values& v) {
              s.scanline = true;
              s.fill_rule = v.choice<FillRule>({{"nonzero", FillRule::nonzero},
                                                {"evenodd|odd", FillRule::evenodd},
                                                {"positive", FillRule::positive},
                                                {"negative", FillRule::negative}});
            },
            Strictness::lenient},
           {"scanline", "", "The fill rule says what is inside. The default.",
            set_to(s.scanline, true)},
           {"noscanline", "", "A shape that runs counter-clockwise gives an inverted field.",
            set_to(s.scanline, false)},
           {"keepwinding|keeporder", "", "Leave the direction of the contours. The default.",
            set_to(s.winding, Winding::keep)},
           {"reversewinding|reverseorder", "", "Reverse it.", set_to(s.winding, Winding::reverse)},
           {"guesswinding|guessorder", "", "Reverse it if the shape runs counter-clockwise.",
            set_to(s.winding, Winding::guess)},
           {"windingpreprocess", "",
            "Make a hole of each contour that an odd number of others enclose.",
            set_to(s.preprocessing, Preprocessing::winding)},
           {"preprocess", "", "Make the shape run clockwise, and drop its own edge colours.",
            set_to(s.preprocessing, Preprocessing::full)},
           {"nopreprocess", "", "Neither. The default. Overlaps are removed in any case.",
            set_to(s.preprocessing, Preprocessing::none)},
           {"edgecolors", "LETTERS", "c, m, y or w for each edge, with a comma after each contour.",
            [&](Values& v) { s.edge_colors = v.text(); }},
           fit_option(s.field.fits_edge),
           angle_option(s.field),
           error_correction_option(s.field, Strictness::lenient),
           threads_option(s.threads)}};
}

}  // namespace

std::optional<ShapeSettings> parse_shape_settings(const Invocation& invocation) {
  ShapeSettings s;
  const CommandLine command{
      "[MODE] INPUT [FLAGS]",
      "Makes one distance field from a glyph, an SVG file or a shape description.\n"
      "MODE is sdf, psdf, msdf (the default) or mtsdf; or metrics, which prints those alone.",
      {input_options(s), output_options(s), framing_options(s), fill_options(s), idle_options({})},
      [&](const std::string& word) {
        const auto name = std::ranges::find(kFieldTypeNames, word);
        const auto type = static_cast<FieldType>(name - kFieldTypeNames.begin());
        if (word != "metrics" && (name == kFieldTypeNames.end() || is_mask(type))) return false;
        s.metrics_only = word == "metrics";
        if (!s.metrics_only) s.field.type = type;
        return true;
      }};
  if (!parse(command, invocation)) return std::nullopt;
  if (!s.scanline) s.fill_rule = FillRule::nonzero;
  return s;
}

}  // namespace isoglyph::cli
