#include "runtime/self_test/memory.cuh"
#include "runtime/self_test/numbers.cuh"
#include "runtime/self_test/threads.cuh"

using namespace culantro::self_test;

int main(int count, char** words) {
  const struct {
    const char* name;
    void (*run)();
  } tests[] = {
      {"launch", testLaunch},
      {"memory", testMemory},
      {"host-memory", testHostMemory},
      {"streams", testStreams},
      {"relay", testRelay},
      {"atomics", testAtomics},
      {"rounding", testRounding},
      {"denormals", testDenormals},
      {"doubles", testDoubles},
      {"loops", testLoops},
      {"barriers", testBarriers},
      {"warps", testWarps},
      {"large-blocks", testLargeBlocks},
      {"large-shared", testLargeShared},
  };
  const std::string name = start(count, words);
  for (const auto& test : tests) {
    if (name != test.name) continue;
    test.run();
    return 0;
  }
  std::printf("no test is named %s\n", name.c_str());
  return 2;
}
