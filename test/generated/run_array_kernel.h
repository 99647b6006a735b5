// Runs one generated array kernel on several arrangements of its arrays, and prints their digest.
#pragma once

#include "run_kernel.h"

constexpr int kMostRows = 6, kLongestRow = 700, kElements = kMostRows * kLongestRow;

template <class T>
struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) Quad {
  T values[4];
};

/// What a kernel lets its caller do.
struct Freedoms {
  bool mayAlias;
  bool mayMisalign;
};

template <class T>
void fillTamely(std::vector<T>& values, u64& random) {
  for (T& value : values) {
    random = random * 0x9e3779b97f4a7c15 + 1;
    value = std::is_integral_v<T> ? T(i64(random) >> (random >> 27 & 63))
                                  : T(int(random >> 48) * 2 - 65535) / 256;
  }
}

template <class T, class Index>
void runArrayKernel(unsigned seed,
                    void (*kernel)(T*, T*, const T*, const T*, const u32*, u32*, u64*, Index, Index,
                                   i32),
                    dim3 block, Freedoms freedoms) {
  if (!announce(seed)) return;
  Reachable<T> first(kElements), second(kElements), third(kElements), input(kElements);
  Reachable<T> pool(4 * kElements + 16);
  Reachable<u32> picks(kElements), totals(kTotals);
  Reachable<u64> hashes(kBlocks * kMostThreads);
  u64 random = seed;
  for (Reachable<T>* array : {&first, &second, &third, &input, &pool})
    fillTamely(array->values, random);
  fillTamely(picks.values, random);

  T *a = first.share(), *b = second.share(), *c = third.share(), *x = input.share();
  const u32* sharedPicks = picks.share();
  u32* sharedTotals = totals.share();
  u64* sharedHashes = hashes.share();
  const auto run = [&](T* written, T* alsoWritten, const T* read, const T* onlyRead, u32 sizes) {
    const Index counts[] = {1, 31, 128, 256, 257, 384, 511, 512, 640, kLongestRow};
    launch(kernel, block, written, alsoWritten, read, onlyRead, sharedPicks, sharedTotals,
           sharedHashes, counts[sizes % 10], Index(sizes / 10 % 9 + 1), i32(random) >> seed % 32);
  };
  // With the same sizes, so that only the pointers can tell the runtime which build is right.
  const u32 sizes = random >> 40;
  run(a, b, c, x, sizes);
  if (freedoms.mayAlias) {
    run(a, b, a, x, sizes);
    run(b, b, c, x, sizes);
  }
  T* cut = pool.share();
  const int apart = kElements + (freedoms.mayMisalign ? 1 : 4);
  run(cut, cut + apart, cut + 2 * apart, cut + 3 * apart, seed % 2 ? sizes : sizes / 90);
  std::printf("%u %016llx %016llx %016llx %016llx %016llx\n", seed, digestOf(hashes.fetch()),
              digestOf(first.fetch()), digestOf(second.fetch()), digestOf(pool.fetch()),
              digestOf(totals.fetch()));
  std::fflush(stdout);
}
