// FLAGS: --extended-lambda
// Padded structs, narrow scalars, functors and lambda captures reach a kernel with the
// host's layout, and every thread has its own writable copy of them.
#include "check.h"

struct Step {
  signed char scale;
  long long offset;
  bool negate;
};
struct Recipe {
  bool enabled;
  Step steps[2];
  short bumps[2][3];
  unsigned char tail;
};
struct Tag {};

__global__ void cook(signed char bias, Recipe recipe, bool twice, Tag, short gain, long long* out) {
  int t = threadIdx.x;
  recipe.bumps[t % 2][t % 3] += t; // No other thread may see this.
  __syncthreads();
  const Step& step = recipe.steps[t / 32];
  long long value = t * step.scale + step.offset;
  if (step.negate) value = -value;
  for (int r = 0; r < 2; ++r)
    for (int c = 0; c < 3; ++c) value += recipe.bumps[r][c];
  if (recipe.enabled) value += recipe.tail + bias * gain;
  out[t] = twice ? 2 * value : value;
}

template <class T, int Shift>
struct AddShifted {
  T amount;
  __device__ long long operator()(long long v, int) const { return v + (1LL << Shift) * amount; }
};

template <class F>
__global__ void transform(long long* data, F f) {
  data[threadIdx.x] = f(data[threadIdx.x], threadIdx.x);
}

int main() {
  const Recipe recipe = {
      true, {{-3, 1LL << 40, false}, {7, -5, true}}, {{1, -2, 30}, {400, -5000, 6}}, 200};
  long long *out, got[64];
  CUDA_OK(cudaMalloc(&out, sizeof got));
  cook<<<1, 64>>>(-9, recipe, true, Tag{}, -1000, out);
  transform<<<1, 64>>>(out, AddShifted<signed char, 4>{-2});
  transform<<<1, 64>>>(out, AddShifted<unsigned short, 1>{60000});

  bool odd_only = true;
  int table[3] = {11, 22, 33};
  transform<<<1, 64>>>(out, [=] __device__(long long v, int t) {
    auto pick = [&](int i) { return table[i % 3]; };
    return odd_only && t % 2 == 0 ? v : v + pick(t);
  });
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));

  for (int t = 0; t < 64; ++t) {
    long long stepped = t < 32 ? (1LL << 40) - 3 * t : 5 - 7 * t;
    long long cooked = 2 * (stepped + (t - 4565) + 200 + 9000);
    EXPECT(got[t] == cooked - 32 + 120000 + (t % 2 ? 11 * (t % 3 + 1) : 0));
  }
  std::puts("PASS");
}
