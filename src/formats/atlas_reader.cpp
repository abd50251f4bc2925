#include "formats/atlas_reader.hpp"

#include <algorithm>
#include <array>

#include <utf8.h>

#include "base/paths.hpp"
#include "base/services.hpp"
#include "formats/json_reader.hpp"
#include "image/decode.hpp"

namespace isoglyph {
namespace {

constexpr int kLastId = 0x10FFFF;

std::uint32_t id_of(const JsonValue& value) {
  return static_cast<std::uint32_t>(value.integer(0, kLastId));
}

double em_of(const JsonValue& value) {
  constexpr double kAbsurd = 1e4;
  if (std::abs(value.number()) > kAbsurd) value.reject("a length in em");
  return value.number();
}

std::vector<JsonValue> optional_items(const JsonValue& parent, std::string_view key) {
  return parent.has(key) ? parent[key].items() : std::vector<JsonValue>();
}

std::uint32_t place_of(const StoredFont& font, const JsonValue& index) {
  const auto found = font.by_index.find(id_of(index));
  if (found == font.by_index.end()) index.reject("the index of a glyph in this atlas");
  return found->second;
}

/// `up` is -1 if the file's y counts down.
StoredGlyph read_glyph(const JsonValue& value, const StoredAtlas& atlas, double up) {
  StoredGlyph glyph{.advance = em_of(value["advance"])};
  if (value.has("index")) glyph.index = id_of(value["index"]);
  if (!value.has("planeBounds")) return glyph;
  if (value.has("page")) {
    glyph.page = static_cast<std::size_t>(
        value["page"].integer(0, static_cast<int>(atlas.pages.size()) - 1));
  }
  const ImageView<const std::uint8_t> page = atlas.pages[glyph.page].view();
  const JsonValue plane = value["planeBounds"];
  const JsonValue texels = value["atlasBounds"];
  const double base = up < 0 ? page.height : 0;
  glyph.plane = {em_of(plane["left"]), up * em_of(plane["bottom"]), em_of(plane["right"]),
                 up * em_of(plane["top"])};
  glyph.texels = {texels["left"].number(), base + (up * texels["bottom"].number()),
                  texels["right"].number(), base + (up * texels["top"].number())};
  // A grid's top row may pass the edge by half a texel.
  const Bounds<Texel>& b = glyph.texels;
  if (b.left < 0 || b.bottom < 0 || b.right > page.width + 1 || b.top > page.height + 1) {
    texels.fail_here("this lies outside the image; bake the atlas again");
  }
  if (!b.has_area()) glyph.plane = {};
  return glyph;
}

void read_kerning_classes(const JsonValue& table, StoredFont& font) {
  const auto read_members = [&](const JsonValue& classes,
                                std::unordered_map<std::uint32_t, int>& class_of) {
    int number = 0;
    for (const JsonValue& members : classes.items()) {
      for (const JsonValue& id : members.items()) {
        const auto found = font.by_code_point.find(id_of(id));
        if (found != font.by_code_point.end()) class_of[found->second] = number;
      }
      ++number;
    }
  };
  read_members(table["first"], font.first_class);
  read_members(table["second"], font.second_class);
  const double unit = em_of(table["unit"]);
  int first = 0;
  for (const JsonValue& row : table["rows"].items()) {
    const std::vector<JsonValue> cells = row.items();
    for (std::size_t i = 0; i + 1 < cells.size(); i += 2) {
      font.class_kerning[{first, cells[i].integer(0, kLastId)}] =
          unit * cells[i + 1].integer(-kLastId, kLastId);
    }
    ++first;
  }
}

StoredFont read_font(const JsonValue& value, const StoredAtlas& atlas, double up) {
  const JsonValue metrics = value["metrics"];
  StoredFont font{.name = value.has("name") ? value["name"].text() : atlas.name,
                  .ascender = up * em_of(metrics["ascender"]),
                  .descender = up * em_of(metrics["descender"]),
                  .line_height = em_of(metrics["lineHeight"])};
  for (const std::string_view key : {"glyphs", "shapedGlyphs"}) {
    for (const JsonValue& glyph : optional_items(value, key)) {
      const auto place = static_cast<std::uint32_t>(font.glyphs.size());
      font.glyphs.push_back(read_glyph(glyph, atlas, up));
      if (glyph.has("unicode")) font.by_code_point[id_of(glyph["unicode"])] = place;
      if (glyph.has("index")) font.by_index[font.glyphs.back().index] = place;
    }
  }
  for (const JsonValue& ligature : optional_items(value, "ligatures")) {
    font.ligatures[utf8::utf8to16(ligature["text"].text())] = place_of(font, ligature["index"]);
  }
  if (value.has("kerningClasses")) {
    read_kerning_classes(value["kerningClasses"], font);
    return font;
  }
  for (const JsonValue& pair : optional_items(value, "kerning")) {
    if (!pair.has("unicode1")) continue;
    const auto first = font.by_code_point.find(id_of(pair["unicode1"]));
    const auto second = font.by_code_point.find(id_of(pair["unicode2"]));
    if (first == font.by_code_point.end() || second == font.by_code_point.end()) continue;
    font.kerning_pairs[{first->second, second->second}] = em_of(pair["advance"]);
  }
  return font;
}

void read_string(const JsonValue& value, StoredAtlas& atlas, double up) {
  std::vector<StoredPlacement> glyphs;
  double pen = 0;
  for (const JsonValue& glyph : value["glyphs"].items()) {
    const auto font = static_cast<std::size_t>(
        glyph["font"].integer(0, static_cast<int>(atlas.fonts.size()) - 1));
    glyphs.push_back({font,
                      place_of(atlas.fonts[font], glyph["index"]),
                      id_of(glyph["cluster"]),
                      em_of(glyph["advance"]),
                      {glyph["x"].number() - pen, up * em_of(glyph["y"])}});
    pen += glyphs.back().advance;
    if (std::abs(glyphs.back().offset.x) > kLastId) glyph["x"].reject("a place in em");
  }
  atlas.strings[value["text"].text()] = std::move(glyphs);
}

void read_pages(const JsonValue& header, const std::filesystem::path& json_path,
                StoredAtlas& atlas) {
  std::vector<std::filesystem::path> paths;
  for (const JsonValue& page : optional_items(header, "pages")) {
    paths.push_back(json_path.parent_path() / to_path(page.text()));
  }
  if (paths.empty()) paths.push_back(std::filesystem::path(json_path).replace_extension(".png"));
  for (const std::filesystem::path& path : paths) {
    const auto page =
        atlas.pages
            .emplace_back(header.blaming([&] { return read_picture(path, header.file().host); }))
            .view();
    if (page.width != header["width"].number() || page.height != header["height"].number()) {
      header.fail_here(
          fmt::format("{} is {} x {}, so it is not this atlas's image; bake both again",
                      path_text(path), page.width, page.height));
    }
  }
}

}  // namespace

StoredAtlas read_stored_atlas(const std::filesystem::path& json_path, const Host& host) {
  const JsonDocument json(Services::of(host).read_text(json_path));
  const JsonFile file{.name = path_text(json_path), .host = host};
  const JsonValue root = json.root(file);
  const JsonValue header = root["atlas"];

  StoredAtlas atlas{.name = file.name, .texels_per_em = header["size"].number()};
  constexpr std::array kTypes = {FieldType::sdf, FieldType::psdf, FieldType::msdf,
                                 FieldType::mtsdf};
  atlas.type = kTypes.at(header["type"].choice({"sdf", "psdf", "msdf", "mtsdf"}));
  if (atlas.texels_per_em < 1 || atlas.texels_per_em > kMaxPictureSide)
    header["size"].reject("a size in pixels");
  const double half = em_of(header["distanceRange"]) / 2;
  const double middle =
      header.has("distanceRangeMiddle") ? em_of(header["distanceRangeMiddle"]) : 0;
  atlas.range_texels = {middle - half, middle + half};
  if (std::min(half - middle, half + middle) < 0.01) {
    header["distanceRange"].reject("a range on both sides of the edge");
  }
  read_pages(header, json_path, atlas);

  const double up =
      header.has("yOrigin") && header["yOrigin"].choice({"bottom", "top"}) == 1 ? -1 : 1;
  for (const JsonValue& font :
       root.has("variants") ? root["variants"].items() : std::vector{root}) {
    atlas.fonts.push_back(read_font(font, atlas, up));
  }
  if (atlas.fonts.empty()) root["variants"].reject("at least one font");
  for (const JsonValue& string : optional_items(root, "strings")) read_string(string, atlas, up);
  if (atlas.strings.empty() && std::ranges::all_of(atlas.fonts, [](const StoredFont& font) {
        return font.by_code_point.empty();
      })) {
    root.fail_here(
        "this atlas knows no characters; bake it from characters or texts, and not from glyph "
        "indices");
  }
  return atlas;
}

}  // namespace isoglyph
