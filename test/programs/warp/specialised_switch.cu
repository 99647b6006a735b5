// A switch between barriers, whose cases cover its operand only once an argument is known.
// ENV: CULANTRO_SPECIALISE=always
#include "device_array.h"

constexpr int kThreads = 48, kRounds = 21;

__host__ __device__ unsigned step(unsigned x, unsigned way, const unsigned* table, unsigned& mark) {
  switch (way) {
  case 0: return table[x % kThreads];
  case 1: mark = x; return x + 7;
  case 2: return x * 3 + mark;
  case 3: mark += 5; return x ^ table[1];
  default: return x;
  }
}

__global__ void walk(unsigned* values, unsigned* marks, const unsigned* table, unsigned ways,
                     int rounds) {
  __shared__ unsigned seen[kThreads];
  unsigned x = values[threadIdx.x];
  for (int round = 0; round < rounds; round++) {
    seen[threadIdx.x] = x;
    __syncthreads();
    x = seen[kThreads - 1 - threadIdx.x];
    x = step(x, (threadIdx.x + x / 8) % ways, table, marks[threadIdx.x]);
    __syncthreads();
  }
  values[threadIdx.x] = x;
}

void check(unsigned ways) {
  std::vector<unsigned> table(kThreads), marks(kThreads), wanted(kThreads);
  for (int i = 0; i < kThreads; i++) table[i] = i * i + 1, wanted[i] = i;
  const DeviceArray<unsigned> values(wanted);
  walk<<<1, kThreads>>>(values, DeviceArray<unsigned>(marks), DeviceArray<unsigned>(table), ways,
                        kRounds);
  for (int round = 0; round < kRounds; round++) {
    const std::vector<unsigned> seen(wanted.rbegin(), wanted.rend());
    for (int i = 0; i < kThreads; i++)
      wanted[i] = step(seen[i], (i + seen[i] / 8) % ways, table.data(), marks[i]);
  }
  EXPECT(values.read() == wanted);
}

int main() {
  // A driver proves the one by bits, and the other by ranges.
  check(4);
  check(3);
  std::puts("PASS");
}
