#include "font/font.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <span>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "font/big_endian.hpp"
#include "font/character_map.hpp"
#include "font/font_file.hpp"
#include "font/glyph_outline.hpp"
#include "font/table_view.hpp"
#include "font/traits.hpp"

// These need FreeType's main header first.
#include <freetype/ftmm.h>
#include <freetype/tttables.h>

namespace isoglyph {
namespace {

constexpr double kFixedOne = 65536;

std::string describe_axes(const std::vector<Axis>& axes) {
  if (axes.empty()) return "it is not a variable font";
  std::string text = "its axes are";
  for (const Axis& axis : axes) {
    text += fmt::format("{} {} ({}) from {:g} to {:g}", &axis == axes.data() ? "" : ",", axis.tag,
                        axis.name, axis.least, axis.most);
  }
  return text;
}

std::vector<Axis> read_axes(const FreeTypeFace& face) {
  FT_MM_Var* variations = nullptr;
  if (!FT_HAS_MULTIPLE_MASTERS(face) || FT_Get_MM_Var(face.get(), &variations) != 0) return {};
  std::vector<FT_Fixed> values(variations->num_axis);
  FT_Get_Var_Design_Coordinates(face.get(), variations->num_axis, values.data());
  const auto real = [](FT_Fixed value) { return static_cast<double>(value) / kFixedOne; };
  std::vector<Axis> all;
  for (const FT_Var_Axis& axis : std::span(variations->axis, variations->num_axis)) {
    // A tag of under four letters is padded with spaces.
    const std::string tag(trimmed(letters_of(static_cast<std::uint32_t>(axis.tag))));
    all.push_back({tag, std::string(trimmed(axis.name)), real(axis.minimum), real(axis.def),
                   real(axis.maximum), real(values[all.size()])});
  }
  FT_Done_MM_Var(face.library(), variations);
  return all;
}

void apply_setting(const AxisSetting& setting, const FontFile& file, std::vector<Axis>& axes) {
  const std::string_view wanted = trimmed(setting.axis);
  auto axis = std::ranges::find(axes, wanted, &Axis::tag);
  if (axis == axes.end()) {
    axis = std::ranges::find_if(axes, [name = to_lower(wanted)](const Axis& a) {
      return to_lower(a.name) == name || to_lower(a.tag) == name;
    });
  }
  if (axis == axes.end())
    fail("{} has no axis \"{}\"; {}", file.name(), setting.axis, describe_axes(axes));
  axis->value = std::clamp(setting.value, axis->least, std::max(axis->least, axis->most));
}

const TT_OS2* os2_of(FT_Face face) {
  return static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face, FT_SFNT_OS2));
}

FontMetrics read_metrics(FT_Face face) {
  const auto units = [](int value) { return static_cast<double>(value); };
  return {units(face->units_per_EM),       units(face->height),
          units(face->ascender),           units(face->descender),
          units(face->underline_position), units(face->underline_thickness),
          units(face->ascender),           units(face->height)};
}

/// FreeType gives no metrics in font units for a font with no outlines.
FontMetrics read_bitmap_metrics(hb_font_t* font) {
  hb_font_extents_t line{};
  hb_font_get_extents_for_direction(font, HB_DIRECTION_LTR, &line);
  const TableView post(hb_font_get_face(font), tag_of("post"));
  FontMetrics all;
  all.units_per_em = hb_face_get_upem(hb_font_get_face(font));
  all.line_height = all.typo_line_height = line.ascender - line.descender + line.line_gap;
  all.ascender = all.typo_ascender = line.ascender;
  all.descender = line.descender;
  all.underline_thickness = post.bytes().i16(10);
  // The table gives the top of the underline, and FreeType its middle.
  all.underline_y = post.bytes().i16(8) - std::trunc(all.underline_thickness / 2);
  return all;
}

