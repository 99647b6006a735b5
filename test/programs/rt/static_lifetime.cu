// A global object may allocate before main and free after it (the runtime may by then answer that
// it is unloading). In between, 100,000 allocate/free cycles and 100,000 launches exhaust nothing.
// ONLY: pocl pocl+portable
#include "check.h"

struct Counter {
  unsigned* value = nullptr;
  bool finished = false;

  Counter() {
    const unsigned seed = 42;
    CUDA_OK(cudaMalloc(&value, sizeof seed));
    CUDA_OK(cudaMemcpy(value, &seed, sizeof seed, cudaMemcpyHostToDevice));
  }
  ~Counter() {
    cudaError_t e = cudaFree(value);
    bool ok = finished && (e == cudaSuccess || e == cudaErrorCudartUnloading);
    std::puts(ok ? "PASS" : "FAIL");
    std::fflush(stdout);
    if (!ok) std::_Exit(1);
  }
};

static Counter counter;

__global__ void step(unsigned* value, unsigned i) { *value = *value * 33 + i; }

int main() {
  const unsigned cycles = 100000;
  for (unsigned i = 0; i < cycles; i++) {
    void* p = nullptr;
    CUDA_OK(cudaMalloc(&p, 1 + i * 7919 % 200000)); // about 10 GB in all
    EXPECT(p != nullptr && p != counter.value);
    CUDA_OK(cudaFree(p));
  }

  unsigned want = 42, got = 0;
  for (unsigned i = 0; i < cycles; i++) {
    step<<<1, 1>>>(counter.value, i);
    want = want * 33 + i;
  }
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(&got, counter.value, sizeof got, cudaMemcpyDeviceToHost));
  EXPECT(got == want);
  counter.finished = true;
}
