#pragma once

#include "runtime/self_test/support.h"

namespace culantro::self_test {

__global__ void number(int* out) {
  out[(blockIdx.x * blockDim.x) + threadIdx.x] = (1000 * blockIdx.x) + threadIdx.x;
  if (blockIdx.x == 2 && threadIdx.x == 5)
    printf("thread %d of block %d has %.2f\n", threadIdx.x, blockIdx.x, 0.75f * blockIdx.x);
}

inline void testLaunch() {
  int* out = zeros<int>(3 * 48);
  number<<<3, 48>>>(out);
  finishLaunch();
  expect("thread numbers", out, 3 * 48, [](int i) { return (1000 * (i / 48)) + (i % 48); });
}

__constant__ int factor;
__device__ int offsets[2] = {7, 11};

struct Rows {
  const int* const* stored;
  int* out;
};

/// Reads through pointers that it loads, and through one that may be shared or global.
__global__ void gather(Rows rows) {
  __shared__ int near[64];
  const int i = threadIdx.x;
  near[i] = -i;
  __syncthreads();
  const int* either = i % 3 == 0 ? near : rows.stored[0];
  rows.out[i] = (rows.stored[i % 2][i] * factor) + offsets[i % 2] + either[63 - i];
}

inline void testMemory() {
  std::vector<int> counting(128);
  for (int i = 0; i < 128; ++i) counting[i] = i;
  int* small = upload(counting);
  // Large enough to lie in another slab.
  constexpr size_t kFar = 24 << 20;
  int* large = nullptr;
  check(cudaMalloc(&large, (kFar + 64) * sizeof(int)), "allocating 96 MiB");
  int* far = large + kFar;
  check(cudaMemset(far, 1, 64 * sizeof(int)), "filling");
  check(cudaMemcpy2D(far, 32, small + 64, 16, 16, 8, cudaMemcpyDeviceToDevice), "copying rows");
  const auto farValue = [](int i) { return i % 8 < 4 ? 64 + (i / 8 * 4) + (i % 8) : 0x01010101; };
  expect("a fill and a 2D copy", far, 64, farValue);

  const int three = 3;
  check(cudaMemcpyToSymbol(factor, &three, sizeof three), "writing a constant");
  const Rows rows{upload<const int*>({small, far}), zeros<int>(64)};
  gather<<<1, 64>>>(rows);
  finishLaunch();
  expect("stored pointers", rows.out, 64, [&](int i) {
    return (i % 2 == 0 ? (3 * i) + 7 : (3 * farValue(i)) + 11) + (i % 3 == 0 ? i - 63 : 63 - i);
  });
}

__global__ void twicePlus(int* values, const int* more) {
  const unsigned i = (blockIdx.x * blockDim.x) + threadIdx.x;
  values[i] = (2 * values[i]) + more[i];
}

inline void testHostMemory() {
  constexpr int kCount = 4096;
  int *managed = nullptr, *pinned = nullptr, *mapped = nullptr;
  check(cudaMallocManaged(&managed, kCount * sizeof(int)), "allocating managed memory");
  check(cudaHostAlloc(&pinned, kCount * sizeof(int), cudaHostAllocMapped), "pinning memory");
  check(cudaHostGetDevicePointer(&mapped, pinned, 0), "mapping pinned memory");
  for (int i = 0; i < kCount; ++i) managed[i] = i, pinned[i] = 1;
  twicePlus<<<kCount / 64, 64>>>(managed, mapped);
  finishLaunch();
  for (int i = 0; i < kCount; ++i) managed[i] += 4;
  twicePlus<<<kCount / 64, 64>>>(mapped, managed);
  finishLaunch();
  const std::vector<int> seenByHost(pinned, pinned + kCount);
  expect("pinned memory", seenByHost.data(), kCount, [](int i) { return (2 * i) + 7; });
}

/// OpenCL does not promise that two queues may write different parts of one buffer.
inline void testStreams() {
  constexpr int kCount = 1024, kRounds = 10;
  int* halves = zeros<int>(2 * kCount);
  const int* ones = upload(std::vector<int>(kCount, 1));
  cudaStream_t streams[2];
  cudaEvent_t done = nullptr;
  check(cudaDeviceSynchronize(), "waiting for copies");
  for (cudaStream_t& stream : streams)
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  check(cudaEventCreate(&done), "creating an event");
  for (int round = 0; round < 2 * kRounds; ++round)
    twicePlus<<<kCount / 64, 64, 0, streams[round % 2]>>>(halves + (round % 2 * kCount), ones);
  check(cudaEventRecord(done, streams[1]), "recording an event");
  check(cudaStreamWaitEvent(streams[0], done), "waiting for an event");
  twicePlus<<<kCount / 64, 64, 0, streams[0]>>>(halves, halves + kCount);
  check(cudaGetLastError(), "launching");
  check(cudaStreamSynchronize(streams[0]), "waiting for a stream");
  expect("two streams", halves, 2 * kCount,
         [](int i) { return ((1 << kRounds) - 1) * (i < kCount ? 3 : 1); });
}

/// Each launch has other arguments than the last, and the result depends on their order.
inline void testRelay() {
  constexpr int kCount = 64, kRounds = 300, kAddends = 7;
  std::vector<int> addends;
  for (int i = 0; i < kAddends * kCount; ++i) addends.push_back(i / kCount);
  const int* table = upload(addends);
  constexpr int kRoundsPerRow = 20, kRows = kRounds / kRoundsPerRow;
  int* rows = zeros<int>(kRows * kCount);
  std::vector<int> expected(kRows);
  for (int round = 0; round < kRounds; ++round) {
    const int row = round / kRoundsPerRow, addend = round % kAddends;
    twicePlus<<<1, kCount>>>(rows + (row * kCount), table + (addend * kCount));
    expected[row] = (2 * expected[row]) + addend;
  }
  finishLaunch();
  expect("a run of launches", rows, kRows * kCount, [&](int i) { return expected[i / kCount]; });
}

struct Totals {
  unsigned long long wide;
  double precise;
  float single;
  int ofBlocks, largest, swapped;
};

__global__ void accumulate(Totals* totals) {
  __shared__ int inBlock;
  if (threadIdx.x == 0) inBlock = 0;
  __syncthreads();
  const int i = (blockIdx.x * blockDim.x) + threadIdx.x;
  atomicAdd(&inBlock, i);
  atomicAdd(&totals->wide, 0x1'8000'0001ULL);
  atomicAdd(&totals->precise, 0x1.00000001p0);
  atomicAdd(&totals->single, 0.5f);
  atomicMax(&totals->largest, i);
  for (int seen = 0, old; (old = atomicCAS(&totals->swapped, seen, seen + 2)) != seen;) seen = old;
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(&totals->ofBlocks, inBlock);
}

inline void testAtomics() {
  constexpr int kThreads = 4 * 64;
  Totals* totals = zeros<Totals>(1);
  accumulate<<<4, 64>>>(totals);
  finishLaunch();
  expect("64-bit atomicAdd", &totals->wide, 1, [](int) { return kThreads * 0x1'8000'0001ULL; });
  expect("double atomicAdd", &totals->precise, 1, [](int) { return kThreads * 0x1.00000001p0; });
  expect("float atomicAdd", &totals->single, 1, [](int) { return kThreads * 0.5f; });
  expect("shared atomicAdd", &totals->ofBlocks, 1,
         [](int) { return kThreads * (kThreads - 1) / 2; });
  expect("atomicMax", &totals->largest, 1, [](int) { return kThreads - 1; });
  expect("atomicCAS", &totals->swapped, 1, [](int) { return 2 * kThreads; });
}

} // namespace culantro::self_test