void read_typo_metrics(FT_Face face, FontMetrics& all) {
  if (const TT_OS2* os2 = os2_of(face); os2 != nullptr && os2->sTypoAscender > 0) {
    all.typo_ascender = os2->sTypoAscender;
    all.typo_line_height = os2->sTypoAscender - os2->sTypoDescender + os2->sTypoLineGap;
  }
}

[[noreturn]] void refuse_bitmaps(const std::string& file_name) {
  throw UnusableFont(
      ErrorCode::bad_font,
      file_name + " holds only bitmaps; a distance field needs a font with outlines");
}

FontTraits read_traits(FT_Face face, const std::string& style, const std::vector<Axis>& axes) {
  constexpr std::array<double, 9> kWidthClasses{50, 63, 75, 87, 100, 113, 125, 150, 200};
  FontTraits traits{.is_italic = (face->style_flags & FT_STYLE_FLAG_ITALIC) != 0};
  if (const TT_OS2* os2 = os2_of(face)) {
    if (os2->usWeightClass >= 10) traits.weight = os2->usWeightClass;
    if (os2->usWidthClass >= 1 && os2->usWidthClass <= kWidthClasses.size())
      traits.width_percent = kWidthClasses.at(os2->usWidthClass - 1U);
  }
  traits = with_named_traits(traits, style);
  for (const Axis& axis : axes) {
    if (axis.tag == "wght" && axis.most >= 100) traits.weight = axis.value;
    if (axis.tag == "wdth" && axis.most >= 50) traits.width_percent = axis.value;
    if (axis.tag == "ital") traits.is_italic = axis.value >= 0.5;
    if (axis.tag == "slnt" && axis.value <= -5) traits.is_italic = true;
  }
  return traits;
}

std::optional<GlyphIndex> find_character(const std::vector<MappedCharacter>& all, char32_t c) {
  const auto found = std::ranges::lower_bound(all, c, {}, &MappedCharacter::code_point);
  return found != all.end() && found->code_point == c ? std::optional(found->glyph) : std::nullopt;
}

/// A font that is like `parent`, but for its characters. `characters` must outlive it.
hb_font_t* with_characters(hb_font_t* parent, std::vector<MappedCharacter>& characters) {
  const auto glyph_of = [](hb_font_t*, void* all, hb_codepoint_t c, hb_codepoint_t* glyph,
                           void*) -> hb_bool_t {
    *glyph = find_character(*static_cast<std::vector<MappedCharacter>*>(all), c).value_or(0);
    return *glyph != 0 ? 1 : 0;
  };
  const hb::unique_ptr functions(hb_font_funcs_create());
  hb_font_funcs_set_nominal_glyph_func(functions, glyph_of, nullptr, nullptr);
  hb_font_t* font = hb_font_create_sub_font(parent);
  hb_font_set_funcs(font, functions, &characters, nullptr);
  return font;
}

}  // namespace

/// All but the pool is settled by the constructor. FreeType's faces are not thread-safe, so each
/// call borrows one from the pool, which grows only while several threads call at once. A face is a
/// light view of the shared bytes.
class Font::State {
 public:
  State(std::shared_ptr<const FontFile> font_file, int face_number,
        std::vector<AxisSetting> axis_settings)
      : file(std::move(font_file)),
        location{file->path(), face_number},
        settings(std::move(axis_settings)) {
    FreeTypeFace face = open_face();
    const bool has_strikes = (has_table("CBLC") && has_table("CBDT")) || has_table("sbix");
    has_outlines = FT_IS_SCALABLE(face) && face->units_per_EM != 0;
    if (!has_outlines && !has_strikes) refuse_bitmaps(file->name());
    is_color = has_strikes || (has_table("COLR") && has_table("CPAL"));
    axes = read_axes(face);
    for (const AxisSetting& setting : settings) apply_setting(setting, *file, axes);
    legacy_characters = read_legacy_characters(face.get());
    open_harfbuzz();
    move_to_instance(face.get());

    family = face->family_name != nullptr ? face->family_name : "";
    style = face->style_name != nullptr ? face->style_name : "";
    metrics = has_outlines ? read_metrics(face.get()) : read_bitmap_metrics(harfbuzz.get());
    read_typo_metrics(face.get(), metrics);
    traits = read_traits(face.get(), style, axes);
    face_count = std::max(static_cast<int>(face->num_faces), file->packed_face_count());
    instance_count = static_cast<int>(face->style_flags >> 16);
    glyph_count = static_cast<std::uint32_t>(face->num_glyphs);
    can_shape = FT_IS_SFNT(face);
    pool_.push_back(std::move(face));
  }

