#include "font/font.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <span>

#include <freetype/freetype.h>
#include <freetype/ftmm.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "font/big_endian.hpp"

namespace isoglyph {
namespace {

constexpr double kFixedOne = 65536;
constexpr int kFaceMask = 0xFFFF;

/// FreeType drops the tables that a short file lacks, which would give blank or unkerned glyphs.
void require_whole_file(const FontLocation& location) {
  std::ifstream file(location.path, std::ios::binary);
  if (!file) fail("cannot read {}; check its permissions", location.path.string());
  const auto read = [&](std::size_t at, std::size_t count) {
    std::string bytes(count, '\0');
    file.seekg(static_cast<std::streamoff>(at));
    file.read(bytes.data(), static_cast<std::streamsize>(count));
    return bytes;
  };
  const auto u32 = [&](std::size_t at) -> std::size_t { return BigEndian(read(at, 4)).u32(0); };

  const std::size_t magic = u32(0);
  std::size_t needed = 0;
  if (magic == tag_of("wOFF") || magic == tag_of("wOF2")) {
    needed = std::max<std::size_t>(u32(8), 44);
  } else if (magic == tag_of("ttcf") || magic == tag_of("OTTO") || magic == tag_of("true") ||
             magic == 0x10000) {
    const auto face = static_cast<std::size_t>(location.face & kFaceMask);
    const std::size_t start =
        magic == tag_of("ttcf") ? u32(12 + (4 * std::min(face, u32(8) - 1))) : 0;
    const std::string directory = read(start + 12, 16 * (u32(start + 4) >> 16U));
    const BigEndian tables(directory);
    needed = start + 12 + tables.size();
    for (std::size_t at = 0; at < tables.size(); at += 16) {
      // Signatures are often stripped without a change to the directory.
      if (tables.u32(at) == tag_of("DSIG")) continue;
      needed = std::max(needed, std::size_t{tables.u32(at + 8)} + tables.u32(at + 12));
    }
  }
  const std::size_t size = std::filesystem::file_size(location.path);
  if (size < needed) {
    fail("{} is cut short: it has {} bytes and needs at least {}; copy or download it again",
         location.path.string(), size, needed);
  }
}

FontLocation resolve(const FontRequest& request) {
  FontLocation location = locate_font(request.name);
  if (request.face) location.face = *request.face;
  note_input(location.path);
  require_whole_file(location);
  return location;
}

/// TrueType implies a point midway between two controls. FreeType rounds it to the coordinates'
/// unit, so it is exact with a `shift` of 1.
Outline decompose(FT_Outline& source, int shift, double unit = 1) {
  struct Sink {
    Outline outline;
    double scale = 1;
    [[nodiscard]] Point<Design> point(const FT_Vector* p) const {
      return {static_cast<double>(p->x) * scale, static_cast<double>(p->y) * scale};
    }
  };
  static constexpr auto kAdd = [](void* user, Verb verb, auto... points) {
    Sink& sink = *static_cast<Sink*>(user);
    sink.outline.verbs.push_back(verb);
    (sink.outline.points.push_back(sink.point(points)), ...);
    return 0;
  };
  using P = const FT_Vector*;
  const FT_Outline_Funcs callbacks{
      [](P p, void* user) { return kAdd(user, Verb::move, p); },
      [](P p, void* user) { return kAdd(user, Verb::line, p); },
      [](P a, P p, void* user) { return kAdd(user, Verb::quadratic, a, p); },
      [](P a, P b, P p, void* user) { return kAdd(user, Verb::cubic, a, b, p); },
      shift,
      0};
  Sink sink{{}, shift == 0 ? unit : unit / 2};
  const auto points = static_cast<std::size_t>(source.n_points + source.n_contours);
  sink.outline.verbs.reserve(points);
  sink.outline.points.reserve(points + (points / 2));
  FT_Outline_Decompose(&source, &callbacks, &sink);
  return std::move(sink.outline);
}

std::string describe_axes(const std::vector<Axis>& axes) {
  if (axes.empty()) return "it is not a variable font";
  std::string text = "its axes are";
  for (const Axis& axis : axes) {
    text += fmt::format("{} {} ({}) from {:g} to {:g}", &axis == axes.data() ? "" : ",", axis.tag,
                        axis.name, axis.least, axis.most);
  }
  return text;
}

}  // namespace

std::string without_settings(const std::string& text, const std::filesystem::path& folder) {
  const std::size_t mark = text.rfind('?');
  return mark == std::string::npos || is_there(folder / text) ? text : text.substr(0, mark);
}

FontRequest parse_font_request(const std::string& text) {
  FontRequest request{without_settings(text), {}, {}};
  for (std::size_t start = request.name.size() + 1; start < text.size();) {
    const std::string setting = text.substr(start, text.find('&', start) - start);
    const std::size_t equals = setting.find('=');
    const auto value = parse_real(setting.substr(equals + 1));
    if (equals == std::string::npos || !value) {
      fail("\"{}\" does not set an axis to a number; write FONT?wght=700&slnt=-10", setting);
    }
    if (setting.starts_with("face=")) {
      request.face = static_cast<int>(std::clamp<double>(*value, 0, kFaceMask));
    } else {
      request.axes.push_back({setting.substr(0, equals), *value});
    }
    start += setting.size() + 1;
  }
  return request;
}

std::string to_text(const FontRequest& request) {
  std::string settings = request.face ? fmt::format("&face={}", *request.face) : "";
  for (const AxisSetting& axis : request.axes)
    settings += fmt::format("&{}={}", axis.axis, axis.value);
  return settings.empty() ? request.name : request.name + '?' + settings.substr(1);
}

void Font::Close::operator()(FT_Library library) const { FT_Done_FreeType(library); }
void Font::Close::operator()(FT_Face face) const { FT_Done_Face(face); }

Font::Font(const FontRequest& request) : Font(resolve(request), request.axes) {}

Font::Font(FontLocation location, std::vector<AxisSetting> settings)
    : location_(std::move(location)), settings_(std::move(settings)) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  library_.reset(library);
  const std::string path = location_.path.string();
  const auto open = [&](int index) {
    FT_Face face = nullptr;
    const FT_Error error = FT_New_Face(library, path.c_str(), index, &face);
    face_.reset(face);
    return error == 0;
  };
  if (!open(location_.face)) {
    if (location_.face != 0 && open(0)) {
      fail("{} has no face {}; its faces are 0 to {}", path, location_.face, face_count() - 1);
    }
#ifndef FT_CONFIG_OPTION_USE_BROTLI
    if (location_.path.extension() == ".woff2")
      fail("{} is WOFF2, and this FreeType was built without Brotli; give a TTF, OTF or WOFF",
           path);
#endif
    fail("{} is not a font, or is damaged; give a TTF, OTF, TTC, WOFF or WOFF2 file", path);
  }
  if (!FT_IS_SCALABLE(face_) || face_->units_per_EM == 0) {
    throw UnusableFont(path + " holds only bitmaps; a distance field needs a font with outlines");
  }
  if (face_->charmap == nullptr && face_->num_charmaps > 0) {
    FT_Select_Charmap(face_.get(), FT_ENCODING_MS_SYMBOL);
  }
  if (!settings_.empty()) apply_settings();
}

