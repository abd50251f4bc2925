#include "place/stamp.hpp"

#include <fmt/format.h>
#include <zlib.h>

namespace isoglyph::placing {

std::string stamp_of(nlohmann::json keys) {
  if (keys.is_object()) {
    keys.erase("stamp");
    keys.erase("pinned");
  }
  // By value, since a formatter may write 12 as 12.0.
  std::string text;
  const nlohmann::json flat = keys.flatten();
  for (const auto& [path, value] : flat.items())
    text += path + (value.is_number() ? fmt::format("={:.9g}", value.get<double>()) : value.dump());
  return fmt::format("{:08x}",
                     crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

bool stays(const nlohmann::json& label) {
  if (!label.contains("feature")) return true;
  return label.contains("pinned") ? label["pinned"] == true
                                  : label.value("stamp", "") != stamp_of(label);
}

void set_pinned(nlohmann::json& label, bool is_pinned) {
  label.erase("pinned");
  if (is_pinned) {
    label["pinned"] = true;
  } else {
    label["stamp"] = stamp_of(label);
  }
}

}  // namespace isoglyph::placing