  /// Calls `use` with a face that no other thread has.
  template <class Use>
  auto with_face(const Use& use) {
    FreeTypeFace face = borrow_face();
    auto result = use(face.get());
    const std::scoped_lock lock(mutex_);
    pool_.push_back(std::move(face));
    return result;
  }

  [[nodiscard]] Glyph checked(std::optional<Glyph> glyph, GlyphIndex index) const {
    if (!glyph) {
      fail(ErrorCode::bad_font,
           "glyph {} of {} is damaged; leave it out, or use a sound copy of the font", index,
           file->name());
    }
    return std::move(*glyph);
  }

  [[nodiscard]] std::string table(std::uint32_t tag) const {
    return std::string(TableView(file->harfbuzz_face(), tag).bytes().first(std::string::npos));
  }

  /// A glyph of a font that has no outlines.
  [[nodiscard]] Glyph blank_glyph(GlyphIndex index, double scale) const {
    if (index >= glyph_count) return checked(std::nullopt, index);
    return {.advance = hb_font_get_glyph_h_advance(harfbuzz.get(), index) * scale};
  }

  std::shared_ptr<const FontFile> file;
  FontLocation location;
  std::vector<AxisSetting> settings;
  std::string family, style;
  std::vector<Axis> axes;
  FontMetrics metrics;
  FontTraits traits;
  int face_count = 1;
  int instance_count = 0;
  std::uint32_t glyph_count = 0;
  bool is_color = false;
  bool has_outlines = false;
  bool can_shape = false;
  std::optional<std::vector<MappedCharacter>> legacy_characters;
  hb::unique_ptr<hb_font_t> harfbuzz;

 private:
  [[nodiscard]] bool has_table(std::string_view name) const {
    return TableView(file->harfbuzz_face(), tag_of(name)).bytes().size() > 0;
  }

  [[nodiscard]] FreeTypeFace open_face() const {
    FreeTypeFace face(file->bytes(), (location.face & ~kFaceMask) | file->index_in_bytes());
    if (face.get() == nullptr) file->fail_to_open(location.face);
    return face;
  }

  void open_harfbuzz() {
    harfbuzz = hb::unique_ptr(hb_font_create(file->harfbuzz_face()));
    std::vector<float> coordinates;
    coordinates.reserve(axes.size());
    for (const Axis& axis : axes) coordinates.push_back(static_cast<float>(axis.value));
    if (!coordinates.empty()) {
      hb_font_set_var_coords_design(harfbuzz.get(), coordinates.data(),
                                    static_cast<unsigned>(coordinates.size()));
    }
    if (legacy_characters)
      harfbuzz = hb::unique_ptr(with_characters(harfbuzz.get(), *legacy_characters));
    hb_font_make_immutable(harfbuzz.get());
  }

  void move_to_instance(FT_Face face) const {
    std::vector<FT_Fixed> coordinates;
    FT_Error error = 0;
    if (!axes.empty() && BigEndian(table(tag_of("avar"))).u16(0) >= 2) {
      // Only some versions of each library know avar 2. Taking HarfBuzz's normalised coordinates
      // keeps the outlines and the advances at one instance.
      unsigned count = 0;
      const int* normalised = hb_font_get_var_coords_normalized(harfbuzz.get(), &count);
      for (const int value : std::span(normalised, count)) coordinates.push_back(4L * value);
      error = FT_Set_Var_Blend_Coordinates(face, count, coordinates.data());
    } else if (!settings.empty()) {
      for (const Axis& axis : axes) coordinates.push_back(std::lround(axis.value * kFixedOne));
      error = FT_Set_Var_Design_Coordinates(face, static_cast<FT_UInt>(coordinates.size()),
                                            coordinates.data());
    }
    if (error != 0) {
      fail(ErrorCode::bad_font, "{} has damaged variation tables; use a static instance of it",
           file->name());
    }
  }

