static __constant__ int scale = 3;
__managed__ int calls = 40;

extern "C" __global__ void fill(char first, int* out) {
  out[threadIdx.x] = first + scale * threadIdx.x;
  if (threadIdx.x == 0) ++calls;
}
