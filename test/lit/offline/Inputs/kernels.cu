// Kernels that between them use every part of the prelude that depends on the device.
#include <cassert>
#include <cstdio>
#include <cuda_fp16.h>

struct Node {
  Node* next;
  double weight;
  unsigned long long visits;
};

__constant__ float scale[4];

/// Loaded pointers, atomics, doubles, halves, messages and the heap, with no synchronisation.
__global__ void walk(Node* nodes, __half* halves, float* total) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  Node* node = nodes[i].next;
  assert(node != nullptr);
  atomicAdd(&node->visits, 1ULL);
  atomicAdd(&node->weight, exp(nodes[i].weight) / 3);
  atomicAdd(total, sqrtf(scale[i % 4]) / __half2float(halves[i]));
  halves[i] = __hfma(halves[i], halves[i], __float2half(1));
  if (i == 0) printf("%d %f\n", int(clock64()), node->weight);
  free(node->next);
  node->next = static_cast<Node*>(malloc(sizeof(Node)));
}

/// Early exits, barriers, shared memory and every warp operation.
__global__ void reduce(const float* in, float* out, int count) {
  __shared__ float partial[32];
  extern __shared__ unsigned votes[];
  if (threadIdx.x >= count) return;
  float sum = in[threadIdx.x];
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(~0U, sum, offset);
  const unsigned peers = __match_any_sync(~0U, int(sum));
  votes[threadIdx.x] = __ballot_sync(~0U, sum > 0) + __reduce_add_sync(~0U, peers);
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = sum;
  const int positive = __syncthreads_count(sum > 0);
  if (threadIdx.x < 32) {
    sum = __shfl_xor_sync(~0U, partial[threadIdx.x], 1) + __shfl_up_sync(~0U, sum, 2, 8);
    __syncwarp();
    // The address space is known only at run time.
    const float* either = positive > 4 ? partial : in;
    out[threadIdx.x] = __shfl_sync(~0U, sum, 3) + either[votes[0]];
  }
}

/// Control flow that only the native and resumable forms can follow.
__global__ void diverge(int* data) {
  int value = data[threadIdx.x];
  while (value > 1) {
    if (value & 1) {
      value += __shfl_sync(__activemask(), value, 0);
    } else {
      __syncthreads();
      __threadfence();
      if (data[value] == 0) goto done;
    }
    value = data[value];
  }
  data[0] = value;
done:
  __syncthreads();
}
