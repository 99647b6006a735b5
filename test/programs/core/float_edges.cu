// By default float arithmetic is IEEE 754: denormals, infinities, NaN and signed zero
// survive, division and sqrt round correctly, and conversions obey their rounding suffix.
#include "check.h"
#include <cmath>

constexpr int kCount = 12;
struct Result {
  float quotient, root, product, smaller, rounded, nearest;
  int order, kind, to_int[4];
};

__global__ void compute(const float* in, Result* out) {
  float a = in[blockIdx.x], b = in[threadIdx.x];
  Result r = {a / b, sqrtf(a), a * b, fminf(a, b), roundf(a), rintf(a)};
  r.order = (a < b) + 2 * !(a >= b) + 4 * (a != b);
  r.kind = (isnan(a) ? 1 : 0) + (isinf(a) ? 2 : 0) + (signbit(a) ? 4 : 0);
  if (fabsf(a) < 1e9f) {
    r.to_int[0] = __float2int_rn(a);
    r.to_int[1] = __float2int_rz(a);
    r.to_int[2] = __float2int_rd(a);
    r.to_int[3] = __float2int_ru(a);
  }
  out[blockIdx.x * kCount + threadIdx.x] = r;
}

static bool same(float got, double exact) {
  float want = float(exact);
  return std::isnan(want) ? std::isnan(got)
                          : got == want && std::signbit(got) == std::signbit(want);
}

int main() {
  const float values[kCount] = {0.f,    -0.f,      2.5f,  -3.5f,    0.49999997f, 7.f,
                                1e-40f, -1.5e-38f, 3e38f, INFINITY, -INFINITY,   NAN};
  static Result got[kCount][kCount];
  float* in;
  Result* out;
  CUDA_OK(cudaMalloc(&in, sizeof values));
  CUDA_OK(cudaMalloc(&out, sizeof got));
  CUDA_OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
  compute<<<kCount, kCount>>>(in, out);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));

  for (int i = 0; i < kCount; ++i)
    for (int j = 0; j < kCount; ++j) {
      const double a = values[i], b = values[j];
      const Result& r = got[i][j];
      EXPECT(same(r.quotient, a / b));
      EXPECT(same(r.root, std::sqrt(a)));
      EXPECT(same(r.product, a * b));
      EXPECT(a == b ? r.smaller == a : same(r.smaller, std::fmin(a, b)));
      EXPECT(same(r.rounded, std::round(a)) && same(r.nearest, std::nearbyint(a)));
      EXPECT(r.order == (std::isunordered(a, b) ? 6 : a < b ? 7 : a > b ? 4 : 0));
      EXPECT(r.kind ==
             (std::isnan(a) ? 1 : 0) + (std::isinf(a) ? 2 : 0) + (std::signbit(a) ? 4 : 0));
      if (!(std::fabs(a) < 1e9)) continue;
      EXPECT(r.to_int[0] == std::nearbyint(a) && r.to_int[1] == std::trunc(a));
      EXPECT(r.to_int[2] == std::floor(a) && r.to_int[3] == std::ceil(a));
    }
  std::puts("PASS");
}
