// mma, ldmatrix and stmatrix put every element where NVIDIA's hardware does. The factors are small
// whole numbers, so every product is exact; the checksums are an H200's.
// ONLY: oclgrind
#include <cstdint>

#include "check.h"

__device__ uint32_t scramble(uint32_t x) {
  x = (x * 32 + threadIdx.x + 1) * 2654435761u;
  return (x ^ x >> 15) * 2246822519u;
}

/// Registers for A and B. `keep` and `set` confine each element to a few exact values.
struct Factors {
  uint32_t r[6];
  __device__ Factors(uint32_t keep, uint32_t set) {
    for (int i = 0; i < 6; ++i) r[i] = (scramble(i) & keep) | set;
  }
};

__device__ uint32_t mix(const uint32_t* words, int count) {
  uint32_t sum = 0;
  for (int i = 0; i < count; ++i) sum = (sum ^ sum >> 13 ^ words[i]) * 2654435761u;
  return sum;
}

#define C2 "{%0, %1}"
#define C4 "{%0, %1, %2, %3}"
#define C8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define A1B1 "{%8}, {%12}"
#define A2B1 "{%8, %9}, {%12}"
#define A2B2 "{%8, %9}, {%12, %13}"
#define A4B2 "{%8, %9, %10, %11}, {%12, %13}"

#define MMA(shape, accumulators, factors, in, start)                                               \
  {                                                                                                \
    uint32_t c[8];                                                                                 \
    for (int i = 0; i < 8; ++i) c[i] = start.r[i % 6];                                             \
    asm volatile("mma.sync.aligned." shape " " accumulators ", " factors ", " accumulators ";"     \
                 : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3]), "+r"(c[4]), "+r"(c[5]),         \
                   "+r"(c[6]), "+r"(c[7])                                                          \
                 : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]), "r"(in.r[3]), "r"(in.r[4]),           \
                   "r"(in.r[5]));                                                                  \
    record(mix(c, 8));                                                                             \
  }

struct Recorder {
  uint32_t* next;
  __device__ void operator()(uint32_t word) { atomicAdd(next++, word * (2 * threadIdx.x + 1)); }
};

__global__ void multiplyReals(Recorder record) {
  // Each is +-4, 5, 6 or 7.
  const Factors halves(0x83008300, 0x44004400), bfloats(0x80608060, 0x40804080);
  const Factors floats(0x80600000, 0x40800000), bytes(0x86868686, 0x48484848);
  // tf32 ignores its low bits.
  const Factors tensorFloats(0x80601fff, 0x40800000);
  MMA("m16n8k16.row.col.f32.f16.f16.f32", C4, A4B2, halves, floats);
  MMA("m16n8k8.row.col.f16.f16.f16.f16", C2, A2B1, halves, halves);
  MMA("m16n8k8.row.col.f32.bf16.bf16.f32", C4, A2B1, bfloats, floats);
  MMA("m16n8k8.row.col.f32.tf32.tf32.f32", C4, A4B2, tensorFloats, floats);
  MMA("m16n8k32.row.col.f32.e4m3.e5m2.f32", C4, A4B2, bytes, floats);
}

__global__ void multiplyOthers(Recorder record) {
  const Factors halves(0x83008300, 0x44004400), floats(0x80600000, 0x40800000), any(~0u, 0);
  const Factors huge(0xffff, 0x7fff0000);
  MMA("m8n8k4.row.col.f32.f16.f16.f32", C8, A2B2, halves, floats);
  MMA("m8n8k4.row.row.f16.f16.f16.f16", C4, A2B2, halves, halves);
  MMA("m8n8k4.col.col.f32.f16.f16.f32", C8, A2B2, halves, floats);
  MMA("m16n8k16.row.col.s32.s8.s8.s32", C4, A2B1, any, any);
  MMA("m8n8k16.row.col.satfinite.s32.u8.s8.s32", C2, A1B1, any, huge);
  MMA("m8n8k32.row.col.s32.s4.u4.s32", C2, A1B1, any, any);
  MMA("m8n8k128.row.col.s32.b1.b1.s32.and.popc", C2, A1B1, any, any);

  double c0 = threadIdx.x, c1 = 3;
  asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
               : "+d"(c0), "+d"(c1)
               : "d"(double(any.r[0] >> 24)), "d"(double(any.r[1] >> 24)));
  record(uint32_t(c0) * 5 + uint32_t(c1));
}

__global__ void transfer(Recorder record) {
  __shared__ uint4 rows[32];
  rows[threadIdx.x] = {scramble(0), scramble(1), scramble(2), scramble(3)};
  __syncwarp();
  uint4* row = rows + threadIdx.x * 5 % 32;
  const uint32_t offset = __cvta_generic_to_shared(row);
  uint32_t r[4];
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.b16 {%0, %1}, [%2];"
               : "=r"(r[0]), "=r"(r[1])
               : "l"(row)
               : "memory");
  record(mix(r, 2));
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
               : "r"(offset)
               : "memory");
  record(mix(r, 4));
  asm volatile("stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%0], {%1, %2};" ::"r"(offset),
               "r"(r[3]), "r"(r[0])
               : "memory");
  __syncwarp();
  record(rows[threadIdx.x].x * 3 + rows[threadIdx.x].w);
}

int main() {
  constexpr int kCount = 16;
  const uint32_t expected[kCount] = {0xb894279c, 0x1229a44a, 0x5183bec3, 0x21874bb1,
                                     0x251cfe2d, 0xcdd9ddd4, 0x8a86ce60, 0xcfb07797,
                                     0xdbf92d48, 0x885ce958, 0x8effe2cc, 0x62ead18d,
                                     0x1e74e9c5, 0xe171be73, 0xdaee3eee, 0xdc3d3f6f};
  uint32_t got[kCount], *sums;
  CUDA_OK(cudaMalloc(&sums, sizeof got));
  CUDA_OK(cudaMemset(sums, 0, sizeof got));
  multiplyReals<<<1, 32>>>({sums});
  multiplyOthers<<<1, 32>>>({sums + 5});
  transfer<<<1, 32>>>({sums + 13});
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, sums, sizeof got, cudaMemcpyDeviceToHost));
  int differing = 0;
  for (int i = 0; i < kCount; ++i)
    if (got[i] != expected[i]) std::printf("checksum %d is 0x%08x\n", i, got[i]), ++differing;
  EXPECT(differing == 0);
  std::puts("PASS");
}
