#include "place_file/label_keys.hpp"

#include "formats/bend_json.hpp"
#include "place_file/record.hpp"
#include "style/color_text.hpp"

namespace isoglyph::placing {

using nlohmann::json;

namespace {

/// Placement gives a label at most one span, which covers its text: an icon, or a shield's plate.
json text_of(const Label& label, const std::filesystem::path& folder) {
  if (label.spans.empty()) return label.text;
  const Label::Span& span = label.spans.front();
  json keys =
      span.icon ? json{{"icon", path_from(folder, span.icon->file)}} : json{{"text", label.text}};
  if (span.fill) keys["fill"] = to_hex(*span.fill);
  if (span.highlight) keys["highlight"] = to_hex(*span.highlight);
  return json::array({keys});
}

}  // namespace

json keys_of(const PlacementResult::Named& named, const Style& style,
             const std::filesystem::path& folder) {
  const Label& label = named.label;
  json keys{{"text", text_of(label, folder)}, {"style", named.style}, {"feature", label.feature}};
  if (label.writing_mode == Label::WritingMode::vertical) keys["writingMode"] = "vertical";
  if (label.style.language != style.language) keys["language"] = label.style.language;
  write_placement({.style = style}, named.label, keys);
  if (const auto& path = named.label.path)
    keys["path"] = {{"along", keys["path"]},
                    {"offset", tidy_number(path->offset)},
                    {"smoothing", tidy_number(path->smoothing.value_or(1))}};
  if (label.path && !label.path->upright) keys["path"]["upright"] = false;
  keys["stamp"] = stamp_of(keys);
  return keys;
}

}  // namespace isoglyph::placing
