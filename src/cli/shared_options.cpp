#include "cli/shared_options.hpp"

#include <cmath>
#include <limits>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

namespace isoglyph::cli {
namespace {

constexpr double kNarrowestRange = 1e-9;

}  // namespace

Range read_symmetric_range(Values& values) {
  const double width = values.real();
  if (std::abs(width) < kNarrowestRange) values.reject("a width other than 0");
  return {-width / 2, width / 2};
}

Range read_asymmetric_range(Values& values) {
  const Range range{values.real(), values.real()};
  if (std::abs(range.width()) < kNarrowestRange)
    values.reject("a second end that differs from the first");
  return range;
}

Extent read_extent(Values& values, int max_side) {
  return {values.integer(1, max_side), values.integer(1, max_side)};
}

int read_face(Values& values) { return values.integer(0, 0xFFFF); }

Option threads_option(int& threads) {
  return {"threads", "N", "Use at most N threads. Default: all cores.",
          [&](Values& v) { threads = v.integer(0, std::numeric_limits<int>::max()); }};
}

void with_threads(int threads, const std::function<void()>& work) {
  const int cores = tbb::info::default_concurrency();
  tbb::task_arena(threads == 0 ? cores : std::min(threads, cores)).execute(work);
}

}  // namespace isoglyph::cli
