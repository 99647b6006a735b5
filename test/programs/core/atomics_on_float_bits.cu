// Integer atomics whose operand is the bits of a float that was just computed.
#include "check.h"

constexpr unsigned kStart = 0x3f0f00ff, kBits = 0x3fc00000;

__global__ void apply(unsigned* words, float half) {
  const unsigned bits = __float_as_uint(half * 3);
  atomicAdd(words + 0, bits);
  atomicSub(words + 1, bits);
  atomicAnd(words + 2, bits);
  atomicOr(words + 3, bits);
  atomicXor(words + 4, bits);
  atomicExch(words + 5, bits);
  atomicCAS(words + 6, kStart, bits);
  atomicMax(reinterpret_cast<int*>(words + 7), int(bits));
  atomicMin(reinterpret_cast<int*>(words + 8), int(bits));
}

int main() {
  const unsigned expected[] = {kStart + kBits, kStart - kBits, kStart & kBits,
                               kStart | kBits, kStart ^ kBits, kBits,
                               kBits,          kBits,          kStart};
  unsigned got[9], *words = nullptr;
  for (unsigned& word : got) word = kStart;
  CUDA_OK(cudaMalloc(&words, sizeof got));
  CUDA_OK(cudaMemcpy(words, got, sizeof got, cudaMemcpyHostToDevice));
  apply<<<1, 1>>>(words, 0.5f);
  CUDA_OK(cudaMemcpy(got, words, sizeof got, cudaMemcpyDeviceToHost));
  for (int i = 0; i < 9; ++i) EXPECT(got[i] == expected[i]);
  std::puts("PASS");
}
