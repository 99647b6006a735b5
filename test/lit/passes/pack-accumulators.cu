// Sixteen sums that cross a barrier lie side by side. Each is read after it, and written back.
// RUN: %culantro translate %s | FileCheck %s

// CHECK: char kept_1[64]
// CHECK-COUNT-16: keep(kept_1, {{[0-9]+}}u, 0.0f);
// CHECK: sync_block();
// CHECK: recall(kept_1, 0u,
// CHECK: keep(kept_1, 0u,
// CHECK: sync_block();
__global__ void tile(const float* in, float* out, int n) {
  __shared__ float staged[256];
  float sums[16] = {};
  for (int k = 0; k < n; ++k) {
    staged[threadIdx.x] = in[k * 256 + threadIdx.x];
    __syncthreads();
    for (int i = 0; i < 16; ++i) sums[i] += staged[threadIdx.x / 16 * 16 + i];
    __syncthreads();
  }
  for (int i = 0; i < 16; ++i) out[threadIdx.x * 16 + i] = sums[i];
}
