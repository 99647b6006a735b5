// What kernels take for granted: std:: names and overloads, complex numbers, the built-in
// variables as values, cache hints, address spaces, shuffles of every type and the fast intrinsics.
// FLAGS: -arch=sm_80 --expt-relaxed-constexpr
// ONLY: pocl oclgrind rusticl
#include "family.h"

#include <algorithm>
#include <complex>
#include <cuComplex.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <math_constants.h>

#define REQUIRE(...)                                                                               \
  if (!(__VA_ARGS__)) atomicMin(failedLine, __LINE__)

__host__ __device__ bool near(double got, double want, double error = 1e-6) {
  return fabs(got - want) <= error * fabs(want);
}

template <class Function>
__device__ float apply(Function function, float x) {
  return function(x);
}

__device__ unsigned area(dim3 size) { return size.x * size.y; }
__device__ unsigned sum(const uint3& index) { return index.x + index.y; }

__global__ void values(float two, int three, int* failedLine) {
  static_assert(std::is_same_v<decltype(sin(two)), float> &&
                std::is_same_v<decltype(std::erf(three)), double>);
  static_assert(std::is_same_v<decltype(max(two, 1.0)), double> &&
                std::is_same_v<decltype(min(three, 1u)), unsigned>);
  REQUIRE(std::sqrt(three * 3) == 3 && near(pow(two, three), 8) && std::abs(-two) == 2 &&
          abs(-three) == 3);
  REQUIRE(near(std::erf(three), 0.99997791) && near(std::cbrt(two * 4), 2) &&
          std::lround(two + 0.5f) == 3);
  REQUIRE(std::max(two, 1.0f) == 2 && std::clamp(three, 0, 2) == 2 && min(two, CUDART_NAN_F) == 2);
  REQUIRE(std::isinf(two * CUDART_MAX_NORMAL_F) && isfinite(two) && signbit(-two) && !isnan(two));
  REQUIRE(near(apply(sqrtf, two), CUDART_SQRT_TWO));

  float sine, cosine;
  const float sides[] = {two, 3, 6};
  sincospif(1 / two, &sine, &cosine);
  REQUIRE(sine == 1 && cosine == 0 && near(normf(three, sides), 7));
  __sincosf(1 / two, &sine, &cosine);
  REQUIRE(near(sine, 0.47942554, 2e-6) && near(cosine, 0.87758256) &&
          near(__tanf(1 / two), 0.54630249, 4e-6));
  REQUIRE(near(__expf(two), 7.3890561) && near(__exp10f(two), 100) &&
          near(__powf(two, 2.5f), 5.6568542));
  REQUIRE(near(__logf(two), CUDART_LN2) && near(__log10f(two), CUDART_LG2) &&
          near(__fdividef(1, two), 0.5));
  REQUIRE(near(float(hexp(__half(two))), 7.39, 1e-3) &&
          near(float(htanh(__half(two))), 0.964, 1e-3));

  const cuComplex product = cuCmulf(make_cuComplex(two, 1), make_cuComplex(3, -two));
  const cuComplex quotient = cuCdivf(product, make_cuComplex(3, -two));
  REQUIRE(product.x == 8 && product.y == -1 && near(quotient.x, 2) && near(quotient.y, 1));
#if defined(__clang__)
  const std::complex<float> z(3, 2 * two), ratio = z * z / std::conj(z);
  REQUIRE(near(std::abs(z), 5) && near(ratio.real(), -4.68) && near(ratio.imag(), 1.76));
  REQUIRE(std::isinf((z / std::complex<float>(two - 2, 0)).real()));
#endif

  auto index = threadIdx;
  index.x += 1;
  const dim3 converted = blockIdx, constructed(threadIdx);
  REQUIRE(area(blockDim) == 6 && sum(index) == sum(threadIdx) + 1 && converted.y == 0);
  REQUIRE(constructed.y == threadIdx.y && std::min(blockDim.x, 9u) == 3 && warpSize == 32);
  const long long before = clock64();
  __nanosleep(10);
  REQUIRE(clock64() > before);
}

__global__ void memoryAndWarp(int4* global, int* failedLine) {
  __shared__ int4 shared[32];
  const int lane = threadIdx.x;
  int local[2] = {};
  __stwt(global + lane, make_int4(lane, 1, 2, 3));
  __stcs(&global[lane].y, 2 * lane);
  __syncwarp();
  REQUIRE(__ldcg(global + (lane ^ 1)).y == 2 * (lane ^ 1) && __ldcv(&global[3].x) == 3);
  REQUIRE(__ldg(&global[32].w) == 0 && __ldcs(global + 32).x == 0);
  __pipeline_memcpy_async(shared + lane, global + 31 - lane, sizeof(int4));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  const int4* again =
      (const int4*)__cvta_shared_to_generic(__cvta_generic_to_shared(shared) + 16 * lane);
  REQUIRE(again->x == 31 - lane && __isShared(again) && !__isGlobal(shared));
  REQUIRE(__isGlobal(global) && !__isShared(global) && __isLocal(local));
  REQUIRE(__isClusterShared(shared) && !__isConstant(global) && !__isGridConstant(local));

  const unsigned all = ~0u;
  const long long wide = lane * 0x100000001ll;
  REQUIRE(__shfl_xor_sync(all, wide, 5) == (lane ^ 5) * 0x100000001ll);
  REQUIRE(__shfl_sync(all, lane + 0.1, 3, 8) == lane / 8 * 8 + 3 + 0.1);
  REQUIRE(float(__shfl_up_sync(all, __floats2half2_rn(0, lane), 1).y) == max(lane - 1, 0));
  REQUIRE(__shfl_down_sync(all, char(lane), 1) == min(lane + 1, 31));
  REQUIRE(__match_any_sync(all, (long long)(lane / 16) << 32 | lane % 2) == 0x5555u << (lane & 17));
  int same;
  REQUIRE(__match_all_sync(all, 1.5f, &same) == all && same);
  REQUIRE(__match_all_sync(all, wide, &same) == 0 && !same);
  REQUIRE(__uni_sync(all, lane > 40));
  REQUIRE(!__uni_sync(all, lane > 4));
  REQUIRE(__reduce_min_sync(all, lane - 3) == -3);
  REQUIRE(__reduce_max_sync(all, lane - 3u) == all);
  REQUIRE(__reduce_xor_sync(all, 1u << lane) == all);
}

int main() {
  const DeviceArray<int> failedLine(std::vector<int>{INT_MAX});
  const DeviceArray<int4> memory(33);
  values<<<2, dim3(3, 2)>>>(2, 3, failedLine);
  memoryAndWarp<<<1, 32>>>(memory, failedLine);
  CUDA_OK(cudaGetLastError());
  if (const int line = failedLine.read()[0]; line != INT_MAX) fail(__FILE__, "line %d", line);

  EXPECT(rsqrtf(4) == 0.5f && sinpi(-1.5) == 1 && cospif(1) == -1 && near(rcbrt(8.0), 0.5));
  EXPECT(near(erfinv(0.5), 0.47693627620447) && near(normcdff(1), 0.84134475) && max(1, 2) == 2);
  return finish();
}