void Font::apply_settings() {
  std::vector<Axis> all = axes();
  for (const AxisSetting& setting : settings_) {
    auto axis = std::ranges::find(all, setting.axis, &Axis::tag);
    if (axis == all.end()) {
      axis = std::ranges::find_if(all, [&, name = to_lower(setting.axis)](const Axis& a) {
        return to_lower(a.name) == name || to_lower(a.tag) == name;
      });
    }
    if (axis == all.end()) {
      fail("{} has no axis \"{}\"; {}", location_.path.string(), setting.axis, describe_axes(all));
    }
    axis->value = std::clamp(setting.value, axis->least, std::max(axis->least, axis->most));
  }
  std::vector<FT_Fixed> coordinates;
  coordinates.reserve(all.size());
  for (const Axis& axis : all) coordinates.push_back(std::lround(axis.value * kFixedOne));
  if (FT_Set_Var_Design_Coordinates(face_.get(), static_cast<FT_UInt>(coordinates.size()),
                                    coordinates.data()) != 0) {
    fail("{} has damaged variation tables; use a static instance of it", location_.path.string());
  }
}

std::string Font::family() const { return face_->family_name != nullptr ? face_->family_name : ""; }
std::string Font::style() const { return face_->style_name != nullptr ? face_->style_name : ""; }
std::string Font::full_name() const {
  std::string name = style().empty() ? family() : family() + " " + style();
  for (const AxisSetting& setting : settings_)
    name += fmt::format(" {}={:g}", setting.axis, setting.value);
  return name;
}
int Font::face_index() const { return location_.face & kFaceMask; }
int Font::face_count() const { return static_cast<int>(face_->num_faces); }
std::uint32_t Font::glyph_count() const { return static_cast<std::uint32_t>(face_->num_glyphs); }

FontMetrics Font::metrics() const {
  const auto units = [](int value) { return static_cast<double>(value); };
  FontMetrics all{units(face_->units_per_EM),       units(face_->height),
                  units(face_->ascender),           units(face_->descender),
                  units(face_->underline_position), units(face_->underline_thickness),
                  units(face_->ascender),           units(face_->height)};
  const auto* os2 = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face_.get(), FT_SFNT_OS2));
  if (os2 != nullptr && os2->sTypoAscender > 0) {
    all.typo_ascender = os2->sTypoAscender;
    all.typo_line_height = os2->sTypoAscender - os2->sTypoDescender + os2->sTypoLineGap;
  }
  return all;
}

