// Common inline PTX works: the lane register, bit-field and byte operations, a carry chain,
// loads and stores with cache modifiers, and a block with its own predicate.
#include "check.h"
#include <cstdint>

constexpr int kThreads = 64;
struct Result {
  uint32_t lane, field, bytes, majority, low, high, chosen;
};

__global__ void compute(const uint32_t* in, Result* out) {
  uint32_t a, b, t = threadIdx.x;
  Result r;
  asm("ld.global.nc.u32 %0, [%1];" : "=r"(a) : "l"(in + t));
  asm volatile("ld.global.cg.u32 %0, [%1+4];" : "=r"(b) : "l"(in + t));
  asm("mov.u32 %0, %%laneid;" : "=r"(r.lane));
  asm("bfe.u32 %0, %1, %2, 7;" : "=r"(r.field) : "r"(a), "r"(t % 25));
  asm("prmt.b32 %0, %1, %2, 0x4073;" : "=r"(r.bytes) : "r"(a), "r"(b));
  asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(r.majority) : "r"(a), "r"(b), "r"(t), "n"(0xe8));
  r.low = a, r.high = t;
  asm("add.cc.u32 %0, %0, %2;\n\taddc.u32 %1, %1, 0;" : "+r"(r.low), "+r"(r.high) : "r"(b));
  r.chosen = 7;
  asm("{\n\t.reg .pred less;\n\tsetp.lt.s32 less, %1, %2;\n\t@less sub.u32 %0, %2, %1;\n\t}"
      : "+r"(r.chosen)
      : "r"(a), "r"(b));
  out[t] = r;
  asm volatile("st.global.cs.u32 [%0], %1;" : : "l"(&out[t].lane), "r"(r.lane + 100) : "memory");
}

int main() {
  uint32_t values[kThreads + 1], *in;
  Result got[kThreads], *out;
  for (uint32_t i = 0; i <= kThreads; ++i) values[i] = (i * i + 1) * 2654435761u;
  CUDA_OK(cudaMalloc(&in, sizeof values));
  CUDA_OK(cudaMalloc(&out, sizeof got));
  CUDA_OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
  compute<<<1, kThreads>>>(in, out);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));

  for (uint32_t t = 0; t < kThreads; ++t) {
    const uint32_t a = values[t], b = values[t + 1];
    const uint64_t sum = (uint64_t(t) << 32) + a + b;
    EXPECT(got[t].lane == t % 32 + 100);
    EXPECT(got[t].field == (a >> t % 25 & 127));
    EXPECT(got[t].bytes == (a >> 24 | b >> 24 << 8 | (a & 255) << 16 | b << 24));
    EXPECT(got[t].majority == ((a & b) | (a & t) | (b & t)));
    EXPECT(got[t].low == uint32_t(sum) && got[t].high == sum >> 32);
    EXPECT(got[t].chosen == (int32_t(a) < int32_t(b) ? b - a : 7));
  }
  std::puts("PASS");
}
