// Each kernel gets the forms that are right for it, and says why.
// RUN: %nvcc --culantro-translate --culantro-form=all %s | grep -E '^// (k_|The [a-z]+ form:)' \
// RUN:   | FileCheck %s

// CHECK-LABEL: k_alone
// CHECK-NEXT: The plain form
extern "C" __global__ void k_alone(int* p) { p[threadIdx.x] = 1; }

// CHECK-LABEL: k_uniform
// CHECK-NEXT: The lockstep form: all its threads reach every barrier
extern "C" __global__ void k_uniform(int* p, int n) {
  for (int i = 0; i < n; ++i) {
    if (threadIdx.x < 5) ++p[i];
    __syncthreads();
  }
}

// CHECK-LABEL: k_first_warp
// CHECK-NEXT: The native form
// CHECK: The lockstep form: its threads can go through each meeting together
extern "C" __global__ void k_first_warp(int* p) {
  int x = p[threadIdx.x];
  if (x < 0) return;
  if (threadIdx.x < 32) x += __shfl_down_sync(~0U, x, 1);
  p[threadIdx.x] = __shfl_down_sync(~0U, x, 2);
}

// CHECK-LABEL: k_both_sides
// CHECK-NEXT: The native form
// CHECK-NOT: lockstep
// CHECK: The resumable form: threads that skip the shuffle_down at line
extern "C" __global__ void k_both_sides(int* p) {
  if (threadIdx.x % 2)
    p[0] = __shfl_down_sync(~0U, p[1], 1);
  else
    p[2] = __shfl_down_sync(~0U, p[3], 1) + 1;
}

#define SHUFFLE_ON_BOTH_SIDES(condition)                                                           \
  if (condition)                                                                                   \
    p[0] = __shfl_down_sync(~0U, p[1], 1);                                                         \
  else                                                                                             \
    p[2] = __shfl_down_sync(~0U, p[3], 1) + 1

// CHECK-LABEL: k_by_warp
// CHECK: The lockstep form
extern "C" __global__ void k_by_warp(int* p, int n) {
  SHUFFLE_ON_BOTH_SIDES(int(blockIdx.x * blockDim.x + threadIdx.x + n * 64U * gridDim.x) >> 5 < *p);
}

// CHECK-LABEL: k_signed_warp
// CHECK: The lockstep form
extern "C" __global__ void k_signed_warp(int* p, int n) {
  SHUFFLE_ON_BOTH_SIDES(int(blockIdx.x * blockDim.x + threadIdx.x) / 32 < n);
}

// CHECK-LABEL: k_any_offset
// CHECK-NOT: lockstep
// CHECK: The resumable form: threads that skip
extern "C" __global__ void k_any_offset(int* p, unsigned n) {
  SHUFFLE_ON_BOTH_SIDES((threadIdx.x + n) / 32 == 1);
}

// CHECK-LABEL: k_toward_zero
// CHECK-NOT: lockstep
// CHECK: The resumable form: threads that skip
extern "C" __global__ void k_toward_zero(int* p, int n) {
  SHUFFLE_ON_BOTH_SIDES((int(threadIdx.x) - 64) / 32 == n);
}

// CHECK-LABEL: k_volatile
// CHECK-NOT: lockstep
// CHECK: The resumable form: threads that skip
extern "C" __global__ void k_volatile(int* p, const volatile int* flag) {
  SHUFFLE_ON_BOTH_SIDES(*flag);
}

// CHECK-LABEL: k_after_signal
// CHECK-NOT: lockstep
// CHECK: The resumable form: threads that skip
extern "C" __global__ void k_after_signal(int* p) {
  p[threadIdx.x + 8] = atomicAdd(p + 4, 1);
  __threadfence();
  SHUFFLE_ON_BOTH_SIDES(p[5]);
}