std::vector<Axis> Font::axes() const {
  FT_MM_Var* variations = nullptr;
  if (!FT_HAS_MULTIPLE_MASTERS(face_) || FT_Get_MM_Var(face_.get(), &variations) != 0) return {};
  std::vector<FT_Fixed> values(variations->num_axis);
  FT_Get_Var_Design_Coordinates(face_.get(), variations->num_axis, values.data());
  const auto real = [](FT_Fixed value) { return static_cast<double>(value) / kFixedOne; };
  std::vector<Axis> all;
  for (const FT_Var_Axis& axis : std::span(variations->axis, variations->num_axis)) {
    all.push_back({letters_of(static_cast<std::uint32_t>(axis.tag)), axis.name, real(axis.minimum),
                   real(axis.def), real(axis.maximum), real(values[all.size()])});
  }
  FT_Done_MM_Var(library_.get(), variations);
  return all;
}

std::optional<GlyphIndex> Font::glyph_for(char32_t code_point) const {
  GlyphIndex glyph = FT_Get_Char_Index(face_.get(), code_point);
  // Symbol fonts keep their first 256 characters in the private use area.
  if (glyph == 0 && code_point < 0x100 && face_->charmap != nullptr &&
      face_->charmap->encoding == FT_ENCODING_MS_SYMBOL) {
    glyph = FT_Get_Char_Index(face_.get(), 0xF000 + code_point);
  }
  return glyph == 0 ? std::nullopt : std::optional(glyph);
}

std::vector<MappedCharacter> Font::characters() const {
  constexpr FT_ULong kLastCodePoint = 0x10FFFF;
  std::vector<MappedCharacter> all;
  GlyphIndex glyph = 0;
  for (FT_ULong code = FT_Get_First_Char(face_.get(), &glyph); glyph != 0 && code <= kLastCodePoint;
       code = FT_Get_Next_Char(face_.get(), code, &glyph)) {
    all.push_back({static_cast<char32_t>(code), glyph});
  }
  return all;
}

void Font::load_slot(GlyphIndex index, std::int32_t flags) const {
  if (FT_Load_Glyph(face_.get(), index, flags) != 0 ||
      face_->glyph->format != FT_GLYPH_FORMAT_OUTLINE) {
    fail("glyph {} of {} is damaged; leave it out, or use a sound copy of the font", index,
         location_.path.string());
  }
}

Glyph Font::load_glyph(GlyphIndex index) const {
  load_slot(index, FT_LOAD_NO_SCALE);
  FT_Outline& source = face_->glyph->outline;
  Glyph glyph{decompose(source, 1), {}, static_cast<double>(face_->glyph->advance.x)};
  const bool has_halves = std::ranges::any_of(glyph.outline.points, [](Point<Design> p) {
    return ((static_cast<std::int64_t>(2 * p.x) | static_cast<std::int64_t>(2 * p.y)) & 1) != 0;
  });
  glyph.bounds = has_halves ? tight_bounds(decompose(source, 0)) : tight_bounds(glyph.outline);
  return glyph;
}

Glyph Font::load_scaled_glyph(GlyphIndex index, int pixels_per_em) const {
  constexpr int kStepsPerPixel = 64;
  if (face_->size->metrics.x_ppem != pixels_per_em) {
    FT_Set_Char_Size(face_.get(), 0, FT_F26Dot6{pixels_per_em} * kStepsPerPixel, 0, 0);
  }
  load_slot(index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
  Glyph glyph{decompose(face_->glyph->outline, 0, 1.0 / kStepsPerPixel),
              {},
              static_cast<double>(face_->glyph->metrics.horiAdvance) / kStepsPerPixel};
  glyph.bounds = tight_bounds(glyph.outline);
  return glyph;
}

std::string Font::glyph_name(GlyphIndex index) const {
  std::array<char, 256> name{};
  FT_Get_Glyph_Name(face_.get(), index, name.data(), name.size());
  return name.data();
}

std::string Font::table(std::uint32_t tag) const {
  FT_ULong size = 0;
  if (FT_Load_Sfnt_Table(face_.get(), tag, 0, nullptr, &size) != 0) return {};
  std::string bytes(size, '\0');
  if (FT_Load_Sfnt_Table(face_.get(), tag, 0, reinterpret_cast<FT_Byte*>(bytes.data()), &size) !=
      0) {
    return {};
  }
  return bytes;
}

}  // namespace isoglyph
