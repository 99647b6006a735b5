// RUN: %culantro translate %s | FileCheck %s
// RUN: %culantro translate -I%S/../../programs %S/../../programs/core/strided_loops.cu \
// RUN:   | FileCheck %s --check-prefix=PROGRAM
// PROGRAM-LABEL: ==== stride
// PROGRAM-COUNT-3: begin_round(

#define STRIDE(limit) for (int i = threadIdx.x; i < (limit); i += blockDim.x)

// CHECK-LABEL: ==== together
// CHECK: begin_round(
// CHECK: thread_in_round()
// CHECK: end_round()
__global__ void together(float* p, int n) { STRIDE(n) p[i] *= 2; }

// CHECK-LABEL: ==== someLeave
// CHECK-NOT: _round
__global__ void someLeave(float* p, int n) {
  if (p[threadIdx.x] < 0) return;
  STRIDE(n) p[i] *= 2;
}

// CHECK-LABEL: ==== ownLimit
// CHECK-NOT: _round
__global__ void ownLimit(float* p, int n) { STRIDE(n + int(threadIdx.y)) p[i] *= 2; }

// CHECK-LABEL: ==== underLock
// CHECK-NOT: _round
__global__ void underLock(float* p, int n, int* lock) {
  while (atomicCAS(lock, 0, 1) != 0) {}
  STRIDE(n) p[i] *= 2;
  atomicExch(lock, 0);
}
