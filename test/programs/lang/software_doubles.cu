// ONLY: rusticl
// On a device without fp64, double arithmetic is exact and the math functions keep CUDA's bounds.
// test/unit/doubles checks the same code far more densely, on the host.
#include <cmath>
#include <cstdint>
#include <vector>

#include "check.h"

// The bound in ulps, the expression for the device, and the host's more precise one.
#define SAME(X, expression) X(0, expression, expression)
#define UNARY(X, bound, name) X(bound, name(x), name##l(x))

// clang-format off
#define EXACT_OPERATIONS(X) \
  SAME(X, x + y) SAME(X, x - y) SAME(X, x * y) SAME(X, x / y) SAME(X, sqrt(x)) \
  SAME(X, fma(x, y, -x)) SAME(X, double(float(x))) SAME(X, x < y ? -x : fabs(y)) \
  SAME(X, fabs(x) < 1e18 ? double((long long)x * 3) : 0) SAME(X, floor(x)) SAME(X, rint(x)) \
  SAME(X, round(x)) SAME(X, fmod(x, y)) SAME(X, ldexp(x, -1040)) SAME(X, nextafter(x, y))
#define EXPONENTIALS(X) \
  UNARY(X, 1, exp) UNARY(X, 1, expm1) UNARY(X, 1, log) UNARY(X, 1, log1p) UNARY(X, 1, cbrt) \
  UNARY(X, 1, tanh) UNARY(X, 2, erf) X(2, pow(x, y), powl(x, y))
#define OTHER_FUNCTIONS(X) \
  UNARY(X, 2, sin) UNARY(X, 2, tan) UNARY(X, 2, acos) UNARY(X, 10, tgamma) \
  X(2, atan2(x, y), atan2l(x, y)) X(2, hypot(x, y), hypotl(x, y))
// clang-format on

constexpr int kCount = 1024;

/// From the correctly rounded result, as CUDA states its bounds.
double ulps(double got, long double exact) {
  const double rounded = exact;
  if (std::isnan(got) && std::isnan(rounded)) return 0;
  if (got == rounded) return std::signbit(got) == std::signbit(rounded) ? 0 : INFINITY;
  if (!std::isfinite(got) || !std::isfinite(rounded)) return INFINITY;
  return ldexpl(fabs(got - rounded), 52 - std::max(ilogb(rounded), -1022));
}

#define EVALUATE(bound, onDevice, onHost) *out++ = onDevice;
#define COMPARE(bound, onDevice, onHost)                                                           \
  if (ulps(*got++, onHost) > bound) {                                                              \
    std::printf("%s is %a for x = %a, y = %a\n", #onDevice, got[-1], x, y);                        \
    std::exit(1);                                                                                  \
  }

constexpr int kMaxResults = 16;

#define DEFINE_CHECK(name, OPERATIONS)                                                             \
  __global__ void name##Kernel(const double* in, double* out) {                                    \
    const int i = blockIdx.x * blockDim.x + threadIdx.x;                                           \
    const double x = in[i], y = in[kCount + i];                                                    \
    out += i * kMaxResults;                                                                        \
    OPERATIONS(EVALUATE)                                                                           \
  }                                                                                                \
  void name(const std::vector<double>& in, const double* deviceIn, double* deviceOut) {            \
    std::vector<double> out(kCount * kMaxResults);                                                 \
    name##Kernel<<<kCount / 64, 64>>>(deviceIn, deviceOut);                                        \
    CUDA_OK(cudaGetLastError());                                                                   \
    CUDA_OK(cudaMemcpy(out.data(), deviceOut, out.size() * 8, cudaMemcpyDeviceToHost));            \
    for (int i = 0; i < kCount; ++i) {                                                             \
      const double x = in[i], y = in[kCount + i], *got = &out[i * kMaxResults];                    \
      OPERATIONS(COMPARE)                                                                          \
    }                                                                                              \
  }

DEFINE_CHECK(checkExact, EXACT_OPERATIONS)
DEFINE_CHECK(checkExponentials, EXPONENTIALS)
DEFINE_CHECK(checkOthers, OTHER_FUNCTIONS)

int main() {
  const double edges[] = {0, -0.0, 1, -1, 2.5, 5e-324, 1e-300, 1e22, 1.7e308, INFINITY, NAN, -3};
  std::vector<double> in(2 * kCount);
  uint64_t state = 1;
  for (double& value : in) {
    state = state * 6364136223846793005 + 1442695040888963407;
    value = ldexp(double(int64_t(state)), int(state >> 20 & 15) - 70);
  }
  for (int i = 0; i < 144; ++i) in[i] = edges[i % 12], in[kCount + i] = edges[i / 12];

  double *deviceIn, *deviceOut;
  CUDA_OK(cudaMalloc(&deviceIn, in.size() * 8));
  CUDA_OK(cudaMalloc(&deviceOut, kCount * kMaxResults * 8));
  CUDA_OK(cudaMemcpy(deviceIn, in.data(), in.size() * 8, cudaMemcpyHostToDevice));
  checkExact(in, deviceIn, deviceOut);
  checkExponentials(in, deviceIn, deviceOut);
  checkOthers(in, deviceIn, deviceOut);
  std::puts("PASS");
}
