#include "host/threads.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <memory>

namespace isoglyph::test {
namespace {

TEST(Threads, AnExecutorFinishesItsTasksBeforeItEnds) {
  for (int round = 0; round < 20; ++round) {
    const auto done = std::make_shared<std::atomic<int>>(0);
    {
      const Executor executor = make_system_executor();
      if (executor.threads < 2) GTEST_SKIP() << "With one core, no task is ever submitted.";
      for (int i = 0; i < 100; ++i) executor.submit([done] { ++*done; });
    }
    ASSERT_EQ(*done, 100);
  }
}

}  // namespace
}  // namespace isoglyph::test
