// What the device's compiler needs to see in our output.
// RUN: %culantro translate %s | FileCheck %s

// A copy of four floats is one access on each side, though Clang knows the alignment of only one.
// Reads a constant apart share a pointer that is made after the barrier, and are joined too.
// CHECK-LABEL: // stage(
// CHECK: GLOBAL(any_int4,
// CHECK: SHARED(any_int4,
// CHECK: sync_block();
// CHECK: [[ROW:first_[0-9]+]] = tile_1 +
// CHECK: SHARED(any_float4, [[ROW]])[0]
// CHECK: SHARED(any_float4, [[ROW]])[1]
// CHECK-NOT: SHARED(
// CHECK: END_LOCKSTEP
__global__ void stage(const float* in, float* out, int n) {
  __shared__ __align__(16) float tile[8][128];
  const int t = threadIdx.x;
  float sum = 0;
  for (int start = 0; start < n; ++start) {
    *reinterpret_cast<float4*>(&tile[t / 32][t % 32 * 4]) =
        *reinterpret_cast<const float4*>(in + start * n + t * 4);
    __syncthreads();
    for (int j = 0; j < 8; ++j) sum += tile[1][t / 16 * 8 + j];
    __syncthreads();
  }
  out[t] = sum;
}

// Only the loop that keeps the array out of registers is marked.
// CHECK-LABEL: // accumulate(
// CHECK: if (n_1 > 0)
// CHECK-NOT: UNROLL_ON_GPU
// CHECK: for (;;)
// CHECK: UNROLL_ON_GPU
// CHECK-NEXT: for (;;)
__global__ void accumulate(const float* in, float* out, int n) {
  float sums[16][8] = {};
  for (int k = 0; k < n; ++k)
    for (int i = 0; i < 16; ++i)
      for (int j = 0; j < 8; ++j) sums[i][j] += in[k * 64 + i] * in[k * 64 + 32 + j] + sinf(k * i);
  for (int i = 0; i < 16; ++i)
    for (int j = 0; j < 8; ++j) out[i * 8 + j] = sums[i][j];
}

// An unsigned index may wrap, so these need not be neighbours.
// CHECK-LABEL: // wrap(
// CHECK-NOT: first
// CHECK: END_PLAIN
__global__ void wrap(const float* in, float* out, unsigned index) {
  *out = in[index] + in[index + 1];
}

// The aligned path keeps its one load.
// CHECK-LABEL: // either(
// CHECK: GLOBAL(any_float4,
__global__ void either(const float* in, float* out, int stride) {
  in += threadIdx.x * 64;
  float4 four;
  if (stride == 1)
    four = *reinterpret_cast<const float4*>(in);
  else
    four = make_float4(in[0], in[stride], in[2 * stride], in[3 * stride]);
  out[threadIdx.x] = four.x * four.y + four.z * four.w;
}
