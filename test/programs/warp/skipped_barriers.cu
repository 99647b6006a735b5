// The whole block skips a barrier in some rounds of a loop, and a branch on the thread follows it.
// PoCL takes that branch for every thread if the kernel's own control flow reaches it.
#include "check.h"

#ifdef __CUDA_ARCH__
#define BARRIER() __syncthreads()
#else
#define BARRIER()
#endif

constexpr int kBlocks = 4, kThreads = 8;

__host__ __device__ void byContinue(unsigned* word, int thread, int block, int rounds) {
  for (int round = block; round < rounds; ++round) {
    if (thread == 1) *word = *word * 3 + 1;
    BARRIER();
    if (round % 3 == 0) continue;
    for (int i = thread; i < rounds; i += 4) *word = *word * 5 + i;
    BARRIER();
    if (thread == 0) *word = *word * 7 + 2;
  }
}

__host__ __device__ void byEmptyLoop(unsigned* word, int thread, int block, int rounds) {
  for (int round = block; round < rounds; ++round) {
    BARRIER();
    if (thread % 3 == 1) *word = *word * 3 + 1;
    for (int outer = 0; outer < (round + rounds) % 4; ++outer) {
      for (int inner = 0; inner < (round + rounds + outer) % 4; ++inner) {
        if (thread == 1) *word = *word * 3 + 5;
        BARRIER();
        if (thread % 3 == 1) *word = *word * 7 + 6;
      }
      if (thread == 1) *word = *word * 3 + 9;
      BARRIER();
      for (int i = thread; i < rounds; i += 4) *word = *word * 5 + i;
      BARRIER();
      if (thread % 3 == 1) *word = *word * 7 + 12;
    }
    BARRIER();
    if (thread % 3 == 1) *word = *word * 7 + 14;
  }
  if (thread == 2) *word = *word * 3 + 15;
}

using Body = void(unsigned*, int, int, int);

template <Body body>
__global__ void run(unsigned* words, int rounds) {
  body(words + blockIdx.x * kThreads + threadIdx.x, threadIdx.x, blockIdx.x, rounds);
}

template <Body body>
static void check() {
  constexpr int kRounds = 9;
  unsigned* words = nullptr;
  CUDA_OK(cudaMallocManaged(&words, kBlocks * kThreads * sizeof *words));
  for (int i = 0; i < kBlocks * kThreads; ++i) words[i] = 1;
  run<body><<<kBlocks, kThreads>>>(words, kRounds);
  CUDA_OK(cudaDeviceSynchronize());
  for (int i = 0; i < kBlocks * kThreads; ++i) {
    unsigned expected = 1;
    body(&expected, i % kThreads, i / kThreads, kRounds);
    EXPECT(words[i] == expected);
  }
}

int main() {
  check<byContinue>();
  check<byEmptyLoop>();
  std::puts("PASS");
}
