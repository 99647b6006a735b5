// Recursion may pass on structs and the addresses of its locals, and hold a barrier. A full heap
// gives null and is usable again once freed. A full stack is an error, never a wrong value.
#include "check.h"

constexpr int kThreads = 32;

struct Pair {
  int depth;
  long long weight;
};

__device__ Pair descend(Pair pair, int* parent);

__device__ __noinline__ Pair branch(Pair pair, int* parent) {
  int own[2] = {pair.depth, 0};
  const Pair left = descend({pair.depth - 1, pair.weight * 2}, own + pair.depth % 2);
  const Pair right = descend({pair.depth - 2, pair.weight + 1}, own);
  *parent += own[0] + own[1];
  return {left.depth + right.depth, left.weight - right.weight};
}

__device__ Pair descend(Pair pair, int* parent) {
  return pair.depth <= 0 ? Pair{1, pair.weight} : branch(pair, parent);
}

static Pair reference(Pair pair, int* parent) {
  if (pair.depth <= 0) return {1, pair.weight};
  int own[2] = {pair.depth, 0};
  const Pair left = reference({pair.depth - 1, pair.weight * 2}, own + pair.depth % 2);
  const Pair right = reference({pair.depth - 2, pair.weight + 1}, own);
  *parent += own[0] + own[1];
  return {left.depth + right.depth, left.weight - right.weight};
}

__global__ void recurse(int depth, longlong3* out) {
  __shared__ int notes[kThreads];
  const int t = int(threadIdx.x);
  notes[t] = 0;
  const Pair pair = descend({depth + t % 4, t}, notes + t);
  __syncthreads();
  out[t] = make_longlong3(pair.depth, pair.weight, notes[kThreads - 1 - t]);
}

// Each thread takes 1/16 of the heap twice over, so only some succeed each time.
__global__ void exhaust(size_t bytes, int* successes) {
  for (int round = 0; round < 2; ++round) {
    auto* block = static_cast<unsigned*>(malloc(bytes));
    if (block) block[0] = block[bytes / sizeof(unsigned) - 1] = threadIdx.x;
    __syncthreads();
    if (block && block[0] == threadIdx.x && block[bytes / sizeof(unsigned) - 1] == threadIdx.x)
      atomicAdd(successes + round, 1);
    __syncthreads();
    free(block);
    __syncthreads();
  }
}

int main() {
  size_t heap = 0;
  CUDA_OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 256 << 10));
  CUDA_OK(cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize));
  CUDA_OK(cudaDeviceSetLimit(cudaLimitStackSize, 2048));
  longlong3 got[kThreads], *out = nullptr;
  CUDA_OK(cudaMalloc(&out, sizeof got));
  recurse<<<1, kThreads>>>(3, out);
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  for (int t = 0; t < kThreads; ++t) {
    int note = 0;
    const Pair want = reference({3 + t % 4, t}, &note);
    EXPECT(got[t].x == want.depth && got[t].y == want.weight && got[kThreads - 1 - t].z == note);
  }

  int successes[2];
  CUDA_OK(cudaMemset(out, 0, sizeof successes));
  exhaust<<<1, kThreads>>>(heap / 16, reinterpret_cast<int*>(out));
  CUDA_OK(cudaMemcpy(successes, out, sizeof successes, cudaMemcpyDeviceToHost));
  for (const int count : successes) EXPECT(count >= 4 && count <= 16);

  recurse<<<1, kThreads>>>(100000, out);
  const cudaError_t overflow = cudaDeviceSynchronize();
  EXPECT(overflow != cudaSuccess);
#ifdef __CULANTRO__ // CUDA does not say which error.
  EXPECT(overflow == cudaErrorIllegalAddress);
#endif
  std::puts("PASS");
}
