// A kernel that was built again for pointers that lie apart must not serve a launch whose pointers
// overlap. Each kernel here gives another answer if its pointers are taken for `restrict`.
// FORMS: specialised
#include "check.h"
#include <vector>

__device__ int table[8];

/// Every round reads what the one before wrote, if `in + offset` is `out`.
__host__ __device__ void accumulate(int* out, const int* in, int offset, int rounds) {
  for (int round = 0; round < rounds; ++round) *out += in[offset] + round;
}

__global__ void twoPointers(int* out, const int* in, const int* arguments) {
  accumulate(out, in, arguments[0], arguments[1]);
}

__global__ void withVariable(int* out, const int* arguments) {
  accumulate(out, table, arguments[0], arguments[1]);
}

constexpr int kRounds = 6, kStart = 5;

static int* filled(size_t count) {
  int* array = nullptr;
  CUDA_OK(cudaMalloc(&array, count * sizeof(int)));
  const std::vector<int> values(count, kStart);
  CUDA_OK(cudaMemcpy(array, values.data(), count * sizeof(int), cudaMemcpyHostToDevice));
  return array;
}

/// The numbers come through memory, so that every launch has the same constants.
template <typename Launch>
static void check(int* out, int offset, bool overlaps, Launch launch) {
  static int* const arguments = filled(2);
  const int given[] = {offset, kRounds};
  CUDA_OK(cudaMemcpy(arguments, given, sizeof given, cudaMemcpyHostToDevice));
  CUDA_OK(cudaMemcpy(out, &kStart, sizeof kStart, cudaMemcpyHostToDevice));
  launch(arguments);
  int result = 0, expected = kStart;
  CUDA_OK(cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost));
  accumulate(&expected, overlaps ? &expected : &kStart, 0, kRounds);
  EXPECT(result == expected);
  CUDA_OK(cudaMemcpy(out, &kStart, sizeof kStart, cudaMemcpyHostToDevice));
}

static void checkPair(int* out, const int* in, int offset) {
  check(out, offset, in + offset == out,
        [&](const int* arguments) { twoPointers<<<1, 1>>>(out, in, arguments); });
}

int main() {
  // Neighbours of 256 bytes touch, so the end of one is the start of the next.
  for (const int count : {64, 1 << 14}) {
    int *first = filled(count), *second = filled(count), *third = filled(count);
    checkPair(first, third, 0);
    checkPair(first, first, 0);
    checkPair(first, first + 4, -4);
    checkPair(first + 4, first, 4);
    checkPair(first, first + count, -count);
    checkPair(second, second - 4, 4);
    checkPair(third, first, 0);
  }
  const std::vector<int> values(8, kStart);
  CUDA_OK(cudaMemcpyToSymbol(table, values.data(), sizeof table));
  int* variable = nullptr;
  CUDA_OK(cudaGetSymbolAddress(reinterpret_cast<void**>(&variable), table));
  for (int* out : {filled(1), variable})
    check(out, 0, out == variable,
          [&](const int* arguments) { withVariable<<<1, 1>>>(out, arguments); });
  std::puts("PASS");
}
