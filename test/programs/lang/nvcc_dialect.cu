// nvcc accepts, at most with a warning, several things that a strict CUDA C++ front end
// refuses. Each is marked below.
#include "check.h"

struct Scaler {
  int factor;
  __device__ int apply(int value) const;
};
int Scaler::apply(int value) const { return factor * value; } // __device__ is not repeated.

#define UNROLL #pragma unroll 2 // A directive from a macro.
#define UNROLL #pragma unroll 2

// clang-format off
/// A comment that Clang warns of \
/// before it has parsed anything.
// clang-format on
struct Cell {
  int value = 0;
};

__global__ void compute(Scaler scaler, int count, float2* out) {
  __shared__ Cell cells[64];    // The member initialiser is ignored.
  register int t = threadIdx.x; // A storage class that C++17 removed.
  bool started = false;
  t *= ++started; // An operator that it removed.
  unsigned lane;
  asm("mov.u32 %0, %laneid;" : "=r"(lane)); // One % before a special register.
  cells[t].value = 0;
  UNROLL
  for (int i = 0; i < t; ++i) cells[t].value += scaler.apply(1);
  __syncthreads();
  float2 pair = {cells[count - 1 - t].value, lane}; // Narrowing in braces.
  out[t] = pair;
}

int main(int argc, char**) {
  float2 got[64], *out;
  const int count = min(64, 1000 * argc); // Unqualified min in host code.
  CUDA_OK(cudaMalloc(&out, sizeof got));
  // clang-format off
  compute << <1, count >> > (Scaler{3}, count, out); // Spaces inside the chevrons.
  // clang-format on
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  for (int t = 0; t < 64; ++t) EXPECT(got[t].x == 3 * (63 - t) && got[t].y == t % 32);
  EXPECT(toupper('a') == 'A'); // No <ctype.h>.
  std::puts("PASS");
}
