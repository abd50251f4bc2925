// The fuzzers' seeds, and the inputs with which they have found faults.

#include <gtest/gtest.h>

#include "fuzz/targets.hpp"
#include "host/files.hpp"

namespace isoglyph::test {
namespace {

class FuzzInputs : public testing::TestWithParam<std::string> {};

TEST_P(FuzzInputs, SeedsAreAcceptedAndNoneIsAFault) {
  const bool needs_gdal = GetParam() == "csv" || GetParam() == "topojson";
  if (needs_gdal && !ISOGLYPH_HAS_GDAL) GTEST_SKIP() << "This build has no GDAL.";
  int seeds = 0;
  for (const auto& entry : std::filesystem::directory_iterator(
           std::filesystem::path(ISOGLYPH_TESTS_FOLDER) / "fuzz" / "inputs" / GetParam())) {
    const std::string name = entry.path().filename().string();
    bool is_accepted = false;
    EXPECT_NO_THROW(is_accepted = try_input(GetParam(), read_file(entry.path(), 1U << 20U)))
        << name;
    if (!name.starts_with("seed")) continue;
    EXPECT_TRUE(is_accepted) << name;
    ++seeds;
  }
  EXPECT_GT(seeds, 0);
}

INSTANTIATE_TEST_SUITE_P(All, FuzzInputs, testing::ValuesIn(target_names()),
                         [](const auto& one) { return one.param; });

}  // namespace
}  // namespace isoglyph::test
