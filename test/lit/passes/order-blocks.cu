// RUN: %nvcc --culantro-translate %s | grep -E '^(// [a-z]+\(|  NUMBER_GROUPS)' | FileCheck %s

// CHECK: // spins(
// CHECK-NEXT: NUMBER_GROUPS_AS_THEY_START
__global__ void spins(volatile int* ready) {
  while (!ready[blockIdx.x - 1]) {
  }
  ready[blockIdx.x] = 1;
}

// CHECK-NEXT: // turns(
// CHECK-NEXT: NUMBER_GROUPS_AS_THEY_START
__global__ void turns(unsigned* turn) {
  while (atomicCAS(turn, blockIdx.x, blockIdx.x + 1) != blockIdx.x) {
  }
}

// CHECK-NEXT: // relays(
// CHECK-NEXT: NUMBER_GROUPS_AS_THEY_START
__global__ void relays(int* ready) {
  __shared__ int seen;
  do {
    __syncthreads();
    if (threadIdx.x == 0) seen = atomicAdd(ready + blockIdx.x, 0);
    __syncthreads();
  } while (!seen);
}

// Neither a swap loop nor a sum of volatile values waits for anyone.
// CHECK-NEXT: // updates(
// CHECK-NOT: NUMBER_GROUPS
__global__ void updates(long long* largest, volatile int* parts, int count) {
  int sum = 0;
  for (int i = 0; i < count; ++i) sum += parts[i];
  atomicMax(largest + blockIdx.x, (long long)sum);
}
