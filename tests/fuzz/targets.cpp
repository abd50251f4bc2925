#include "fuzz/targets.hpp"

#include <map>

#include "isoglyph/error.hpp"

namespace isoglyph::test {
namespace {

using Targets = std::map<std::string_view, void (*)(const std::string&)>;

const Targets& targets() {
  static const Targets kTargets{{"atlas", try_atlas},
                                {"batch", try_batch},
                                {"colr", try_colr},
                                {"csv", try_csv},
                                {"description", try_description},
                                {"font", try_font},
                                {"geojson", try_geojson},
                                {"gpos", try_gpos},
                                {"gsub", try_gsub},
                                {"kern", try_kern},
                                {"live", try_live},
                                {"markup", try_markup},
                                {"outline", try_outline},
                                {"record", try_record},
                                {"request", try_request},
                                {"rewrite", try_rewrite},
                                {"scene", try_scene},
                                {"set", try_set},
                                {"studio", try_studio},
                                {"svg", try_svg},
                                {"topojson", try_topojson}};
  return kTargets;
}

}  // namespace

bool try_input(std::string_view target, const std::string& input) {
  try {
    targets().at(target)(input);
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::vector<std::string> target_names() {
  std::vector<std::string> names;
  for (const auto& [name, target] : targets()) names.emplace_back(name);
  return names;
}

}  // namespace isoglyph::test
