// Runs one generated kernel, on a device or in the host's model, and prints a digest of its memory.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <unistd.h>
#include <vector>

#include "operations.h"

#ifdef __CUDACC__
#include "../programs/check.h"
#endif

constexpr unsigned kMostSeconds = 600;

/// A copy of `values` that the kernel can reach, for as long as the object lives.
template <class T>
class Reachable {
public:
  explicit Reachable(size_t count) : values(count) {}
  Reachable(const Reachable&) = delete;
  std::vector<T> values;

#ifdef __CUDACC__
  ~Reachable() { cudaFree(copy_); }
  T* share() {
    CUDA_OK(cudaMalloc(&copy_, bytes()));
    CUDA_OK(cudaMemcpy(copy_, values.data(), bytes(), cudaMemcpyHostToDevice));
    return copy_;
  }
  const std::vector<T>& fetch() {
    CUDA_OK(cudaMemcpy(values.data(), copy_, bytes(), cudaMemcpyDeviceToHost));
    return values;
  }

private:
  size_t bytes() const { return values.size() * sizeof(T); }
  T* copy_ = nullptr;
#else
  T* share() { return values.data(); }
  const std::vector<T>& fetch() { return values; }
#endif
};

template <class T>
unsigned long long digestOf(const std::vector<T>& values) {
  unsigned long long digest = 0;
  for (const T value : values) {
    u64 bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    digest = (digest ^ digest >> 29 ^ bits) * 0x100000001b3;
  }
  return digest;
}

template <class... Parameters>
void launch(void (*kernel)(Parameters...), dim3 block, Parameters... arguments) {
#ifdef __CUDACC__
  kernel<<<kBlocks, block>>>(arguments...);
  CUDA_OK(cudaGetLastError());
#else
  model::launch(kBlocks, block, [&] { kernel(arguments...); });
#endif
}

/// Whether to run this seed. RESUME_AFTER lets the harness go on past one that ended the program.
inline bool announce(unsigned seed) {
  if (const char* done = std::getenv("RESUME_AFTER"); done && seed <= std::atoll(done))
    return false;
  std::fprintf(stderr, "== seed %u\n", seed);
  alarm(kMostSeconds);
  return true;
}

template <class... Integers>
void runKernel(unsigned seed, void (*kernel)(Memory, Integers...), unsigned x, unsigned y = 1,
               unsigned z = 1) {
  if (!announce(seed)) return;
  const size_t all = size_t{kBlocks} * x * y * z;
  Reachable<u32> input(kInputWords), own(all * kOwnWords), totals(kTotals);
  Reachable<u32*> links(all);
  Reachable<u64> hashes(all);
  u64 random = seed;
  for (u32& word : input.values) {
    random = random * 0x9e3779b97f4a7c15 + 1;
    word = u32(random >> 32) >> (random >> 27 & 31);
  }
  const Memory memory{input.share(),    own.share(),
                      links.share(),    totals.share(),
                      hashes.share(),   {7, -300, 2.5f, 0x123456789abcdef, {1, -2, 3}, -9, 70000},
                      int(seed % 3) + 1};
  // Kernels that were cut down may have lost the integers.
  if constexpr (sizeof...(Integers) == 0)
    launch(kernel, {x, y, z}, memory);
  else
    launch(kernel, {x, y, z}, memory, seed % 5 + 1, i32(random) >> seed % 32, random >> seed % 61);
  std::printf("%u %016llx %016llx %016llx\n", seed, digestOf(hashes.fetch()), digestOf(own.fetch()),
              digestOf(totals.fetch()));
  std::fflush(stdout);
}
