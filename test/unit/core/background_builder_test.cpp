#include "runtime/core/internal/background_builder.h"

#include <atomic>
#include <future>
#include <gtest/gtest.h>

namespace culantro::core {
namespace {

using namespace std::chrono_literals;

TEST(BackgroundBuilder, HoldsBuildsBackUntilAskedToCatchUp) {
  BackgroundBuilder builder(1h);
  std::atomic<int> done = 0;
  for (int build = 0; build < 3; ++build) builder.add([&] { ++done; });
  std::this_thread::sleep_for(20ms);
  EXPECT_EQ(done, 0);
  builder.catchUp(1h);
  EXPECT_EQ(done, 3);
  builder.stop();
}

TEST(BackgroundBuilder, StartsAfterItsDelay) {
  BackgroundBuilder builder(10ms);
  std::promise<void> built;
  builder.add([&] { built.set_value(); });
  EXPECT_EQ(built.get_future().wait_for(1min), std::future_status::ready);
  builder.stop();
}

TEST(BackgroundBuilder, DropsWhatItCannotCatchUpWith) {
  BackgroundBuilder builder(1h);
  std::atomic<int> done = 0;
  for (int build = 0; build < 500; ++build)
    builder.add([&] {
      std::this_thread::sleep_for(20ms);
      ++done;
    });
  builder.catchUp(30ms);
  builder.stop();
  EXPECT_LT(done, 500);
}

} // namespace
} // namespace culantro::core
