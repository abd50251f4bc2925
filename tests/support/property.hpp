#pragma once

#include <sstream>
#include <utility>

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace isoglyph::test {

/// Tries a RapidCheck property on the same `cases` inputs in every run.
template <class Property>
void expect_property(int cases, Property&& property) {
  rc::detail::TestParams params;
  params.seed = 20260101;
  params.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(std::forward<Property>(property),
                                                rc::detail::TestMetadata(), params);
  std::ostringstream message;
  printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

/// Any whole number from `least` to `most`, however early in the run.
inline int pick(int least, int most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

}  // namespace isoglyph::test
