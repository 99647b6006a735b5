// Pointers to shared and private memory survive being stored, cast to integers and compared with
// null; variables may be initialised with each other's addresses; and a pointer may lie far outside
// its allocation until it is indexed.
#include "check.h"

#include <cstdint>

constexpr int kThreads = 64;
constexpr long kFar = 1L << 28;

__device__ int first[2] = {11, 12};
__constant__ int second[2] = {21, 22};
__device__ const int* table[3] = {first + 1, second, nullptr};
__device__ const char* words[2] = {"ab", "cd"};

struct Link {
  Link* next;
  int value;
};
struct Choices {
  int picks[3];
};

__global__ void follow(Choices choices, Link* inGlobal, int* farBelow, int4* out) {
  __shared__ Link inShared[kThreads];
  extern __shared__ char dynamic[];
  const int t = int(threadIdx.x);
  // A list that runs through all three kinds of memory.
  Link inPrivate = {inGlobal + t, 1};
  inGlobal[t] = {inShared + (t + 1) % kThreads, 10 * t};
  inShared[t] = {nullptr, 1000 * t};
  auto* aligned =
      reinterpret_cast<int*>((reinterpret_cast<uintptr_t>(dynamic + 3) + 15) & ~uintptr_t(15));
  aligned[t] = t * t;
  __syncthreads();
  int sum = 0;
  for (const Link* link = &inPrivate; link; link = link->next) sum += link->value;

  int own = 5;
  const int* targets[5] = {&own, aligned + kThreads - 1 - t, choices.picks + t % 3, table[t % 2],
                           table[2]};
  const int* target = targets[(t + choices.picks[0]) % 5];
  int* maybe = t % 2 ? &inShared[0].value : nullptr;
  __syncthreads();
  if (maybe) atomicAdd(maybe, 1);
  __syncthreads();
  farBelow[kFar + t] = t;
  out[t] = make_int4(sum, target ? *target : -1, inShared[0].value, words[t % 2][t / 2 % 2]);
}

int main() {
  Link* links = nullptr;
  int *marks = nullptr, gotMarks[kThreads];
  int4 *out = nullptr, got[kThreads];
  CUDA_OK(cudaMalloc(&links, kThreads * sizeof(Link)));
  CUDA_OK(cudaMalloc(&marks, sizeof gotMarks));
  CUDA_OK(cudaMalloc(&out, sizeof got));
  const Choices choices = {{0, 70, 80}};
  follow<<<1, kThreads, 32 + kThreads * sizeof(int)>>>(choices, links, marks - kFar, out);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  CUDA_OK(cudaMemcpy(gotMarks, marks, sizeof gotMarks, cudaMemcpyDeviceToHost));
  for (int t = 0; t < kThreads; ++t) {
    const int mirror = kThreads - 1 - t;
    const int targets[5] = {5, mirror * mirror, choices.picks[t % 3], t % 2 ? 21 : 12, -1};
    EXPECT(got[t].x == 1 + 10 * t + 1000 * ((t + 1) % kThreads));
    EXPECT(got[t].y == targets[t % 5]);
    EXPECT(got[t].z == kThreads / 2 && got[t].w == "acbd"[t % 4]);
    EXPECT(gotMarks[t] == t);
  }
  std::puts("PASS");
}
