#include "runtime/core/internal/process.h"
#include "test/unit/core/fixture.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace culantro::core {
namespace {

namespace fs = std::filesystem;

KernelHandle kernelNamed(const char* name) { return findKernel(testModule(), name); }

TEST(Launch, RunsBlocksLargerThanAWorkGroup) {
  const DeviceInts data(sequence(2000));
  launchWith(kernelNamed("affine"), {{2}, {1000}}, nullptr, data + 0, data + 0, 1, -1);
  Ints expected = sequence(2000);
  for (int& value : expected) --value;
  EXPECT_EQ(data.read(), expected);
}

TEST(Launch, TakesNullAndWildPointers) {
  const DeviceInts data({0, 0, 0});
  affine(data, nullptr, 0, 5, 1);
  affine(data + 1, reinterpret_cast<const int*>(0xbad0), 0, 6, 1);
  affine(data + 2, data, 2, 0, 1);
  affine(data, nullptr, 0, 4, 1);
  EXPECT_EQ(data.read(), (Ints{4, 6, 10}));
}

TEST(Launch, RefusesBadShapes) {
  const DeviceInts data({0});
  const auto run = [&](const LaunchShape& shape) {
    launchWith(kernelNamed("reverse"), shape, nullptr, data + 0);
  };
  EXPECT_STATUS(InvalidConfiguration, run({{0}, {1}}));
  EXPECT_STATUS(InvalidConfiguration, run({{1}, {64, 32}}));
  EXPECT_STATUS(InvalidConfiguration, run({{1, 65536}, {1}}));
  EXPECT_STATUS(InvalidValue, run({{1}, {1}, 1 << 20}));
  EXPECT_STATUS(InvalidValue, launchPacked(kernelNamed("reverse"), {}, "1234", nullptr));
  EXPECT_STATUS(InvalidHandle, launch(nullptr, {}, nullptr, nullptr));
  EXPECT_STATUS(NotFound, kernelNamed("absent"));
  EXPECT_STATUS(InvalidImage, loadModule("CULANTRO but damaged"));
}

/// With 96 KiB a block, a device with little local memory takes 341 blocks in one piece.
TEST(Launch, OffersMoreSharedMemoryThanTheDeviceHas) {
  constexpr uint32_t kBlocks = 400, kThreads = 4;
  const size_t bytes = deviceProperties(0).sharedPerBlockOptIn;
  KernelHandle reverse = kernelNamed("reverse");
  const DeviceInts data(sequence(kBlocks * kThreads));
  const auto run = [&] { launchWith(reverse, {{kBlocks}, {kThreads}, bytes}, nullptr, data + 0); };
  EXPECT_STATUS(InvalidValue, run());
  EXPECT_STATUS(InvalidValue, setMaxDynamicSharedBytes(reverse, bytes + 1));
  setMaxDynamicSharedBytes(reverse, bytes);
  EXPECT_EQ(activeBlocksPerMultiprocessor(reverse, kThreads, bytes), 1);
  run();
  Ints expected = sequence(kBlocks * kThreads);
  for (auto block = expected.begin(); block != expected.end(); block += kThreads)
    std::reverse(block, block + kThreads);
  EXPECT_EQ(data.read(), expected);
}

TEST(Launch, KeepsEachThreadsArguments) {
  std::vector<std::thread> threads;
  for (int id = 1; id <= 4; ++id)
    threads.emplace_back([id] {
      auto* stream = reinterpret_cast<StreamHandle>(id % 2 == 0 ? kPerThreadStream : 0);
      const DeviceInts data({0});
      for (int round = 0; round < 100; ++round) affine(data, data, 1, id, 1, stream);
      EXPECT_EQ(data.read(), Ints{100 * id});
    });
  for (std::thread& thread : threads) thread.join();
}

TEST(Launch, FaultsAreStickyUntilAReset) {
  auto* seven = static_cast<int*>(findVariable(testModule(), "seven").address);
  fill({seven, 8, 4, 2});
  StreamHandle stream = createStream(true);
  testing::internal::CaptureStdout();
  launchWith(kernelNamed("speak"), {}, stream, 0);
  EXPECT_STATUS(Success, synchronizeStream(stream));
  launchWith(kernelNamed("speak"), {}, stream, static_cast<int>(image::Fault::Assert));
  EventHandle spoken = createEvent(false);
  recordEvent(spoken, stream);
  waitForEvent(nullptr, spoken);
  EXPECT_STATUS(Assert, synchronizeStream(nullptr));
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "fault 0\nfault 2\n");
  EXPECT_EQ(stickyError(), Status::Assert);
  EXPECT_STATUS(Assert, allocateDevice(1));

  resetDevice(0);
  EXPECT_EQ(memoryUse(0).used, 0U);
  EXPECT_STATUS(InvalidHandle, synchronizeStream(stream));
  seven = static_cast<int*>(findVariable(testModule(), "seven").address);
  EXPECT_EQ(download(seven, 2), (Ints{7, 0}));
}

TEST(Launch, SharesManagedVariablesWithTheHost) {
  const std::string encoded = image::encode(testImage());
  ModuleHandle module = registerModule(encoded.data());
  makeVariablesManaged(module);
  auto* seven = static_cast<int*>(findVariable(module, "seven").address);
  EXPECT_EQ(*seven, 7);
  *seven = 9;
  chase(static_cast<int**>(findVariable(module, "pointer").address), 100, module);
  synchronizeDevice(0);
  EXPECT_EQ(*seven, 118);
  KernelHandle stale = findKernel(module, "chase");
  unloadModule(module);
  EXPECT_STATUS(InvalidHandle, kernelInfo(stale));
}

TEST(Build, FailureNamesTheSavedSourceAndLog) {
  for (int attempt = 0; attempt < 2; ++attempt) {
    try {
      launchWith(kernelNamed("broken"), {}, nullptr);
      FAIL();
    } catch (const Error& error) {
      EXPECT_EQ(error.status(), Status::BuildFailed);
      const std::string message = error.what();
      const fs::path log = message.substr(message.rfind(' ') + 1);
      for (const fs::path& path : {log, fs::path(log).replace_extension(".cl")}) {
        std::string text;
        std::getline(std::ifstream(path), text, '\0');
        EXPECT_NE(text.find("undeclared_name"), std::string::npos) << path;
      }
    }
  }
  EXPECT_STATUS(Success, synchronizeDevice(0));
}

TEST(Process, DriverThatCallsBackWhileLoadingIsRefused) {
  const LoadingDrivers loading;
  EXPECT_TRUE(isLoadingDrivers());
  EXPECT_STATUS(NotInitialized, deviceCount());
}

TEST(Process, ForkedChildGetsAnError) {
  const DeviceInts data({1});
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) _exit(static_cast<int>(guarded("test", [&] { (void)data.read(); })));
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_EQ(WEXITSTATUS(status), static_cast<int>(Status::NotInitialized));
  EXPECT_EQ(data.read(), Ints{1});
}

} // namespace
} // namespace culantro::core
