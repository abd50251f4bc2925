#include "cli/atlas_options.hpp"

#include <limits>

#include "cli/shared_options.hpp"

namespace isoglyph::cli {
namespace {

OptionGroup input_options(AtlasSettings& s) {
  const auto set = [&s](IdKind kind, SetSource::From from) {
    return [&s, kind, from](Values& v) {
      s.input.set = {kind, from, from == SetSource::From::whole_font ? "" : v.text()};
    };
  };
  using enum SetSource::From;
  using enum IdKind;
  return {
      "Input",
      {{"font|varfont", "FONT",
        "A TTF, OTF, TTC, WOFF or WOFF2 file, or an installed family. Add ?wght=700&slnt=-10 to "
        "set axes, by tag or by name. Default: the system's sans-serif.",
        [&](Values& v) { s.input.font = parse_font_request(v.text()); }},
       {"face", "N", "The face of a collection, from 0.",
        [&](Values& v) { s.input.face = read_face(v); }},
       {"chars", "SET",
        R"(Characters, as in '"abc", 0x20AC, [0x400, 0x4FF]'. Default: printable ASCII.)",
        set(code_point, text)},
       {"charset", "FILE", "The same, from a UTF-8 file.", set(code_point, file)},
       {"glyphs", "SET", "Glyph indices, as in '0, [10, 99]'.", set(glyph_index, text)},
       {"glyphset", "FILE", "The same, from a file.", set(glyph_index, file)},
       {"allglyphs", "", "Every glyph, by index.", set(glyph_index, whole_font)}}};
}

OptionGroup output_options(AtlasSettings& s) {
  return {
      "Output",
      {{"imageout", "FILE", "The atlas, as a PNG.", [&](Values& v) { s.image = v.text(); }},
       {"json", "FILE", "The layout, metrics and kerning.", [&](Values& v) { s.json = v.text(); }},
       {"preview", "FILE", "A PNG of sample text, drawn from the atlas at several sizes.",
        [&](Values& v) { s.preview = v.text(); }},
       {"kerning", "", "Write kerning, which is the default.", [&](Values&) { s.kerning = true; }},
       {"nokerning", "", "Leave it out.", [&](Values&) { s.kerning = false; }},
       {"allkerning", "", "List every pair, even past 50000.", [&](Values&) {
          s.kerning = true;
          s.metadata.max_kerning_pairs = std::numeric_limits<std::size_t>::max();
        }}}};
}

OptionGroup field_options(AtlasSettings& s) {
  const auto range = [&s](Range (*read)(Values&), Unit unit) {
    return [&s, read, unit](Values& v) { s.arrangement.box.range = {read(v), unit}; };
  };
  return {"Field",
          {{"type", "TYPE", "hardmask, softmask, sdf, psdf, msdf (the default) or mtsdf.",
            [&](Values& v) {
              s.arrangement.type = static_cast<FieldType>(v.choice_index(kFieldTypeNames));
            }},
           {"pxrange", "R", "The width of the range of distances, in pixels. Default: 2.",
            range(read_symmetric_range, Unit::pixel)},
           {"emrange", "R", "The same, in em.", range(read_symmetric_range, Unit::em)},
           {"apxrange", "OUTER INNER", "The two ends of the range, in pixels; outside is negative.",
            range(read_asymmetric_range, Unit::pixel)},
           {"aemrange", "OUTER INNER", "The same, in em.", range(read_asymmetric_range, Unit::em)},
           threads_option(s.threads)}};
}

OptionGroup size_options(ArrangeOptions& a) {
  return {
      "Size",
      {{"size", "S", "Pixels per em.", [&](Values& v) { a.texels_per_em = v.positive_real(); }},
       {"minsize", "S",
        "At least this size, and larger if the atlas has room. Default, with no -dimensions: 32.",
        [&](Values& v) { a.least_texels_per_em = v.positive_real(); }},
       {"dimensions", "W H", "The atlas's size. Default: the smallest that fits.",
        [&](Values& v) { a.dimensions = read_extent(v, kMaxAtlasSide); }}}};
}

}  // namespace

std::optional<AtlasSettings> parse_atlas_settings(const Invocation& invocation) {
  AtlasSettings settings;
  const CommandLine command{"[-font FONT] -imageout ATLAS.png -json ATLAS.json [FLAGS]",
                            "Bakes a font to an atlas of distance fields.",
                            {input_options(settings), output_options(settings),
                             field_options(settings), size_options(settings.arrangement)}};
  if (!parse(command, invocation)) return std::nullopt;
  return settings;
}

}  // namespace isoglyph::cli
