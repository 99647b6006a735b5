// Which launches get a build of their own. No device is needed.
#include "runtime/core/internal/specialiser.h"

#include <gtest/gtest.h>
#include <set>

namespace culantro::core {
namespace {

/// A kernel with two integer arguments, on a GPU.
class Specialising : public testing::Test {
protected:
  Specialisation* launch(int first, int second, uint32_t blocks = 1 << 14) {
    const std::array parameters{first, second};
    return specialiser_.choose({.grid = {blocks}, .block = {256}},
                               {reinterpret_cast<const char*>(&parameters), sizeof parameters}, 0);
  }

  // The block's three sizes come first.
  static constexpr size_t kFirst = 3;
  static constexpr size_t kSecond = 4;

private:
  Specialiser specialiser_{
      Hardware{},
      {.arguments = {{image::ArgumentKind::Value, 0, 4, 1}, {image::ArgumentKind::Value, 4, 4, 1}}},
      {},
      {}};
};

TEST_F(Specialising, WaitsUntilAKernelIsHot) {
  for (int round = 0; round < 1000; ++round) EXPECT_EQ(launch(1, 2, 4), nullptr);
  for (int round = 0; round < 3; ++round) EXPECT_EQ(launch(5, 6), nullptr);
  const Specialisation* made = launch(5, 6);
  ASSERT_NE(made, nullptr);
  EXPECT_EQ(made->facts.values[kFirst], 5U);
  EXPECT_EQ(made->facts.values[kSecond], 6U);
  EXPECT_EQ(launch(5, 6), made);
  EXPECT_EQ(launch(5, 7), nullptr);
}

TEST_F(Specialising, GivesEachOfAFewLayersItsOwnBuild) {
  std::set<Specialisation*> made;
  for (int round = 0; round < 100; ++round) made.insert(launch(round % 5, round % 5 * 2));
  made.erase(nullptr);
  EXPECT_EQ(made.size(), 5U);
}

TEST_F(Specialising, LeavesOutAnArgumentThatKeepsChanging) {
  std::set<Specialisation*> made;
  for (int round = 0; round < 1000; ++round) made.insert(launch(round, 9));
  made.erase(nullptr);
  ASSERT_EQ(made.size(), 1U);
  EXPECT_FALSE((*made.begin())->facts.knows(kFirst));
  EXPECT_TRUE((*made.begin())->facts.knows(kSecond));
  EXPECT_EQ(launch(0, 10), nullptr);
}

TEST_F(Specialising, BoundsItsBuilds) {
  std::set<Specialisation*> made;
  for (int round = 0; round < 10000; ++round) made.insert(launch(round / 10, round / 50));
  made.erase(nullptr);
  EXPECT_GE(made.size(), 1U);
  EXPECT_LE(made.size(), 16U);
}

TEST(TimeTrial, AlternatesAndThenKeepsABuildThatIsNotSlower) {
  TimeTrial trial;
  for (int launch = 0; launch < 100; ++launch) {
    const TimeTrial::Turn turn = trial.next();
    EXPECT_EQ(turn.isSpecialised, launch >= 8 || launch % 2 == 0);
    EXPECT_EQ(turn.event != nullptr, launch < 8);
  }
}

TEST(TimeTrial, ComparesTheBestTimes) {
  using Times = std::array<uint64_t, 4>;
  EXPECT_TRUE(isClearlySlower(Times{113, 900, 115, 68}));
  EXPECT_FALSE(isClearlySlower(Times{900, 100, 60, 100}));
  EXPECT_TRUE(isClearlySlower(Times{103, 100, 103, 100}));
  EXPECT_FALSE(isClearlySlower(Times{1005, 1000, 1005, 1000}));
  EXPECT_FALSE(isClearlySlower(Times{0, 100, 0, 100}));
  EXPECT_FALSE(isClearlySlower(Times{100, 0, 100, 0}));
}

} // namespace
} // namespace culantro::core
