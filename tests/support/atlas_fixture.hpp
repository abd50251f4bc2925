#pragma once

#include <string>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "support/fonts.hpp"
#include "support/program.hpp"

namespace isoglyph::test {

class AtlasCommand : public testing::Test, public Workspace {
 protected:
  static std::string atlas(const char* font, const std::string& flags);

  /// Writes a.json, and returns it.
  nlohmann::json layout(const char* font, const std::string& flags);

  /// How far from the true edge a loader of a.json and its images (or a.png) would put a point on
  /// the wrong side.
  double worst_fill_error(const char* font_name);
};

}  // namespace isoglyph::test
