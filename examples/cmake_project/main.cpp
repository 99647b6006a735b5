// Counts the letters of its argument.
#include "histogram.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <cuda_runtime.h>

static void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

int main(int argc, char** argv) {
  const char* text = argc > 1 ? argv[1] : "abracadabra";
  const size_t size = std::strlen(text);
  unsigned char* bytes;
  unsigned* counts;
  check(cudaMalloc(&bytes, size));
  check(cudaMallocManaged(&counts, kBins * sizeof *counts));
  check(cudaMemcpy(bytes, text, size, cudaMemcpyHostToDevice));
  check(cudaMemset(counts, 0, kBins * sizeof *counts));
  check(addHistogram(bytes, size, counts));
  check(cudaDeviceSynchronize());
  for (char letter = 'a'; letter <= 'z'; ++letter)
    if (counts[+letter] != 0) std::printf("%c: %u\n", letter, counts[+letter]);
  check(cudaFree(bytes));
  check(cudaFree(counts));
}
