#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "isoglyph/field_type.hpp"
#include "isoglyph/host.hpp"

// Baking: fonts to an atlas of distance fields, or one glyph or outline to one field. With a
// symmetric range, the edge lies between the bytes 127 and 128, and larger bytes are inside.
// docs/atlas-format.md has a shader that draws them.

namespace isoglyph {

/// What to bake. The defaults are those of `isoglyph atlas`.
struct AtlasRequest {
  struct Font {
    /// A resource, a file or an installed family, as a style names a font: "Inter.ttf?wght=700".
    std::string font = "sans-serif";
    /// Choose glyphs in one of these three ways. With none, the atlas has printable ASCII, or only
    /// what `strings` need.
    std::u32string characters{};
    std::vector<std::uint32_t> glyph_indices{};
    bool all_glyphs = false;
  };

  std::vector<Font> fonts{};
  /// UTF-8 lines to shape, for scripts such as Arabic whose glyphs depend on their neighbours. The
  /// atlas gets the glyphs that the lines need. The other `fonts` serve as fallbacks for the first.
  std::vector<std::string> strings{};

  FieldType type = FieldType::msdf;
  /// Texels per em. With 0, the glyphs are as large as fit the page, or at least 32 if the page's
  /// size is not given either.
  double size = 0;
  double range = 2;  ///< The full width of the range of distances, in texels.
  /// The size of a page, in texels. With 0, the page is the smallest square that holds the glyphs.
  int width = 0;
  int height = 0;
  /// Use as many pages as the glyphs need. `width` and `height` must then be given.
  bool multiple_pages = false;
  /// With `multiple_pages`, the JSON calls the pages PAGE_NAME.0.png, PAGE_NAME.1.png and so on.
  std::string page_name = "atlas";
  bool kerning = true;
  /// Fit the texels to the outlines, which halves the error at the edge and takes a few times as
  /// long.
  bool fit = false;

  int threads = 0;  ///< 0 uses all the threads. The result does not depend on the number.
  std::optional<Host> host{};  ///< Without a host, font names are files and installed fonts.
  /// Called from any of the threads, as glyphs are finished.
  std::function<void(std::size_t done, std::size_t total)> on_progress{};
};

struct BakedAtlas {
  struct Rect {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;
  };
  struct Glyph {
    char32_t character = 0;   ///< 0 if no character maps to the glyph.
    std::uint32_t index = 0;  ///< The glyph's index in its font.
    double advance = 0;       ///< In em.
    /// The quad to draw: in em from the pen, with y down. All 0 for a blank glyph, such as a space.
    Rect quad{};
    Rect texels{};  ///< The same quad in the page: in texels from its top left corner.
    int page = 0;
  };
  struct KerningPair {
    std::uint32_t first = 0;  ///< Indices into the font's `glyphs`. They are not glyph indices.
    std::uint32_t second = 0;
    double advance = 0;  ///< In em, to add to the first glyph's advance.
  };
  /// Lengths are in em. The ascender is positive, and the descender negative.
  struct Font {
    std::string name{};  ///< The font's own full name, such as "Lato Regular".
    double ascender = 0;
    double descender = 0;
    double line_height = 0;
    double underline_position = 0;  ///< Negative below the baseline.
    double underline_thickness = 0;
    /// In ascending order of character, or of glyph index if the request chose glyphs by index.
    /// Glyphs that only `strings` need, and that have no character, come last.
    std::vector<Glyph> glyphs{};
    std::vector<KerningPair> kerning{};  ///< In no stated order.
  };
  /// A problem that did not stop the baking.
  struct Diagnostic {
    /// Later releases may add codes.
    enum class Code : std::uint8_t {
      missing_glyphs = 1,  ///< A font lacks some of what was asked for.
      thin_strokes = 2,    ///< Some strokes may break up at this size.
      kerning_cut = 3,     ///< `kerning` lists only 50,000 pairs. `json` has all, by class.
      font_skipped = 4,    ///< A fallback for `strings` is not installed, or cannot be used.
    };
    Code code = Code::missing_glyphs;
    std::string message{};
  };

  FieldType type = FieldType::msdf;
  double size = 0;   ///< Texels per em.
  double range = 0;  ///< The full width of the range of distances, in texels.
  int width = 0;     ///< Of each page, in texels.
  int height = 0;
  int channels = 0;  ///< 3 for msdf, 4 for mtsdf, and otherwise 1.
  /// Each page's bytes, with the top row first and no padding between rows.
  std::vector<std::vector<std::uint8_t>> pages{};
  std::vector<Font> fonts{};
  std::vector<Diagnostic> diagnostics{};
  /// The atlas's JSON file, as `isoglyph atlas -json` writes it. Save it as NAME.json, beside
  /// NAME.png or, with `multiple_pages`, beside the pages that it names. Only the JSON has the
  /// shaped `strings`.
  std::string json{};
};

ISOGLYPH_CXX_API BakedAtlas bake_atlas(const AtlasRequest& request);

/// The bytes of a PNG file that holds one page.
ISOGLYPH_CXX_API std::vector<std::uint8_t> page_to_png(const BakedAtlas& atlas, std::size_t page);

/// A request for one field: of a font's glyph or, if `path` is not empty, of that path.
struct FieldRequest {
  std::string font = "sans-serif";
  char32_t character = 0;
  std::optional<std::uint32_t> glyph_index{};  ///< Used instead of `character`.
  /// SVG path data, such as "M0 0 H1 V1 Z", with y down. It is filled by the nonzero rule.
  std::string path{};

  FieldType type = FieldType::msdf;
  double size = 32;  ///< Texels per em, or per unit of the path.
  double range = 2;  ///< The full width of the range of distances, in texels.
  bool fit = false;  ///< As in AtlasRequest.
  /// Pass one Host with all your requests, or each request opens the font again.
  std::optional<Host> host{};
};

/// The size of a field, and where its glyph or outline lies in it.
struct FieldBox {
  int width = 0;  ///< In texels. Both are 0 for a blank glyph, such as a space.
  int height = 0;
  int channels = 0;
  /// The glyph's pen, or the path's point (0, 0): in texels from the field's top left corner.
  double origin_x = 0;
  double origin_y = 0;
  double advance = 0;  ///< The glyph's advance, in em. 0 for a path.
};

/// Tells how much memory `bake_field` needs, without baking.
ISOGLYPH_CXX_API FieldBox measure_field(const FieldRequest& request);

/// Writes the field into `pixels`, with the top row first. `stride_bytes` is the distance between
/// rows, so that the field can go straight into a larger image; 0 leaves no padding. Fails, and
/// writes nothing, if `pixels` is too short.
ISOGLYPH_CXX_API FieldBox bake_field(const FieldRequest& request, std::span<std::uint8_t> pixels,
                                     std::size_t stride_bytes = 0);

}  // namespace isoglyph
