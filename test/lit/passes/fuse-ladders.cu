// RUN: %culantro translate %s --culantro-form=all | FileCheck %s

#define LADDER(step) _Pragma("unroll") for (int d = 16; d > 0; d /= 2) step

// CHECK-LABEL: ==== sum{{.*}} native form
// CHECK-COUNT-5: = native_shuffle_xor(
// CHECK-LABEL: ==== sum{{.*}} lockstep form
// CHECK-NOT: shuffle
// CHECK: lockstep_ladder({{.*}}, 8u, 0u, 32u, 0x111110u, 1u)
// CHECK-NOT: shuffle
// CHECK-LABEL: ==== sum{{.*}} resumable form
// CHECK: resumed_ladder(8u, 0u, 32u, 0x111110u, 1u)
// CHECK-NOT: resumed_
__global__ void sum(float* p, unsigned warps) {
  if (threadIdx.x / 32 >= warps) return;
  float x = p[threadIdx.x];
  LADDER(x += __shfl_xor_sync(~0u, x, d));
  p[threadIdx.x] = x;
}

// The lanes must tell each other who is there.
// CHECK-LABEL: ==== twoAtOnce{{.*}} lockstep form
// CHECK: lockstep_ladder({{.*}}, 2u, 1u, 32u, 0x111110u, 0u)
// CHECK: lockstep_ladder({{.*}}, 11u, 1u, 32u, 0x111110u, 0u)
__global__ void twoAtOnce(int* p, float* q, unsigned threads) {
  if (threadIdx.x >= threads) return;
  int x = p[threadIdx.x];
  float y = q[threadIdx.x];
  LADDER((x = max(x, __shfl_down_sync(~0u, x, d)), y = fmaxf(y, __shfl_down_sync(~0u, y, d))));
  if (threadIdx.x == 0) *p = x, *q = y;
}

// CHECK-LABEL: ==== keepsEachStep{{.*}} lockstep form
// CHECK-NOT: _ladder
__global__ void keepsEachStep(int* p) {
  int x = p[threadIdx.x];
  LADDER(p[d * 32 + threadIdx.x] = x += __shfl_xor_sync(~0u, x, d));
}

// The shuffles of the two sides pair up.
// CHECK-LABEL: ==== bothSides{{.*}} resumable form
// CHECK-NOT: _ladder
__global__ void bothSides(int* p) {
  int x = p[threadIdx.x];
  if (x > 0)
    LADDER(x += __shfl_xor_sync(~0u, x, d));
  else
    LADDER(x ^= __shfl_xor_sync(~0u, x, d));
  p[threadIdx.x] = x;
}
