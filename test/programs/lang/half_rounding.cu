// half, half2 and bfloat16 round to nearest even after every operation, overflow to
// infinity and keep subnormals; they are not floats in disguise.
#include "check.h"
#include <cmath>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

constexpr int kCount = 8;
struct Result {
  float narrowed, sum, low, high, brain;
};

__global__ void compute(const float* in, __half addend, Result* out) {
  float x = in[threadIdx.x];
  __half h = __float2half(x);
  __half2 scaled = __hmul2(__halves2half2(h, addend), __floats2half2_rn(3.f, x));
  __nv_bfloat16 b = __float2bfloat16(x);
  out[threadIdx.x] = {__half2float(h), __half2float(h + addend + addend), __low2float(scaled),
                      __high2float(scaled), __bfloat162float(b * b)};
}

// Rounds to `digits` significant bits, never finer than 2^finest.
static double round_to(double x, int digits, int finest) {
  if (x == 0 || std::isinf(x)) return x;
  double unit = std::ldexp(1.0, std::fmax(std::ilogb(x) - digits + 1, finest));
  return std::nearbyint(x / unit) * unit;
}

static double as_half(double x) {
  double r = round_to(x, 11, -24);
  return std::fabs(r) > 65504 ? r * INFINITY : r;
}

static double as_bfloat(double x) { return round_to(x, 8, -133); }

int main() {
  const float values[kCount] = {0.1f, 2049.f, 2051.f, -1027.f, 30000.f, 65520.f, 3e-7f, 257.f};
  float* in;
  Result got[kCount], *out;
  CUDA_OK(cudaMalloc(&in, sizeof values));
  CUDA_OK(cudaMalloc(&out, sizeof got));
  CUDA_OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
  compute<<<1, kCount>>>(in, __float2half(0.75f), out);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));

  for (int i = 0; i < kCount; ++i) {
    double h = as_half(values[i]), b = as_bfloat(values[i]);
    EXPECT(got[i].narrowed == h);
    EXPECT(got[i].sum == as_half(as_half(h + 0.75) + 0.75));
    EXPECT(got[i].low == as_half(h * 3) && got[i].high == as_half(h * 0.75));
    EXPECT(got[i].brain == as_bfloat(b * b));
  }
  std::puts("PASS");
}
