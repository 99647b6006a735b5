// The parts of the core that need no device.
#include "runtime/core/internal/activity.h"
#include "runtime/core/internal/launch_plan.h"
#include "runtime/core/internal/messages.h"
#include "runtime/core/internal/range_allocator.h"
#include "runtime/core/internal/windows.h"

#include <algorithm>
#include <gtest/gtest.h>

namespace culantro::core {
namespace {

using image::FormKind;

TEST(RangeAllocator, TakesTheBestFitAndJoinsNeighbours) {
  RangeAllocator ranges;
  ranges.give(1000, 300);
  ranges.give(5000, 100);
  EXPECT_EQ(ranges.take(100), 5000U);
  EXPECT_EQ(ranges.take(100), 1000U);
  EXPECT_EQ(ranges.take(100), 1100U);
  EXPECT_EQ(ranges.take(200), std::nullopt);
  ranges.give(1000, 100);
  EXPECT_FALSE(ranges.withdraw(1000, 300));
  ranges.give(1100, 100);
  EXPECT_TRUE(ranges.withdraw(1000, 300));
  EXPECT_EQ(ranges.take(1), std::nullopt);
}

TEST(Windows, GiveAnOutsideAddressToTheNearest) {
  Windows windows;
  EXPECT_EQ(windows.nearest(5), nullptr);
  windows.add({3000, 4000});
  windows.add({1000, 2000});
  windows.add({4000, 5000});
  for (const auto [address, begin] : {std::array<uintptr_t, 2>{0, 1000},
                                      {2499, 1000},
                                      {2500, 3000},
                                      {3999, 3000},
                                      {4000, 4000},
                                      {~0UL, 4000}})
    EXPECT_EQ(windows.nearest(address)->begin, begin) << address;
  EXPECT_TRUE(windows.contains(1999));
  EXPECT_FALSE(windows.contains(2000));
  EXPECT_EQ(windows.tableEntries(44), 4U);
  EXPECT_THROW((void)windows.tableEntries(2), Error);
}

Hardware machine(const char* name, bool isCpu, bool integrated, size_t memory, uint8_t uuid) {
  Hardware hardware;
  hardware.type = isCpu ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
  hardware.properties = {.name = name,
                         .uuid = {uuid},
                         .isCpu = isCpu,
                         .integrated = integrated,
                         .totalMemory = memory};
  return hardware;
}

std::string namesOf(const std::vector<Hardware>& devices) {
  std::string names;
  for (const Hardware& device : devices) names += device.properties.name + " ";
  return names;
}

TEST(Discovery, OrdersAndFilters) {
  std::vector<Hardware> found{
      machine("Host", true, true, 64, 1), machine("Iris", false, true, 32, 2),
      machine("Small", false, false, 8, 0xa3), machine("Large", false, false, 24, 0xa4),
      machine("Twin", false, false, 8, 0xa3)};
  found.back().platform = reinterpret_cast<cl_platform_id>(&found);
  const std::vector<Hardware> usual = selectHardware(found, "");
  EXPECT_EQ(namesOf(usual), "Large Small Iris ");
  EXPECT_EQ(namesOf(selectHardware({found[0]}, "")), "Host ");
  EXPECT_EQ(namesOf(selectHardware(found, "CPU, iri")), "Host Iris ");
  EXPECT_EQ(namesOf(selectHardware(found, "twin,all")), "Twin Large Small Iris Host ");
  EXPECT_EQ(namesOf(selectHardware(found, "radeon")), "");

  EXPECT_EQ(namesOf(keepVisible(usual, "2,0")), "Iris Large ");
  EXPECT_EQ(namesOf(keepVisible(usual, "1,-1,0")), "Small ");
  EXPECT_EQ(namesOf(keepVisible(usual, "1,1")), "Small ");
  EXPECT_EQ(namesOf(keepVisible(usual, "GPU-a3,GPU-a")), "Small ");
  EXPECT_EQ(namesOf(keepVisible(usual, "")), "");
}

class Planning : public testing::Test {
protected:
  Planning() {
    hardware.groupItems = hardware.fixedGroupItems = 256;
    hardware.groupExtent = {256, 256, 64};
    hardware.localBytes = 32768;
    hardware.warp = WarpSource::IntelSubGroups;
    const std::vector<image::Argument> shared{{image::ArgumentKind::Shared}};
    kernel.forms = {{FormKind::Native, image::NeedsNativeWarp, "", shared},
                    {FormKind::Lockstep, 0, "", shared, 0, 4},
                    {FormKind::Resumable, 0, "", shared, 0, 8}};
    start(image::NeedsNativeWarp);
  }

  void start(uint32_t metNeeds) {
    limits.clear();
    for (const image::Form& form : kernel.forms)
      limits.push_back(initialLimits(hardware, form, metNeeds));
  }
  Plan plan(Dim3 block, size_t shared = 0, Dim3 grid = {}) {
    return planLaunch(hardware, kernel, limits, {grid, block, shared}).value();
  }
  std::string options(const Plan& plan) { return buildOptions(hardware, {}, kernel, plan.recipe); }