  FreeTypeFace borrow_face() {
    if (const std::scoped_lock lock(mutex_); !pool_.empty()) {
      FreeTypeFace face = std::move(pool_.back());
      pool_.pop_back();
      return face;
    }
    FreeTypeFace face = open_face();
    move_to_instance(face.get());
    return face;
  }

  std::mutex mutex_;
  std::vector<FreeTypeFace> pool_;
};

Font::Font(std::shared_ptr<const FontFile> file, int face, std::vector<AxisSetting> settings)
    : state_(std::make_shared<State>(std::move(file), face, std::move(settings))) {}

const FontLocation& Font::location() const { return state_->location; }
const std::string& Font::family() const { return state_->family; }
const std::string& Font::style() const { return state_->style; }
FontTraits Font::traits() const { return state_->traits; }
bool Font::is_color() const { return state_->is_color; }
bool Font::has_outlines() const { return state_->has_outlines; }
int Font::face_index() const { return state_->location.face & kFaceMask; }
int Font::face_count() const { return state_->face_count; }
int Font::instance_count() const { return state_->instance_count; }
std::uint32_t Font::glyph_count() const { return state_->glyph_count; }
const FontMetrics& Font::metrics() const { return state_->metrics; }
const std::vector<Axis>& Font::axes() const { return state_->axes; }
std::string Font::table(std::uint32_t tag) const { return state_->table(tag); }
bool Font::can_shape() const { return state_->can_shape; }
hb_font_t* Font::harfbuzz() const { return state_->harfbuzz.get(); }

void Font::prepare_to_shape() const {
  const hb::unique_ptr buffer(hb_buffer_create());
  hb_buffer_add_utf8(buffer, "A", -1, 0, -1);
  hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
  hb_shape(harfbuzz(), buffer, nullptr, 0);
}

std::string Font::full_name() const {
  std::string name = style().empty() ? family() : family() + " " + style();
  for (const AxisSetting& setting : state_->settings)
    name += fmt::format(" {}={:g}", setting.axis, setting.value);
  return name;
}

std::optional<GlyphIndex> Font::glyph_for(char32_t code_point) const {
  if (const auto& legacy = state_->legacy_characters) return find_character(*legacy, code_point);
  const GlyphIndex glyph =
      state_->with_face([&](FT_Face face) { return FT_Get_Char_Index(face, code_point); });
  return glyph == 0 ? std::nullopt : std::optional(glyph);
}

std::vector<MappedCharacter> Font::characters() const {
  if (const auto& legacy = state_->legacy_characters) return *legacy;
  return state_->with_face(list_characters);
}

Glyph Font::load_glyph(GlyphIndex index) const {
  if (!has_outlines()) return state_->blank_glyph(index, 1);
  return state_->checked(state_->with_face([&](FT_Face face) { return read_glyph(face, index); }),
                         index);
}

Glyph Font::load_scaled_glyph(GlyphIndex index, int pixels_per_em) const {
  if (!has_outlines()) return state_->blank_glyph(index, pixels_per_em / metrics().units_per_em);
  const auto read = [&](FT_Face face) { return read_scaled_glyph(face, index, pixels_per_em); };
  return state_->checked(state_->with_face(read), index);
}

std::string Font::glyph_name(GlyphIndex index) const {
  return state_->with_face([&](FT_Face face) {
    std::array<char, 256> name{};
    FT_Get_Glyph_Name(face, index, name.data(), name.size());
    return std::string(name.data());
  });
}

void require_outlines(const Font& font) {
  if (!font.has_outlines()) refuse_bitmaps(path_text(font.location().path));
}

}  // namespace isoglyph
