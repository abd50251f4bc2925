#include "formats/bmfont.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "atlas/kerning_pairs.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace isoglyph {
namespace {

using Json = nlohmann::ordered_json;

/// Ties go up, as msdf-bmfont-xml's do.
long rounded(double value) { return std::lround(std::floor(value + 0.5)); }

/// Not the control characters, which no reader draws and XML cannot hold.
bool can_be_listed(char32_t c) {
  return c >= ' ' && (c < 0xD800 || c > 0xDFFF) && c != 0xFFFE && c != 0xFFFF;
}

Json describe_glyph(const Atlas& atlas, const AtlasFont& font, const AtlasGlyph& glyph, long base) {
  const GlyphBox box = glyph.box.empty() ? GlyphBox() : glyph.box;
  return {{"id", std::uint32_t{glyph.character.code_point}},
          {"index", glyph.character.glyph},
          {"char", to_utf8(glyph.character.code_point)},
          {"width", box.x.texels},
          {"height", box.y.texels},
          {"xoffset", rounded(box.x.start)},
          {"yoffset", base - rounded(box.y.start) - box.y.texels},
          {"xadvance", rounded(glyph.advance * font.ems_per_unit() * atlas.texels_per_em)},
          {"chnl", 15},
          {"x", glyph.placement.x},
          {"y", box.empty() ? 0 : atlas.page.height - glyph.placement.y - box.y.texels},
          {"page", glyph.placement.page}};
}

/// The JSON form, from which the other two are written.
Json describe(const Atlas& atlas, const BmFontOptions& options) {
  const AtlasFont& first = atlas.fonts.front();
  const double texels_per_unit = atlas.texels_per_em * first.ems_per_unit();
  const long base = rounded(first.metrics.typo_ascender * texels_per_unit);
  const long range = rounded(atlas.range_texels.width());

  std::map<char32_t, const AtlasGlyph*> chosen;
  Json chars = Json::array();
  Json charset = Json::array();
  Json kernings = Json::array();
  for (const AtlasFont& font : atlas.fonts) {
    for (const AtlasGlyph& glyph : font.glyphs) {
      const char32_t code_point = glyph.character.code_point;
      if (!can_be_listed(code_point) || !chosen.emplace(code_point, &glyph).second) continue;
      chars.push_back(describe_glyph(atlas, font, glyph, base));
      charset.push_back(to_utf8(code_point));
    }
    const auto is_chosen = [&](const AtlasGlyph* glyph) {
      const auto found = chosen.find(glyph->character.code_point);
      return found != chosen.end() && found->second == glyph;
    };
    for (const KerningPair& pair : list_kerning_pairs(font, options.max_kerning_pairs)) {
      const long amount = rounded(pair.units * font.ems_per_unit() * atlas.texels_per_em);
      if (amount == 0 || !is_chosen(pair.first) || !is_chosen(pair.second)) continue;
      kernings.push_back({{"first", std::uint32_t{pair.first->character.code_point}},
                          {"second", std::uint32_t{pair.second->character.code_point}},
                          {"amount", amount}});
    }
  }
  if (chars.empty())
    fail("BMFont lists characters, and none of these glyphs has one; write the atlas as JSON");

  Json file = {{"pages", options.page_files}, {"chars", std::move(chars)}};
  file["info"] = {{"face", options.face},
                  {"size", rounded(atlas.texels_per_em)},
                  {"bold", 0},
                  {"italic", 0},
                  {"charset", std::move(charset)},
                  {"unicode", 1},
                  {"stretchH", 100},
                  {"smooth", 1},
                  {"aa", 1},
                  {"padding", std::vector<long>(4, range / 2)},
                  {"spacing", {0, 0}},
                  {"outline", 0}};
  file["common"] = {{"lineHeight", rounded(first.metrics.typo_line_height * texels_per_unit)},
                    {"base", base},
                    {"scaleW", atlas.page.width},
                    {"scaleH", atlas.page.height},
                    {"pages", atlas.page_count},
                    {"packed", 0},
                    {"alphaChnl", 0},
                    {"redChnl", 0},
                    {"greenChnl", 0},
                    {"blueChnl", 0}};
  file["distanceField"] = {
      {"fieldType", atlas.type == FieldType::mtsdf ? "msdf" : name_of(atlas.type)},
      {"distanceRange", range}};
  file["kernings"] = std::move(kernings);
  return file;
}

std::string plain_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_array()) return fmt::format("{}", fmt::join(value.get<std::vector<long>>(), ","));
  return fmt::to_string(value.get<long>());
}

std::vector<Json> page_records(const Json& file) {
  std::vector<Json> pages;
  for (const Json& name : file["pages"]) pages.push_back({{"id", pages.size()}, {"file", name}});
  return pages;
}

std::string to_xml(const Json& file) {
  pugi::xml_document document;
  const pugi::xml_node root = document.append_child("font");
  const auto add = [](pugi::xml_node parent, const char* tag, const Json& record) {
    pugi::xml_node node = parent.append_child(tag);
    for (const auto& [key, value] : record.items()) {
      node.append_attribute(key.c_str()) = plain_text(value).c_str();
    }
    return node;
  };
  const auto add_list = [&](const char* tag, const char* item_tag) {
    const pugi::xml_node list = add(root, tag, {{"count", file[tag].size()}});
    for (const Json& record : file[tag]) add(list, item_tag, record);
  };
  add(root, "info", file["info"]);
  add(root, "common", file["common"]);
  const pugi::xml_node pages = add(root, "pages", Json::object());
  for (const Json& page : page_records(file)) add(pages, "page", page);
  add(root, "distanceField", file["distanceField"]);
  add_list("chars", "char");
  add_list("kernings", "kerning");
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

std::string to_text(const Json& file) {
  std::string text;
  const auto add = [&](std::string_view tag, const Json& record) {
    text += tag;
    for (const auto& [key, value] : record.items()) {
      const std::string plain = plain_text(value);
      if (plain.find_first_of("\"=\r\n") != std::string::npos) {
        fail("BMFont's text form cannot hold the name \"{}\"; choose one with no quote or =",
             plain);
      }
      const bool quoted = value.is_string() && key != "fieldType";
      text += fmt::format(" {0}={1}{2}{1}", key, quoted ? "\"" : "", plain);
    }
    text += '\n';
  };
  add("info", file["info"]);
  add("common", file["common"]);
  for (const Json& page : page_records(file)) add("page", page);
  add("distanceField", file["distanceField"]);
  add("chars", {{"count", file["chars"].size()}});
  for (const Json& record : file["chars"]) {
    // Some readers go by the order of the fields, not by their names.
    Json ordered;
    for (const char* key :
         {"id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl"}) {
      ordered[key] = record[key];
    }
    add("char", ordered);
  }
  add("kernings", {{"count", file["kernings"].size()}});
  for (const Json& record : file["kernings"]) add("kerning", record);
  return text;
}

}  // namespace

std::string to_bmfont(const Atlas& atlas, const BmFontOptions& options) {
  Json file = describe(atlas, options);
  if (options.format == BmFontFormat::json) return file.dump(4) + '\n';
  file["info"]["charset"] = "";
  return options.format == BmFontFormat::xml ? to_xml(file) : to_text(file);
}

}  // namespace isoglyph
