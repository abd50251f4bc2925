#include "place_file/label_keys.hpp"

#include "formats/bend_json.hpp"
#include "place_file/record.hpp"

namespace isoglyph::placing {

using nlohmann::json;

json keys_of(const PlacementResult::Named& named, const Style& style, const std::filesystem::path& /*folder*/) {
  json keys{{"text", named.label.text}, {"style", named.style}, {"feature", named.names.feature}};
  write_placement({.style = style}, named.label, keys);
  if (const auto& path = named.label.path)
    keys["path"] = {{"along", keys["path"]},
                    {"offset", tidy_number(path->offset)},
                    {"smoothing", tidy_number(path->smoothing.value_or(1))}};
  keys["stamp"] = stamp_of(keys);
  return keys;
}

}  // namespace isoglyph::placing
