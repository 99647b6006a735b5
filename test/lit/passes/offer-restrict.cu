// RUN: %culantro translate %s | FileCheck %s

// CHECK-LABEL: // accumulates(
// CHECK: MAYBE_RESTRICT_POINTER(out
// CHECK-NEXT: MAYBE_RESTRICT_POINTER(in
__global__ void accumulates(float* out, const float* in, int n) {
  for (int k = 0; k < n; ++k) out[threadIdx.x] += in[k];
}

// Nothing is loaded after a store, so there is nothing to gain.
// CHECK-LABEL: // elementwise(
// CHECK-NOT: RESTRICT
__global__ void elementwise(float* out, const float* in) { out[threadIdx.x] = in[threadIdx.x]; }

// Other threads write `out` between this one's reads.
// CHECK-LABEL: // withBarrier(
// CHECK: {{^ *}}POINTER(out
// CHECK-NEXT: MAYBE_RESTRICT_POINTER(in
__global__ void withBarrier(float* out, const float* in, int n) {
  for (int k = 0; k < n; ++k) out[threadIdx.x] += in[k];
  __syncthreads();
  out[threadIdx.x + 64] = out[threadIdx.x ^ 1];
}

// CHECK-LABEL: // loadsPointer(
// CHECK-NOT: RESTRICT
__global__ void loadsPointer(float* out, const float* in, float** more, int n) {
  for (int k = 0; k < n; ++k) out[threadIdx.x] += in[k];
  **more = 1;
}

// In these three, another kernel may write `in` and then signal.
// CHECK-LABEL: // withFence(
// CHECK-NOT: RESTRICT
__global__ void withFence(float* out, const float* in, int n) {
  __threadfence();
  for (int k = 0; k < n; ++k) out[threadIdx.x] += in[k];
}

// CHECK-LABEL: // withFlag(
// CHECK-NOT: RESTRICT
__global__ void withFlag(float* out, const float* in, volatile int* flag) {
  for (int k = 0, n = *flag; k < n; ++k) out[threadIdx.x] += in[k];
}

// CHECK-LABEL: // withTicket(
// CHECK-NOT: RESTRICT
__global__ void withTicket(float* out, const float* in, int* ticket) {
  for (int k = 0, n = atomicAdd(ticket, 1); k < n; ++k) out[threadIdx.x] += in[k];
}