  Hardware hardware;
  image::Kernel kernel;
  std::vector<FormLimits> limits;
};

TEST_F(Planning, TakesTheFirstFormThatCanRun) {
  EXPECT_EQ(options(plan({256})), "-w -cl-std=CL1.2 -DCULANTRO_WARP=3");
  EXPECT_EQ(options(plan({16, 16})), "-w -cl-std=CL1.2 -DCULANTRO_WARP=3 -DCULANTRO_FOLDED=1");
  const Plan large = plan({600});
  EXPECT_EQ(large.recipe.form, 2U);
  EXPECT_EQ(large.group, Dim3{200});
  EXPECT_EQ(large.recipe.threadsPerItem, 3U);
  EXPECT_EQ(large.exchangeBytes, 8U * 608);
  start(0);
  EXPECT_EQ(plan({16, 16}).recipe, Recipe{.form = 1});
  EXPECT_TRUE(plan({256}, 0, {1U << 24}).recipe.folded);
}

TEST_F(Planning, AsksForALanguageWithADeviceWideFence) {
  image::Image image;
  image.prelude = {"#define fence_block()", "static void fence_device(void) {}"};
  const auto language = [&] {
    return buildOptions(hardware, image, kernel, plan({64}).recipe).substr(0, 16);
  };
  hardware.newestLanguage = "3.0";
  kernel.forms[0].preludeParts = {0};
  EXPECT_EQ(language(), "-w -cl-std=CL1.2");
  kernel.forms[0].preludeParts = {0, 1};
  EXPECT_EQ(language(), "-w -cl-std=CL3.0");
  hardware.warp = WarpSource::Amd;
  EXPECT_EQ(language(), "-w -cl-std=CL1.2");
}

TEST_F(Planning, RunsBlocksOneAtATimeOnRequest) {
  hardware.serialBlocks = SerialBlocks::Waiting;
  EXPECT_FALSE(plan({64}).oneBlockAtATime);
  kernel.forms[0].arguments.push_back({image::ArgumentKind::BlockCounter});
  EXPECT_TRUE(plan({64}).oneBlockAtATime);
  EXPECT_TRUE(plan({64}).recipe.folded);
  hardware.serialBlocks = SerialBlocks::None;
  EXPECT_FALSE(plan({64}).oneBlockAtATime);
}

TEST_F(Planning, ForcesAFormOnlyWhereItCanRun) {
  hardware.forcedForm = FormKind::Lockstep;
  EXPECT_EQ(plan({64}).recipe.form, 1U);
  EXPECT_EQ(plan({512}).recipe.form, 2U);
}

TEST_F(Planning, CountsTheExchangeAgainstLocalMemory) {
  start(0);
  EXPECT_FALSE(plan({256}, 31744).recipe.sharedInGlobal);
  EXPECT_EQ(plan({256}, 31745).recipe, (Recipe{.form = 1, .folded = true, .sharedInGlobal = true}));
}

TEST_F(Planning, FixesTheGroupSizeBeforeItGivesUpOnAForm) {
  hardware.fixedGroupItems = 1024;
  start(image::NeedsNativeWarp);
  EXPECT_EQ(plan({512}).recipe, (Recipe{.fixedGroup = true, .group = {512}}));
  retreat(limits[0], plan({256}));
  EXPECT_TRUE(options(plan({256}))
                  .ends_with("GROUP_X=256 -DCULANTRO_WORK_GROUP_Y=1 -DCULANTRO_WORK_GROUP_Z=1"));
  retreat(limits[0], plan({256}));
  EXPECT_EQ(plan({256}).recipe.form, 1U);
  EXPECT_EQ(plan({128}).recipe.form, 0U);
}

TEST_F(Planning, RunsOutOfRetreats) {
  int refusals = 0;
  while (const std::optional<Plan> next = planLaunch(hardware, kernel, limits, {{}, {256}, 64})) {
    retreat(limits[next->recipe.form], *next);
    ASSERT_LT(++refusals, 50);
  }
}

template <typename... Arguments>
std::string format(std::string strings, uint32_t stringCount, Arguments... arguments) {
  std::string bytes;
  [[maybe_unused]] const auto add = [&](auto value) {
    bytes.resize((bytes.size() + sizeof value - 1) / sizeof value * sizeof value);
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  };
  (add(arguments), ...);
  const image::MessageRecord header{0, 0, static_cast<uint32_t>(bytes.size()), stringCount};
  std::ranges::replace(strings, '~', '\0');
  return formatRecord(std::string(reinterpret_cast<const char*>(&header), sizeof header) + bytes +
                          strings,
                      [](uint64_t address) { return "at" + std::to_string(address); });
}

TEST(Printf, FormatsAsTheHostDoes) {
  EXPECT_EQ(format("%5d|%-3u|%lld|%.2f|%c|%hhx|100%%", 0, -42, 7, -5000000001LL, 2.5, 113, 0x1ff),
            "  -42|7  |-5000000001|2.50|q|ff|100%");
  EXPECT_EQ(format("%*d|%.*f|%zu|%p", 0, -4, 1, 1, 0.25, 9UL, 16UL), "1   |0.2|9|0x10");
  EXPECT_EQ(format("%s %4s %s %s~one~two~", 2, 1UL, 2UL, 3UL, 0UL), "one  two at3 (null)");
}

TEST(Printf, SurvivesABadFormat) {
  EXPECT_EQ(format("%n %y %1$d %d %", 0), "%n %y %1$d 0 %");
  EXPECT_EQ(formatRecord("short", {}), "");
}

TEST(Names, AreShownWithoutParameters) {
  EXPECT_EQ(readableName("_Z4stepIfEvPT_PFviE"), "step<float>");
  EXPECT_EQ(readableName("f"), "f");
}

} // namespace
} // namespace culantro::core
